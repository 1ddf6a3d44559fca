/** Finds the game that a board's loader would start, and tells which game that is. */
import { fromLatin1, toLatin1 } from "../common/bytes.ts";
import type { BoardStorage, FileEntry } from "./board-storage.ts";
import { GAME_FILES } from "./files.ts";
import { checksumTrailer, serialIn, TRAILER_BYTES } from "./loader.ts";

/** A stepping stone ends in this comment, and then the trailer of the game that it replaced. */
const STONE_MARK = "\n//stone 1 for ";
export const STONE_MARK_BYTES = STONE_MARK.length + TRAILER_BYTES;

export interface InstalledGame {
  file: string;
  serial: number;
  imageBytes: number;
  /** Its checksum trailer, by which a copy of it is known. */
  trailer: string;
  /** Only a stepping stone has this: the trailer of the game that it replaced. */
  standsInFor?: string;
}

export function markAsStone(image: Uint8Array, standsInFor: string): Uint8Array {
  return fromLatin1(toLatin1(image) + STONE_MARK + standsInFor);
}

export function isTrailerOf(image: Uint8Array, trailer = ""): boolean {
  return toLatin1(checksumTrailer(image, serialIn(trailer))) === trailer;
}

export async function findGame(
  storage: BoardStorage,
  files: FileEntry[],
): Promise<InstalledGame | undefined> {
  let game: InstalledGame | undefined;
  for (const { name, size } of files) {
    const serial = GAME_FILES.some((file) => file === name) ? await storage.serialOf(name) : 0;
    if (serial <= (game?.serial ?? 0)) continue;
    const endBytes = Math.min(size, STONE_MARK_BYTES + TRAILER_BYTES);
    const end = toLatin1(await storage.readAt(name, size - endBytes, endBytes));
    game = {
      file: name,
      serial,
      imageBytes: size - TRAILER_BYTES,
      trailer: end.slice(-TRAILER_BYTES),
      standsInFor: end.startsWith(STONE_MARK)
        ? end.slice(STONE_MARK.length, STONE_MARK_BYTES)
        : undefined,
    };
  }
  return game;
}
