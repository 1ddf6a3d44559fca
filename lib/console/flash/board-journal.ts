/** A board's journal, from the computer: the game's own code runs on a copy of the two areas. */
import {
  type Areas,
  generationOf,
  JOURNAL_HEADER_BYTES,
  openJournal,
} from "../../../src/formats/journal.ts";
import { fromLatin1, textChecksum, toLatin1 } from "../../common/bytes.ts";
import { UserError } from "../../common/user-error.ts";
import type { Job } from "../../espruino/flasher/job.ts";
import { type Memory, readStarts, readWritten } from "../../espruino/flasher/memory.ts";
import type { Repl } from "../../espruino/flasher/repl.ts";
import { bytesOfTexts, type Texts } from "../saves/journal-texts.ts";

const BLANK = 0xff;
/** Writing an empty text under any name begins a journal that holds nothing. */
const NO_NAME = "none";

function areasOver(copies: Uint8Array[]): Areas {
  return {
    bytes: copies[0].length,
    textAt: (area, offset, length) => toLatin1(copies[area].subarray(offset, offset + length)),
    program(area, offset, text) {
      for (const [at, byte] of fromLatin1(text).entries()) copies[area][offset + at] &= byte;
    },
    wipe: (area) => copies[area].fill(BLANK),
  };
}

const blankCopies = (bytes: number): Uint8Array[] =>
  [0, 1].map(() => new Uint8Array(bytes).fill(BLANK));

const generationsOf = (areas: Areas): number[] =>
  [0, 1].map((area) => generationOf(areas, textChecksum, area));

function textsIn(areas: Areas): Texts {
  const journal = openJournal(areas, textChecksum);
  return new Map(journal.names().map((name) => [name, journal.textOf(name)]));
}

function writeAll(areas: Areas, texts: Texts): void {
  const journal = openJournal(areas, textChecksum);
  const removals = journal.names().flatMap((name) => (texts.has(name) ? [] : [[name, ""]]));
  for (const [name, text] of [...removals, ...texts, [NO_NAME, ""]]) {
    if (!journal.keep(name, text)) {
      throw new UserError(
        "The saves do not all fit on this board. Flash from a folder or a browser, where those of " +
          "other game options can wait.",
      );
    }
  }
}

export function checkFits(texts: Texts, areaBytes: number): void {
  writeAll(areasOver(blankCopies(areaBytes)), texts);
}

/** The bytes of one area that holds these texts, up to where blank flash would follow. */
export function areaImage(texts: Texts): Uint8Array {
  const copies = blankCopies(JOURNAL_HEADER_BYTES + bytesOfTexts([...texts, [NO_NAME, ""]]));
  writeAll(areasOver(copies), texts);
  return copies[0];
}

export function textsInImage(image: Uint8Array): Texts {
  return textsIn(areasOver([image, new Uint8Array()]));
}

export class BoardJournal {
  private constructor(
    private readonly memories: Memory[],
    private readonly copies: Uint8Array[],
  ) {}

  /** A running game only appends, and leaves an area whole as it moves on, so it may go on meanwhile. */
  static async read(repl: Repl, memories: Memory[]): Promise<BoardJournal> {
    const copies = blankCopies(memories[0].bytes);
    const headers = await readStarts(repl, memories, JOURNAL_HEADER_BYTES);
    for (const [area, header] of headers.entries()) copies[area].set(header);
    const generations = generationsOf(areasOver(copies));
    const area = generations.indexOf(Math.max(...generations));
    if (generations[area]) copies[area].set(await readWritten(repl, memories[area]));
    return new BoardJournal(memories, copies);
  }

  /** Gives nothing if there is no journal at all. */
  get texts(): Texts | undefined {
    const areas = areasOver(this.copies);
    return generationsOf(areas).some(Boolean) ? textsIn(areas) : undefined;
  }

  /** Adds to a job the steps that leave these texts and no others. Each is safe to cut. */
  write(job: Job, texts: Texts): void {
    const { memories, copies } = this;
    if (!this.texts) return void begin(job, memories, texts);
    const areas = areasOver(copies);
    const recorded: Areas = {
      ...areas,
      program(area, offset, text) {
        areas.program(area, offset, text);
        job.write(memories[area], offset, fromLatin1(text));
      },
      wipe(area) {
        areas.wipe(area);
        job.add(memories[area].erase());
      },
    };
    writeAll(recorded, texts);
  }
}

/** Adds the steps that make a new journal in the first of these areas. Its header goes last. */
export function begin(job: Job, memories: Memory[], texts: Texts): void {
  const image = areaImage(texts);
  const [first] = memories;
  checkFits(texts, first.bytes);
  const headerAt = image.findIndex((byte) => byte !== BLANK);
  job.add(first.erase());
  job.write(first, JOURNAL_HEADER_BYTES, image.subarray(JOURNAL_HEADER_BYTES));
  job.write(first, headerAt, image.subarray(headerAt, JOURNAL_HEADER_BYTES));
}
