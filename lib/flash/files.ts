/** The names of Tetruino's files in the board's Storage. */

/** Espruino runs this at power-on, unless the board's own button is held. */
export const LOADER_FILE = ".bootcde";
/** A new game is written to whichever of these the old one is not in. */
export const GAME_FILES = ["tetruino.a", "tetruino.b"] as const;
/** Every file whose name starts with this is a save. */
export const SAVE_PREFIX = "tetruino.save";
/** The firmware's last uncaught error: its message, a newline, and its stack. */
export const ERROR_FILE = "tetruino.error";
/** Blank filler that keeps the saves out of the pages that hold the game. */
export const PADDING_FILE = "tetruino.pad";
/** A script that writes the saves back. It exists only while they are being moved. */
export const STASH_FILE = "tetruino.stash";
/** Where Espruino keeps a program that would run in place of the loader, or under it. */
export const OTHER_PROGRAM_FILES = [".bootrst", ".varimg"];

export function isSave(name: string): boolean {
  return name.startsWith(SAVE_PREFIX);
}
