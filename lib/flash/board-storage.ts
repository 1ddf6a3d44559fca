import { crc32, fromBase64, fromLatin1 } from "../common/bytes.ts";
import { UserError } from "../common/user-error.ts";
import { SERIAL_OF } from "./loader.ts";
import type { Repl } from "./repl.ts";

/** A file of up to this size is written by one request, so a cut link cannot leave half of it. */
export const CHUNK_BYTES = 768;
export const HEADER_BYTES = 32;
const NAME_BYTES = 28;
const WORD_BYTES = 4;
/** Erasing flash stops the processor for up to a few seconds a page. */
const ERASE_LIMIT_MS = 30_000;

export interface FileEntry {
  name: string;
  /** The size is 0 if the file cannot be opened, because a power cut left its name unfinished. */
  size: number;
  /** Whether its first byte is still unwritten. */
  startsBlank: boolean;
}

export interface StorageStats {
  totalBytes: number;
  /** The room that is left before a compaction is needed. */
  freeBytes: number;
  /** The room taken by the files that are not deleted, with their headers. */
  fileBytes: number;
}

export interface WriteOptions {
  /** Bytes to leave unwritten at the end of the file, for `writeAt` to fill later. */
  spareBytes?: number;
  onProgress?(doneBytes: number): void;
}

/** The room that a file takes in Storage. */
export function footprint(size: number): number {
  return HEADER_BYTES + Math.ceil(size / WORD_BYTES) * WORD_BYTES;
}

export function totalFootprint(files: { size: number }[]): number {
  return files.reduce((sum, file) => sum + footprint(file.size), 0);
}

/** A name as a string literal for the board, whatever bytes it holds. */
export function quote(name: string): string {
  return /^[\w.-]+$/.test(name) ? `"${name}"` : `atob("${btoa(name)}")`;
}

/** The board's Storage, from the computer. Every transfer is checked, and retried if damaged. */
export class BoardStorage {
  constructor(readonly repl: Repl) {}

  async list(): Promise<FileEntry[]> {
    const entries = await this.repl.evaluate<[string, number, number?][]>(
      'Storage.list().map(function(f){var s=Storage.read(f)||"";return[btoa(f),s.length,s.charCodeAt(0)]})',
    );
    return entries.map(([name, size, first]) => ({
      name: atob(name),
      size,
      startsBlank: first === 0xff,
    }));
  }

  stats(): Promise<StorageStats> {
    return this.repl.evaluate("Storage.getStats()");
  }

  /** The CRC-32 of a file, or of its first `length` bytes. */
  checksum(name: string, length = 0): Promise<number> {
    return this.repl.evaluate(`E.CRC32(Storage.read(${quote(name)},0,${length})||"")`);
  }

  /** The serial number in a file's checksum trailer, or 0 if the trailer is missing or wrong. */
  serialOf(name: string): Promise<number> {
    return this.repl.evaluate(`(${SERIAL_OF})(Storage,${quote(name)})`);
  }

  async read(
    name: string,
    onProgress?: (doneBytes: number) => void,
  ): Promise<Uint8Array | undefined> {
    const file = `Storage.read(${quote(name)})`;
    for (let attempt = 0; attempt < 3; attempt++) {
      const [size, crc] = await this.repl.evaluate<number[]>(
        `${file}?[${file}.length,E.CRC32(${file})]:[]`,
      );
      if (size === undefined) return undefined;
      const bytes = new Uint8Array(size);
      for (let offset = 0; offset < size; offset += CHUNK_BYTES) {
        onProgress?.(offset);
        bytes.set(await this.readAt(name, offset, Math.min(CHUNK_BYTES, size - offset)), offset);
      }
      if (crc32(bytes) === crc) return bytes;
    }
    throw new UserError(`${name} keeps changing as it is read. Leave the board alone, and retry.`);
  }

  async readAt(name: string, offset: number, length: number): Promise<Uint8Array> {
    const part = `Storage.read(${quote(name)},${offset},${length})`;
    return fromBase64(await this.repl.evaluate(`btoa(${part}||"")`));
  }

