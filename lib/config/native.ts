/** Which boards can run the game's hot code as Thumb. */
import type { Board } from "./boards.ts";
import type { Features } from "./play.ts";

const KNOWN_THUMB_BOARDS = ["PICO_R1_3", "ESPRUINOWIFI"];

/** Any other board may opt in, as `flash` tries the code on it before switching to it. */
export function isNativeByDefault({ name, boardIds }: Board): boolean {
  return name.startsWith("Espruino ") && boardIds.every((id) => KNOWN_THUMB_BOARDS.includes(id));
}

export function nativeFaults({ board, features }: { board: Board; features: Features }): string[] {
  if (!features.native || !board.boardIds.some((id) => /^ESP(32|8266)/.test(id))) return [];
  return [
    `features.native is true, but the ${board.name} cannot run ARM code: remove the key, or set it to false.`,
  ];
}
