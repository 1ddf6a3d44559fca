/**
 * Replaces the game on a board that has been taken over. A game is written beside the one before
 * it, checked and tried out; only then does it get its checksum trailer, which makes the loader
 * choose it. If two games do not fit, that is done twice, by way of the stepping stone. So wherever
 * the link is cut, the board starts a whole game.
 */
import { crc32, fromLatin1 } from "../common/bytes.ts";
import type { NativeCheck } from "../common/native-check.ts";
import type { BoardInfo } from "./board-info.ts";
import { type BoardStorage, footprint } from "./board-storage.ts";
import { ERROR_FILE, GAME_FILES, LOADER_FILE } from "./files.ts";
import { checksumTrailer, LOADER, TRAILER_BYTES } from "./loader.ts";
import { tryNativeGame } from "./native-trial.ts";
import { BoardError } from "./repl.ts";
import { gameFootprint } from "./room.ts";
import { StartFailure, tryGame } from "./start.ts";

export interface Installation {
  image: Uint8Array;
  /** The stepping stone, with its mark. It is used only if room is short. */
  stone?: Uint8Array;
  /** True for a game that is being put back, which needs no trial. */
  isKnown?: boolean;
  nativeCheck?: NativeCheck;
  /** Hears each step, and how much is done, from 0 to 1. It may throw, to stop there. */
  onStep(step: string, fraction: number): void;
  note(message: string): void;
}

/** Where a game is, or is to go. */
interface Place {
  file: string;
  serial: number;
}

/** The part of the work that falls to the stone, where there is one. */
const STONE_SHARE = 0.3;

/** Returns the name of the game's file. */
export async function installGame(
  storage: BoardStorage,
  { game, otherProgram }: BoardInfo,
  { image, stone, isKnown, nativeCheck, onStep, note }: Installation,
): Promise<string> {
  const fits = async (): Promise<boolean> => {
    const { totalBytes, fileBytes } = await storage.stats();
    return (await bytesToInstall(storage, image)) <= totalBytes - fileBytes;
  };
  if (otherProgram.length > 0 && !(await fits())) await storage.erase(otherProgram);

  let place = placeAfter(game);
  let done = 0;
  if (stone && !(await fits())) {
    note("The two games do not fit at once, so a small Classic game is the stepping stone.");
    const report = (step: string, fraction: number): void => onStep(step, STONE_SHARE * fraction);
    await writeGame(storage, place, stone, { name: "stepping stone", report }).catch((error) => {
      if (error instanceof StartFailure) error.isOfStone = true;
      throw error;
    });
    await switchTo(storage, place.file, otherProgram);
    place = placeAfter(place);
    done = STONE_SHARE;
  }
  const report = (step: string, fraction: number): void =>
    onStep(step, done + (1 - done) * fraction);
  const name = isKnown ? "old game" : "game";
  await writeGame(storage, place, image, { name, isKnown, nativeCheck, report });
  await switchTo(storage, place.file, otherProgram);
  return place.file;
}

function placeAfter(place: Place | undefined): Place {
  const file = GAME_FILES[place?.file === GAME_FILES[0] ? 1 : 0];
  return { file, serial: (place?.serial ?? 0) + 1 };
}

async function hasLoader(storage: BoardStorage): Promise<boolean> {
  return (await storage.checksum(LOADER_FILE)) === crc32(fromLatin1(LOADER));
}

async function bytesToInstall(storage: BoardStorage, image: Uint8Array): Promise<number> {
  return gameFootprint(image.length) + ((await hasLoader(storage)) ? 0 : footprint(LOADER.length));
}

interface Writing extends Pick<Installation, "isKnown" | "nativeCheck"> {
  name: string;
  report: Installation["onStep"];
}

/** Writes a game, tries it, and gives it its trailer. */
async function writeGame(
  storage: BoardStorage,
  { file, serial }: Place,
  image: Uint8Array,
  { name, isKnown, nativeCheck, report }: Writing,
): Promise<void> {
  report("Making room", 0);
  await storage.makeRoom(await bytesToInstall(storage, image));
  await storage.write(file, image, {
    spareBytes: TRAILER_BYTES,
    onProgress: (bytes) => report(`Writing the ${name}`, 0.1 + (0.75 * bytes) / image.length),
  });
  if (!isKnown) {
    report(`Trying the ${name}`, 0.85);
    await (nativeCheck ? tryNativeGame(storage, file, nativeCheck) : tryGame(storage, file));
    await storage.repl.restart("reset");
    report(`Trying the ${name}`, 1);
  }
  await storage.writeAt(file, image.length, checksumTrailer(image, serial));
}

/** Leaves the game in this file, which has its trailer, as the only program on the board. */
export async function switchTo(
  storage: BoardStorage,
  file: string,
  otherProgram: string[],
): Promise<void> {
  if (!(await storage.serialOf(file))) throw new BoardError(`${file} failed its final checksum`);
  if (!(await hasLoader(storage))) await storage.write(LOADER_FILE, fromLatin1(LOADER));
  const others = [...otherProgram, ...GAME_FILES, ERROR_FILE];
  await storage.erase(others.filter((name) => name !== file && name !== LOADER_FILE));
}
