/** Stands in for the board's Storage, with localStorage or with memory. */
import type { Hal } from "../../hal/hal.ts";

export type Files = Pick<Hal, "readFile" | "writeFile" | "eraseFile">;

/** Storage may be switched off or full, and then any use of it throws. */
export function ifAllowed<Result>(use: (storage: Storage) => Result): Result | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

/** These files last until the page is left. */
export function filesInMemory(): Files {
  const files = new Map<string, string>();
  return {
    readFile: (name) => files.get(name),
    writeFile: (name, text) => files.set(name, text),
    eraseFile: (name) => files.delete(name),
  };
}

/** A write to a full localStorage fails without a word, as on a board, and the old record stays. */
export function lastingFiles(): Files {
  if (ifAllowed((storage) => storage.length) === undefined) return filesInMemory();
  return {
    readFile: (name) => ifAllowed((storage) => storage.getItem(name)) ?? undefined,
    writeFile: (name, text) => ifAllowed((storage) => storage.setItem(name, text)),
    eraseFile: (name) => ifAllowed((storage) => storage.removeItem(name)),
  };
}
