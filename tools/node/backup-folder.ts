import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { decodeText } from "../../lib/common/bytes.ts";
import type { BackupStore } from "../../lib/saves/backups.ts";

/** Keeps backups as JSON files. Each is replaced by a rename, so it is never half written. */
export function backupFolder(folder = ".tetruino"): BackupStore {
  const locate = (name: string): string => join(folder, `${name}.json`);
  return {
    locate,
    get: (name) => (existsSync(locate(name)) ? decodeText(readFileSync(locate(name))) : undefined),
    set: (name, text) => {
      mkdirSync(folder, { recursive: true });
      writeFileSync(`${locate(name)}.new`, text, { flush: true });
      renameSync(`${locate(name)}.new`, locate(name));
    },
  };
}
