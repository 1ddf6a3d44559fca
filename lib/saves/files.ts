/** The contents of each save, by the name of its file in the board's Storage. */
export type Saves = Map<string, Uint8Array>;

/** Every file whose name starts with this is a save. */
export const SAVE_PREFIX = "tetruino.save";

export function isSave(name: string): boolean {
  return name.startsWith(SAVE_PREFIX);
}