  /** Replaces a file, and checks what is then in flash. The old copy is deleted first. */
  async write(name: string, bytes: Uint8Array, options: WriteOptions = {}): Promise<void> {
    const size = bytes.length + (options.spareBytes ?? 0);
    for (let attempt = 0; attempt < 2; attempt++) {
      if (size <= CHUNK_BYTES) {
        await this.repl.evaluate(`Storage.write(${quote(name)},data,0,${size})`, { data: bytes });
      } else {
        await this.erase([name]);
        for (let offset = 0; offset < bytes.length; offset += CHUNK_BYTES) {
          options.onProgress?.(offset);
          await this.writeAt(name, offset, bytes.subarray(offset, offset + CHUNK_BYTES), size);
        }
      }
      if ((await this.checksum(name, bytes.length)) === crc32(bytes)) return;
    }
    throw new UserError(
      `${name} fails its checksum once written, so the board's Storage is damaged. ` +
        "Clear it with `tetruino erase --all`, which first copies the saves, and flash again.",
    );
  }

  /** Fills an unwritten part of a file. Writing at offset 0 creates the file, `size` bytes long. */
  async writeAt(name: string, offset: number, data: Uint8Array, size = 0): Promise<void> {
    const isThere = `Storage.read(${quote(name)},${offset},data.length)===data`;
    const write = `Storage.write(${quote(name)},data,${offset},${size})`;
    await this.repl.evaluate(`${isThere}||${write}`, { data });
  }

  /** Creates a file of unwritten flash, unless there is one of that name. */
  async reserve(name: string, size: number): Promise<void> {
    const create = `Storage.write(${quote(name)},data,0,${size})`;
    await this.repl.evaluate(`!!Storage.read(${quote(name)})||${create}`, {
      data: Uint8Array.of(0xff),
    });
  }

  async erase(names: readonly string[]): Promise<void> {
    if (names.length === 0) return;
    await this.repl.evaluate(`[${names.map(quote)}].forEach(function(f){Storage.erase(f)})`);
  }

  /**
   * Removes the files whose header a power cut left unfinished. Such a file answers only to its
   * name as it lies in flash: the first few words, and then erased bytes. Returns how many there were.
   */
  async eraseTornFiles(): Promise<number> {
    const names = (await this.list())
      .filter(({ name, size }, index, all) => {
        return !size || name.endsWith("\xff") || all.findIndex((f) => f.name === name) < index;
      })
      .map(({ name }) => name.padEnd(NAME_BYTES, "\0"));
    for (const name of names) {
      const cuts = Array.from({ length: NAME_BYTES / WORD_BYTES }, (_, word) => word * WORD_BYTES);
      await this.erase(cuts.map((length) => name.slice(0, length).padEnd(NAME_BYTES, "\xff")));
    }
    return names.length;
  }

  /** Whether Storage is in order: no name twice, and only erased flash after the last file. */
  async isSound(scratchName: string): Promise<boolean> {
    const names = (await this.list()).map((file) => file.name);
    if (new Set(names).size < names.length) return false;
    const size = Math.min((await this.stats()).freeBytes, 65_536) - HEADER_BYTES;
    if (size <= 0) return true;
    const name = quote(scratchName);
    const blank = await this.repl.evaluate(
      `(function(){try{Storage.write(${name},data,0,${size});return E.CRC32(Storage.read(${name}))}catch(e){}})()`,
      { data: Uint8Array.of(0xff) },
    );
    await this.erase([scratchName]);
    return blank === crc32(fromLatin1("\xff".repeat(size)));
  }

  async compact(): Promise<void> {
    await this.repl.evaluate("Storage.compact()", { limitMs: ERASE_LIMIT_MS });
  }

  /**
   * Compacts Storage only if room is short, since a power cut during a compaction can lose files.
   */
  async makeRoom(bytes: number): Promise<void> {
    if ((await this.stats()).freeBytes < bytes) await this.compact();
  }

  async eraseAll(): Promise<void> {
    await this.repl.evaluate("Storage.eraseAll()", { limitMs: ERASE_LIMIT_MS });
  }
}
