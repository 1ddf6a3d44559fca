/**
 * Files in Espruino's Storage. A power cut while a page is erased, or in the first word of a new
 * file's header, can make the next boot wipe all of it. Filling a blank file does neither.
 */
import type { Hal } from "../hal.ts";
import { board } from "./board.ts";

/** Flash that has not been written reads as this. */
const BLANK = "\xff";

/** The first picture is up by then, so that nobody takes the console for dead and switches it off. */
const TIDY_AFTER_MS = 150;

export type Files = Required<
  Pick<Hal, "readFile" | "writeFile" | "eraseFile" | "reserveFile" | "tidyFiles">
>;

export function createFiles(): Files {
  const storage = board.require("Storage");

  function write(name: string, text: string, size: number): void {
    try {
      storage.write(name, text, 0, size);
    } catch (_storageIsFull) {
      // The game goes on without it.
    }
  }

  function readFile(name: string): string | undefined {
    const text = storage.read(name) || "";
    const end = text.indexOf(BLANK);
    return end < 0 ? text : text.slice(0, end);
  }

  function writeFile(name: string, text: string): void {
    const old = storage.read(name) || "";
    write(name, text, old[0] === BLANK && old.length > text.length ? old.length : text.length);
  }

  function tidyFiles(): void {
    const stats = storage.getStats();
    // Compacting may move the game's own text, so none of that is running at the time.
    if (stats.trashBytes > 2 * stats.freeBytes) board.setTimeout(storage.compact, TIDY_AFTER_MS);
  }

  return {
    readFile,
    writeFile,
    eraseFile: (name) => storage.erase(name),
    reserveFile: (name, bytes) => write(name, BLANK, bytes),
    tidyFiles,
  };
}
