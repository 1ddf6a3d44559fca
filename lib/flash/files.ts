/** The names of Tetruino's files in the board's Storage, apart from the saves. */

/** Espruino runs this file at power-on, unless the board's own button is held. */
export const LOADER_FILE = ".bootcde";
/** A new game is written to whichever of these two files the old game is not in. */
export const GAME_FILES = ["tetruino.a", "tetruino.b"] as const;
/** The firmware's last uncaught error: its message, a newline, and its stack. */
export const ERROR_FILE = "tetruino.error";
/** Blank filler that keeps the saves out of the flash pages that hold the game. */
export const PADDING_FILE = "tetruino.pad";
/** The recovery script, which writes the saves back. It exists only while they are being moved. */
export const RECOVERY_FILE = "tetruino.stash";
/** Where Espruino keeps a program that would run in place of the loader, or under it. */
export const OTHER_PROGRAM_FILES = [".bootrst", ".varimg"];
