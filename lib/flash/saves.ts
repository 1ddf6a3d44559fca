import { fromLatin1, toBase64 } from "../common/bytes.ts";
import { isSave, type Saves } from "../saves/files.ts";
import { recordIn } from "../saves/records.ts";
import {
  type BoardStorage,
  footprint,
  HEADER_BYTES,
  quote,
  totalFootprint,
} from "./board-storage.ts";
import { PADDING_FILE, RECOVERY_FILE } from "./files.ts";
import { CONTENTS_OF, checksumTrailer, SERIAL_OF, TRAILER_BYTES } from "./loader.ts";

/**
 * The Pico's last flash page starts at this offset, as does a page on boards with smaller pages.
 */
const SAVES_START = 32_768;
const SAVES_PAGE_BYTES = 16_384;
/** Boards whose whole Storage is one page, where padding would protect nothing. */
const ONE_PAGE_BOARDS = ["ESPRUINOWIFI"];

/**
 * The game makes each record's next file in advance, blank and as long as the longest. This gives
 * what has been written in each file, so that one which is still blank has no bytes.
 */
export async function readSaveFiles(storage: BoardStorage): Promise<Saves> {
  const files: Saves = new Map();
  for (const { name } of await storage.list()) {
    const bytes = isSave(name) && !name.endsWith("\xff") && (await storage.read(name));
    if (bytes) files.set(name, recordIn(name) ? writtenPart(bytes) : bytes);
  }
  return files;
}

function writtenPart(bytes: Uint8Array): Uint8Array {
  return bytes.slice(0, bytes.findLastIndex((byte) => byte !== 0xff) + 1);
}

export function withoutBlanks(files: Saves): Saves {
  return new Map([...files].filter(([, bytes]) => bytes.length > 0));
}

export async function readSaves(storage: BoardStorage): Promise<Saves> {
  return withoutBlanks(await readSaveFiles(storage));
}

/** Runs the recovery script, if there is a whole one, as the loader does at power-on. */
export async function runRecoveryScript(storage: BoardStorage): Promise<void> {
  const call = `(Storage,${quote(RECOVERY_FILE)})`;
  await storage.repl.evaluate(`(${SERIAL_OF})${call}&&eval((${CONTENTS_OF})${call})`);
  await storage.erase([RECOVERY_FILE]);
}

/**
 * Compacts Storage, with padding so that the saves come last, from the start of a page. Espruino
 * then compacts only from there on, and saving never rewrites the game or the loader.
 * Returns false if other files, or the saves themselves, leave no room for that.
 */
export async function confineSaves(
  storage: BoardStorage,
  boardId: string,
  saves: Saves,
): Promise<boolean> {
  // A game that has run since the saves were read may have made blank files, which are not moved.
  const files = (await storage.list()).filter(({ name }) => saves.has(name) || recordIn(name));
  const saveBytes = totalFootprint(files);
  const { totalBytes, fileBytes } = await storage.stats();
  const paddingSize = SAVES_START - (fileBytes - saveBytes) - HEADER_BYTES;
  const isOnePage = ONE_PAGE_BOARDS.includes(boardId);
  const script = recoveryScript(saves);
  const movingBytes = footprint(script.length + TRAILER_BYTES) + saveBytes;
  const endBytes = SAVES_START + Math.max(SAVES_PAGE_BYTES, movingBytes);
  if (isOnePage || paddingSize <= 0 || totalBytes < endBytes) {
    await storage.compact();
    return isOnePage;
  }

  // A file moves only by being deleted and written again. In between, the script holds the saves.
  await storage.makeRoom(footprint(paddingSize) + movingBytes);
  await storage.reserve(PADDING_FILE, paddingSize);
  if (saves.size > 0) {
    await storage.write(RECOVERY_FILE, Uint8Array.from([...script, ...checksumTrailer(script, 1)]));
  }
  await storage.erase(files.map(({ name }) => name));
  await storage.compact();
  if (saves.size > 0) await runRecoveryScript(storage);
  return true;
}

function recoveryScript(saves: Saves): Uint8Array {
  const writes = [...saves].map(
    ([name, bytes]) => `require("Storage").write(${quote(name)},atob("${toBase64(bytes)}"));`,
  );
  return fromLatin1(writes.join("\n"));
}
