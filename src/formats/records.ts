/** A record is a value that outlasts power-off, as the JSON of its version and itself. */

export const RECORD_VERSION = 1;

export const SETTINGS_RECORD = "options";
/** The names of these two end in a fingerprint, so that other game options have their own. */
export const SCORES_PREFIX = "best.";
export const PAUSED_GAME_PREFIX = "game.";
/** The firmware's last uncaught error is plain text: its message, a newline, and its stack. */
export const ERROR_RECORD = "error";
/** This is enough for the message and the innermost calls. */
export const LONGEST_ERROR = 400;

/** The start of a typed array as a plain list, which is what JSON can hold. */
export function listOf(array: ArrayLike<number>, length: number): number[] {
  return [].slice.call(array, 0, length);
}

export function recordJson(value: unknown): string {
  return JSON.stringify([RECORD_VERSION, value]);
}

/** Gives nothing for no text, or for a record of another version. */
export function valueInJson<Value>(json: string): Value | undefined {
  const stored = json && JSON.parse(json);
  return stored && stored[0] === RECORD_VERSION ? stored[1] : undefined;
}
