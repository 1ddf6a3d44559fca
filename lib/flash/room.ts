/** Works out, before a board is touched, whether a game will fit and by which way. */
import { UserError } from "../common/user-error.ts";
import { isSave } from "../saves/files.ts";
import { recordIn } from "../saves/records.ts";
import { type BoardInfo, type Bundle, otherFiles } from "./board-info.ts";
import { type FileEntry, footprint, totalFootprint } from "./board-storage.ts";
import { STONE_MARK_BYTES } from "./installed-game.ts";
import { LOADER, TRAILER_BYTES } from "./loader.ts";

/** The room that a game of this size takes in Storage. */
export function gameFootprint(imageBytes: number): number {
  return footprint(imageBytes + TRAILER_BYTES);
}

/** The files of other programs that flashing leaves where they are. */
function bystanders(info: BoardInfo): FileEntry[] {
  return otherFiles(info).filter((file) => !info.otherProgram.includes(file.name));
}

/** A file that the game has made ready for its next save does not count: flashing erases it. */
function roomForGames(info: BoardInfo): number {
  const saves = info.files.filter(
    ({ name, startsBlank }) => isSave(name) && !(startsBlank && recordIn(name)),
  );
  const kept = totalFootprint([...saves, ...bystanders(info)]) + footprint(LOADER.length);
  return info.storageBytes - kept;
}

/**
 * Builds the stepping stone if the new game does not fit beside the board's, or beside the old game
 * that may have to come back. Refuses a board that has no room even so.
 */
export async function stoneIfNeeded(
  info: BoardInfo,
  bundle: Bundle,
  oldImage: Uint8Array | undefined,
): Promise<Uint8Array | undefined> {
  const room = roomForGames(info);
  const needed = gameFootprint(bundle.image.length);
  const present = info.game ? gameFootprint(info.game.imageBytes) : 0;
  if (needed > room) throw storageIsFull(info, needed, room);
  const old = oldImage ? gameFootprint(oldImage.length) : 0;
  if (needed + Math.max(present, old) <= room) return undefined;

  const stone = await bundle.buildStone?.();
  const hasRoomForStone =
    stone && gameFootprint(stone.length + STONE_MARK_BYTES) + Math.max(present, needed) <= room;
  if (hasRoomForStone || needed + present <= room) return stone;
  throw storageIsFull(info, needed, room - present);
}

function storageIsFull(info: BoardInfo, needed: number, room: number): UserError {
  const others = bystanders(info);
  const fixes: string[] = [];
  if (needed <= roomForGames(info)) {
    fixes.push("Remove the old game with `tetruino erase`, which keeps the scores.");
  } else if (needed > roomForGames(info) + totalFootprint(others)) {
    fixes.push("Leave some features out in flash.config.js.");
  }
  if (others.length > 0) {
    const largest = others.sort((a, b) => b.size - a.size).slice(0, 3);
    const list = largest.map((file) => `${JSON.stringify(file.name)}, ${file.size} bytes`);
    fixes.push(`\`tetruino erase --all\` removes other programs' files (${list.join("; ")}).`);
  }
  return new UserError(
    `The board's Storage is full: the game needs ${needed} bytes, and there is room for ` +
      `${Math.max(room, 0)}. ${fixes.join(" ")}`,
  );
}
