/**
 * Named texts in flash memory, which no power cut can lose. They are appended, as entries, to one of
 * two areas. When that is full or torn, the latest of each name goes to the other area, whose header is
 * written last: until then the first area is the one that counts. docs/formats.md has the bytes.
 * No field is named as one of Storage's is, since the build could then not shorten it.
 */

/**
 * Two areas of flash, 0 and 1, in which each character is a byte.
 * @shortNames
 */
export interface Areas {
  bytes: number;
  textAt(area: number, offset: number, length: number): string;
  /** This may fail, or be cut off, without a word. */
  program(area: number, offset: number, text: string): void;
  wipe(area: number): void;
  /** Hears that an area is no longer needed. */
  giveUp?(area: number): void;
}

/** The usual unsigned CRC-32. */
export type Checksum = (text: string) => number;

/** @shortNames */
export interface Journal {
  names(): string[];
  /** Gives "" for a name that it does not have. */
  textOf(name: string): string;
  /** Returns whether the text is kept; if not, the earlier one stays. An empty text removes the name. */
  keep(name: string, text: string): boolean;
}

/** An entry starts with its body's length and CRC-32. Adding these gives each a fixed width. */
const LENGTH_BASE = 10000;
const CHECKSUM_BASE = 10000000000;
const LENGTH_DIGITS = 5;
const ENTRY_HEAD_BYTES = 16;
/** Some chips write eight bytes at a time. */
const ALIGNMENT = 8;
/** This much of an entry takes in its name. */
const START_BYTES = 48;

/** An area's header is an entry that has this, and then how many areas have been begun. */
const HEADER_START = "journal 1\n";
/** Nothing lies before it, because writing to the start of a Storage file makes that file anew. */
const HEADER_OFFSET = 8;
export const JOURNAL_HEADER_BYTES = 40;

/** The room that an entry takes. Its body is the name, a newline and the text. */
export function entryBytes(bodyLength: number): number {
  return (ENTRY_HEAD_BYTES + ALIGNMENT - 1 + bodyLength) & -ALIGNMENT;
}

/** Gives "" unless a whole entry starts here. */
function bodyAt(areas: Areas, sum: Checksum, area: number, offset: number): string {
  const head = offset < areas.bytes ? areas.textAt(area, offset, ENTRY_HEAD_BYTES) : "";
  const length = +head.slice(0, LENGTH_DIGITS) - LENGTH_BASE;
  const start = offset + ENTRY_HEAD_BYTES;
  const body = length > 0 && start + length <= areas.bytes ? areas.textAt(area, start, length) : "";
  return body && +head.slice(LENGTH_DIGITS) === CHECKSUM_BASE + sum(body) ? body : "";
}

/** The area with the higher generation counts. One with no whole header has 0. */
export function generationOf(areas: Areas, sum: Checksum, area: number): number {
  return +bodyAt(areas, sum, area, HEADER_OFFSET).replace(HEADER_START, "") || 0;
}

export function openJournal(areas: Areas, sum: Checksum): Journal {
  let area = 0;
  /** Where each name's latest entry is, and where the next entry goes: 0 if there is no journal yet. */
  let places: Record<string, number>;
  let end = 0;

  /** `start` is the start of the entry's body, up to its newline at least. */
  function notePlace(start: string, bodyLength: number): void {
    const nameLength = start.indexOf("\n");
    if (nameLength + 1 < bodyLength) places[start.slice(0, nameLength)] = end;
    else delete places[start.slice(0, nameLength)];
  }

  /** Nothing is written after an entry that a power cut has torn, so only the last is summed. */
  function scan(): void {
    area = +(generationOf(areas, sum, 0) <= generationOf(areas, sum, 1));
    places = {};
    end = generationOf(areas, sum, area) && JOURNAL_HEADER_BYTES;
    let start = end ? areas.textAt(area, end, START_BYTES) : "";
    while (start) {
      const length = +start.slice(0, LENGTH_DIGITS) - LENGTH_BASE;
      const nextAt = end + entryBytes(length);
      const next =
        length > 0 && nextAt < areas.bytes ? areas.textAt(area, nextAt, START_BYTES) : "";
      if (next[0] !== "1" && !bodyAt(areas, sum, area, end)) return;
      notePlace(start.slice(ENTRY_HEAD_BYTES), length);
      end = nextAt;
      start = next;
    }
  }

  /** Returns whether the entry reads back. */
  function put(inArea: number, offset: number, body: string): boolean {
    if (offset + entryBytes(body.length) > areas.bytes) return false;
    if (/[^\xff]/.test(areas.textAt(inArea, offset, LENGTH_DIGITS))) return false;
    areas.program(inArea, offset, `${LENGTH_BASE + body.length}${CHECKSUM_BASE + sum(body)}`);
    areas.program(inArea, offset + ENTRY_HEAD_BYTES, body);
    return bodyAt(areas, sum, inArea, offset) === body;
  }

  /** The other area is always erased first, since one whose erase was torn can look blank. */
  function changeArea(name: string, body: string): boolean {
    const other = 1 - area;
    areas.wipe(other);
    let offset = JOURNAL_HEADER_BYTES;
    let isWhole = true;
    for (const liveName in places) {
      const live = liveName === name ? "" : bodyAt(areas, sum, area, places[liveName]);
      if (live) {
        isWhole = isWhole && put(other, offset, live);
        offset += entryBytes(live.length);
      }
    }
    isWhole =
      isWhole &&
      put(other, offset, body) &&
      put(other, HEADER_OFFSET, HEADER_START + (generationOf(areas, sum, area) + 1));
    if (isWhole) areas.giveUp?.(area);
    scan();
    return isWhole;
  }

  function textOf(name: string): string {
    return places[name] ? bodyAt(areas, sum, area, places[name]).slice(name.length + 1) : "";
  }

  function keep(name: string, text: string): boolean {
    if (end && text === textOf(name)) return true;
    const body = `${name}\n${text}`;
    if (!end || !put(area, end, body)) return changeArea(name, body);
    notePlace(body, body.length);
    end += entryBytes(body.length);
    return true;
  }

  scan();
  return { names: () => Object.keys(places), textOf, keep };
}
