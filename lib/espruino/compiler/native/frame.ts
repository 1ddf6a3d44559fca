/**
 * Where a function's locals live: in a register, on the stack, or nowhere, if each read finds a copy
 * at hand. Those that are never in use at once may share a register. One with a record has its
 * address, so that a field is one instruction away. A register may instead be a further base, near
 * words of the buffer that the function uses much.
 */
import type { Item } from "./assembler.ts";
import { type Lifetime, lifetimesOf, overlaps } from "./lifetimes.ts";
import type { Routine, Slot } from "./program.ts";
import { BASE } from "./support.ts";
import * as t from "./thumb.ts";
import { LR, PC, R0, R1, R2, R3, R4, R5, R6 } from "./thumb.ts";

const ARGUMENT_REGISTERS = [R0, R1, R2, R3];
const LOCAL_REGISTERS = [R4, R5, R6];

/** A number is the offset of a further base. */
type Held = Slot | number;

const THROUGHOUT: Lifetime = { first: 0, last: Number.POSITIVE_INFINITY };
/** Setting a further base takes as much room as this many short instructions. */
const BASE_COST = 2;

/** One instruction moves SP by at most 127 words. */
function moveSp(words: number, direction: number): Item[] {
  return Array.from({ length: Math.ceil(words / 127) }, (_, i) =>
    t.addToSp(4 * direction * Math.min(words - 127 * i, 127)),
  );
}

const isNear = (offset: number, base: number): boolean =>
  offset >= base && offset < base + t.NEAR_BYTES;

export class Frame {
  /** The locals that the code has read from the stack, or has tried to. */
  readonly needed = new Set<Slot>();
  /** By local: how many instructions fewer the code would have with that in a register. */
  private readonly savings = new Map<Slot, number>();
  /** The offset of each word that the code has used, and that is not near the base. */
  private readonly farOffsets: number[] = [];
  /** Pushing a register makes a slot with no further instruction, and stores its parameter there. */
  private readonly pushed: number[];
  private readonly slots: Slot[];
  private readonly bases: number[];

  constructor(
    private readonly routine: Routine,
    private readonly registers = new Map<Held, number>(),
    onStack = routine.locals,
  ) {
    const parameters = routine.locals.slice(0, routine.parameters.length);
    const others = onStack.filter((local) => !parameters.includes(local));
    const byRegister = ARGUMENT_REGISTERS.map((register) =>
      onStack.includes(parameters[register]) ? parameters[register] : others.pop(),
    );
    this.pushed = ARGUMENT_REGISTERS.filter((register) => byRegister[register]);
    this.slots = [...others, ...this.pushed.map((register) => byRegister[register] as Slot)];
    this.bases = [...registers.keys()].filter((held) => typeof held === "number");
  }

  registerOf(held: Held): number | undefined {
    return this.registers.get(held);
  }

  /** How many words up the stack it is, or -1. */
  slotOf(local: Slot): number {
    return this.slots.indexOf(local);
  }

  /** The base and the offset by which to reach a word of the buffer. */
  addressOf(offset: number): [number, number] {
    // A base is a multiple of 4, even for a byte.
    if (offset >= t.NEAR_BYTES) this.farOffsets.push(offset & -4);
    const base = offset < t.NEAR_BYTES ? undefined : this.bases.find((one) => isNear(offset, one));
    if (base === undefined) return [BASE, offset];
    return [this.registerOf(base) as number, offset - base];
  }

  /** The register that has a record's address, as a base, if one does. */
  baseAt(word: number): number | undefined {
    if (word > 255) this.farOffsets.push(word);
    return this.registerOf(word);
  }

  noteSaving(local: Slot): void {
    this.savings.set(local, (this.savings.get(local) ?? 0) + 1);
  }

  /** The frame for a second try, from what the first needed. */
  improved(): Frame {
    const savings = new Map<Held, number>(this.savings);
    const bases: number[] = [];
    for (let offsets = this.farOffsets; offsets.length > BASE_COST; ) {
      const nearTo = (base: number) => offsets.filter((offset) => isNear(offset, base)).length;
      const [[base, count]] = [...new Set(offsets)]
        .map((one) => [one, nearTo(one)])
        .sort((a, b) => b[1] - a[1]);
      bases.push(base);
      savings.set(base, count - BASE_COST);
      offsets = offsets.filter((offset) => !isNear(offset, base));
    }
    const saving = (held: Held): number => savings.get(held) ?? 0;
    const bestFirst = (candidates: Held[]): Held[] =>
      candidates.filter((held) => saving(held) > 0).sort((a, b) => saving(b) - saving(a));
    const locals = [...this.needed];
    const lifetimes: Map<Held, Lifetime> = lifetimesOf(this.routine);
    const lifetimeOf = (held: Held): Lifetime => lifetimes.get(held) ?? THROUGHOUT;
    const registers = new Map<Held, number>();
    for (const held of bestFirst([...locals, ...bases])) {
      const rivals = [...registers].filter(([other]) =>
        overlaps(lifetimeOf(held), lifetimeOf(other)),
      );
      const free = LOCAL_REGISTERS.find((register) =>
        rivals.every(([, taken]) => taken !== register),
      );
      if (free) registers.set(held, free);
    }
    return new Frame(
      this.routine,
      registers,
      locals.filter((local) => !registers.has(local)),
    );
  }

  /** A frame with more slots, if the code needed any that this one lacks. */
  completed(): Frame | undefined {
    const lacking = [...this.needed].filter((local) => this.slotOf(local) < 0);
    if (lacking.length === 0) return undefined;
    return new Frame(this.routine, this.registers, [...this.slots, ...lacking]);
  }

  opening(): Item[] {
    const { pushed, slots, bases } = this;
    return [
      t.push(...pushed, ...this.saved(), LR),
      ...moveSp(slots.length - pushed.length, -1),
      ...bases.map((base) => t.addw(this.registerOf(base) as number, BASE, base)),
    ];
  }

  /** A few slots are dropped by popping them into the registers that have no result. */
  closing(): Item[] {
    const { length } = this.slots;
    if (length > 3) return [...moveSp(length, 1), t.pop(...this.saved(), PC)];
    return [t.pop(...ARGUMENT_REGISTERS.slice(1, 1 + length), ...this.saved(), PC)];
  }

  private saved(): number[] {
    return LOCAL_REGISTERS.slice(0, new Set(this.registers.values()).size);
  }
}
