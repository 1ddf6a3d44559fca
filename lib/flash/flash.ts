import { crc32, fromLatin1 } from "../common/bytes.ts";
import { UserError } from "../common/user-error.ts";
import { adaptSaves } from "../saves/adapt.ts";
import { Archive } from "../saves/archive.ts";
import type { BackupStore } from "../saves/backups.ts";
import type { Saves } from "../saves/files.ts";
import type { SaveNeeds } from "../saves/needs.ts";
import type { Records } from "../saves/records.ts";
import {
  type BoardInfo,
  type Bundle,
  bytesToInstall,
  checkBoard,
  inspectBoard,
  leftovers,
} from "./board-info.ts";
import { BoardStorage, totalFootprint } from "./board-storage.ts";
import { ERROR_FILE, GAME_FILES, LOADER_FILE, PADDING_FILE } from "./files.ts";
import { type Link, LinkLost } from "./link.ts";
import { checksumTrailer, LOADER, TRAILER_BYTES } from "./loader.ts";
import { BoardError, Repl } from "./repl.ts";
import { confineSaves, readSaves } from "./saves.ts";
import { StartFailure, startFromLoader, tryGame } from "./start.ts";
import { type TakenOver, takeOver } from "./take-over.ts";
import { writeRecords } from "./write-records.ts";

/** How the flasher reaches whoever started it: a terminal, the simulator's dialog or a program. */
export interface FlashHost {
  /** Where the copies of the board's saves are kept. */
  backups: BackupStore;
  /** Asks the user's leave to remove something from the board. */
  confirm(question: string): Promise<boolean>;
  /** Reports the step under way, and how much of the whole is done, from 0 to 1. */
  progress(step: string, fraction: number): void;
  note(message: string): void;
}

export interface FlashResult {
  /** The board as it was found. */
  board: BoardInfo;
  /** The saves that the board now holds. */
  saves: Saves;
  /** The Storage file that the game is now in. */
  file: string;
}

/**
 * Puts a game on a board. The new game is written beside the old one, checked and tried out; only
 * then does it get its checksum trailer, which makes the loader choose it. So wherever the link is
 * cut, the board starts one of the two games, whole.
 */
export async function flash(link: Link, bundle: Bundle, host: FlashHost): Promise<FlashResult> {
  host.progress("Connecting", 0);
  const storage = new BoardStorage(await Repl.connect(link));
  const info = await inspectBoard(storage);
  host.note(`Found ${info.boardId}, running Espruino ${info.version}.`);
  checkBoard(info, bundle);
  const archive = new Archive(host.backups, info.serialNumber);
  if (info.otherProgram.length > 0) {
    const question = `The board holds another program (${info.otherProgram.join(", ")}). Replace it?`;
    if (!(await host.confirm(question))) {
      throw new UserError("The board's program was left as it is, and nothing was written.");
    }
  }

  try {
    host.progress("Copying the saves", 0.05);
    const taken = await takeOver(storage, info, host);
    const { backup } = taken;
    if (taken.saves.size > 0) host.note(`Copied the saves to ${backup.location}.`);
    await prepareStorage(storage, info, bundle, taken, host);
    const file = await install(storage, info, bundle.image, host);

    host.progress("Tidying Storage", 0.85);
    await storage.erase([ERROR_FILE, ...GAME_FILES.filter((name) => name !== file)]);
    const archived = bundle.saveNeeds && (await fitSaves(storage, archive, bundle.saveNeeds, host));
    const saves = await readSaves(storage);
    backup.save({ state: "unfinished", saves });
    if (archived) archive.replace(archived);
    if (!(await confineSaves(storage, info.boardId, saves))) {
      host.note("The saves share a flash page with the game: Storage has no page to spare.");
    }
    host.progress("Starting the game", 0.95);
    await startFromLoader(storage);
    await taken.finish(saves);
    host.progress("Done", 1);
    return { board: info, saves, file };
  } catch (error) {
    // Leave the board running what it has, if it can still be reached.
    await storage.repl.evaluate("load()", { limitMs: 1 }).catch(() => undefined);
    if (!(error instanceof LinkLost)) throw error;
    error.message += " If the board has lost its game or scores, flashing again restores them.";
    throw error;
  }
}

/** Mends the damage of an earlier power cut, and makes room beside the old game. */
async function prepareStorage(
  storage: BoardStorage,
  info: BoardInfo,
  bundle: Bundle,
  { saves, lost, wasInterrupted, restore }: TakenOver,
  host: FlashHost,
): Promise<void> {
  host.progress("Making room", 0.1);
  await storage.erase(leftovers(info));
  let toRestore = lost;
  if ((wasInterrupted || lost.size > 0) && !(await storage.isSound(PADDING_FILE))) {
    host.note("A power cut has damaged the board's Storage, so it is being cleared.");
    await storage.eraseAll();
    toRestore = saves;
  }

  const restoreBytes = totalFootprint([...toRestore.values()].map((b) => ({ size: b.length })));
  const needed = bytesToInstall(bundle) + restoreBytes;
  const { totalBytes, fileBytes } = await storage.stats();
  if (totalBytes - fileBytes < needed) await storage.erase(info.otherProgram);
  await storage.makeRoom(needed);
  await restore(toRestore);
}

/** Writes the game, tries it, and switches to it. Returns the name of its file. */
async function install(
  storage: BoardStorage,
  info: BoardInfo,
  image: Uint8Array,
  host: FlashHost,
): Promise<string> {
  const file = GAME_FILES[info.game?.file === GAME_FILES[0] ? 1 : 0];
  await storage.write(file, image, {
    spareBytes: TRAILER_BYTES,
    onProgress: (bytes) => host.progress("Writing the game", 0.1 + (0.65 * bytes) / image.length),
  });

  host.progress("Trying the game", 0.75);
  try {
    await tryGame(storage, file);
  } catch (error) {
    if (!(error instanceof StartFailure)) throw error;
    await storage.repl.restart("reset");
    await storage.erase([file, ERROR_FILE]);
    if (info.game) await confineSaves(storage, info.boardId, await readSaves(storage));
    throw error;
  }
  await storage.repl.restart("reset");

  await storage.writeAt(file, image.length, checksumTrailer(image, (info.game?.serial ?? 0) + 1));
  const loader = fromLatin1(LOADER);
  if ((await storage.checksum(LOADER_FILE)) !== crc32(loader)) {
    await storage.write(LOADER_FILE, loader);
  }
  await storage.erase(info.otherProgram.filter((name) => name !== LOADER_FILE));
  if (!(await storage.serialOf(file))) throw new BoardError(`${file} failed its final checksum`);
  return file;
}

/**
 * Fits the saves to the new config. Returns what the archive is to hold once they are backed up.
 */
async function fitSaves(
  storage: BoardStorage,
  archive: Archive,
  needs: SaveNeeds,
  host: FlashHost,
): Promise<Records> {
  const onBoard = await readSaves(storage);
  const { wanted, notes } = adaptSaves(onBoard, archive, needs);
  await writeRecords(storage, onBoard, archive, wanted);
  for (const note of notes) host.note(note);
  return wanted.archive;
}
