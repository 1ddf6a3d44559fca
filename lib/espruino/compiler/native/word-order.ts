/** Orders the buffer's words so that the code is short. */
import { isConstant, type Routine, type Step, stepsIn, type Word } from "./program.ts";
import { ARRAY_TYPES, type Block, type StaticRecord, widthOf } from "./statics.ts";
import { NEAR_BYTES } from "./thumb.ts";

/** The buffer's first word is taken, and the last that are near go to a record's commonest fields. */
const NEAR_FIELDS = 6;
const NEAR_WORDS = NEAR_BYTES / 4 - 1 - NEAR_FIELDS;
const SMALL_BLOCK_BYTES = 128;

/** An array that never changes is known to the checked accesses by the number of its word. */
export function fixedArrayOf(step: Step): Word | undefined {
  const array = step.is === "element" ? step.array : undefined;
  return array?.is === "word" && isConstant(array) ? array.word : undefined;
}

/** An element of such an array needs no check, if its index is a constant that is inside it. */
export function fixedElementOf(step: Step) {
  const array = fixedArrayOf(step)?.start;
  if (step.is !== "element" || step.index.is !== "number" || array?.is !== "array")
    return undefined;
  const { block, type, byteOffset, length } = array;
  const isInside = step.index.value >= 0 && step.index.value < length;
  if (!isInside || !/^(Uint8|Int32)Array$/.test(ARRAY_TYPES[type])) return undefined;
  return { block, offset: byteOffset + step.index.value * widthOf(type), isByte: type === 0 };
}

export function tally<Key>(keys: Key[]): (key: Key) => number {
  const counts = new Map<Key, number>();
  for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + 1);
  return (key) => counts.get(key) ?? 0;
}

function namedBy(step: Step): string | Word | StaticRecord | undefined {
  if (step.is === "field") return step.name;
  return step.is === "word" ? step.word : step.is === "record" ? step.record : undefined;
}

export class WordOrder {
  private readonly elements: Step[];
  /** How often the code names a field, a word or a record. */
  private readonly usesOf: (named: ReturnType<typeof namedBy>) => number;
  /** How many functions name it. */
  private readonly usersOf: typeof this.usesOf;

  constructor(routines: Routine[]) {
    const bodies = routines.map(({ body }) => stepsIn(body));
    const steps = bodies.flat();
    this.usersOf = tally(bodies.flatMap((each) => [...new Set(each.map(namedBy))]));
    this.elements = steps.filter(({ is }) => is === "element");
    this.usesOf = tally(steps.map(namedBy).filter(Boolean));
  }

  ofFields(names: string[]): string[] {
    return names.toSorted((a, b) => this.usesOf(b) - this.usesOf(a));
  }

  /** The small arrays that have constant indexes. */
  nearBlocks(): Block[] {
    const blocks = this.elements.flatMap((step) => fixedElementOf(step)?.block ?? []);
    return blocks.filter(({ size }) => size <= SMALL_BLOCK_BYTES);
  }

  /**
   * The variables that most functions use are near the base, as one function can have a base of its
   * own. The most named record and the arrays follow, for small numbers. The rest keep their order.
   */
  ofAll(words: Word[], records: StaticRecord[]): (Word | StaticRecord)[] {
    const accesses = tally(this.elements.map(fixedArrayOf));
    const uses = (word: Word): number =>
      accesses(word) ? this.usesOf(word) - accesses(word) : this.usersOf(word);
    const near = words.toSorted((a, b) => uses(b) - uses(a)).slice(0, NEAR_WORDS);
    const [mostNamed] = records.toSorted((a, b) => this.usesOf(b) - this.usesOf(a));
    const first = [...near, ...(mostNamed ? [mostNamed] : []), ...words.filter(accesses)];
    return [...new Set([...first, ...records, ...words])];
  }
}
