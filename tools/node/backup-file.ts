/** The user's own backups. They have the same format as the flasher's, so both can be restored. */
import { readFileSync, realpathSync, statSync, writeFileSync } from "node:fs";
import { decodeText } from "../../lib/common/bytes.ts";
import { UserError } from "../../lib/common/user-error.ts";
import { formatBackup, parseBackup } from "../../lib/saves/backups.ts";
import { filesOf, openRecord, type Records, recordIn, recordsIn } from "../../lib/saves/records.ts";
import { fitsItsSchema } from "../../lib/saves/schemas.ts";
import { replaceFile } from "./backup-folder.ts";

const LARGEST_FILE_BYTES = 1_000_000;

const FILE_FAULTS: Record<string, string> = {
  ENOENT: "there is no such file or folder",
  EACCES: "permission was denied",
  EISDIR: "it is a folder",
  EEXIST: "it already exists; choose another name, or add --force to replace it",
};

function explained<T>(failure: string, useFile: () => T): T {
  try {
    return useFile();
  } catch (error) {
    const { code = "", message } = error as NodeJS.ErrnoException;
    throw new UserError(`${failure}: ${FILE_FAULTS[code] ?? message}.`);
  }
}

/**
 * Writes a backup. A file that it replaces passes on its good copy of each `unreadable` record, and
 * the names of those are returned.
 */
export function writeBackupFile(
  path: string,
  records: Records,
  mayReplace: boolean,
  unreadable: string[] = [],
): string[] {
  if (records.size === 0) throw new UserError("The board has no saves, so no backup was written.");
  return explained(`Cannot write ${path}`, () => {
    const isReplacing = mayReplace && statSync(path, { throwIfNoEntry: false })?.isFile();
    const earlier = isReplacing && parseBackup(readText(path));
    const carried = [...(typeof earlier === "object" ? recordsIn(earlier.saves) : [])].filter(
      ([record, value]) =>
        unreadable.includes(record) && !records.has(record) && fitsItsSchema(record, value),
    );
    const saves = filesOf(new Map([...records, ...carried]));
    const text = formatBackup({ state: "finished", saves });
    if (isReplacing) replaceFile(realpathSync(path), text);
    else writeFileSync(path, text, { flag: mayReplace ? "w" : "wx", flush: true });
    return carried.map(([record]) => record);
  });
}

/** Gives "" for anything that is too large to be a backup, or is not a file. */
function readText(path: string): string {
  const file = statSync(path);
  return file.isFile() && file.size <= LARGEST_FILE_BYTES ? decodeText(readFileSync(path)) : "";
}

/** Refuses the whole file unless every record in it is sound. */
export function readBackupFile(path: string): Records {
  const refusal = (why: string): UserError =>
    new UserError(`${path} ${why}. Nothing was restored.`);
  const text = explained(`Cannot read ${path}`, () => readText(path));
  const newer = "is from a newer Tetruino: update this one";
  const backup = parseBackup(text);
  if (backup === "newer") throw refusal(newer);
  if (backup === "damaged") throw refusal("is damaged, or is not a backup: use another copy");
  if (backup.saves.size === 0) throw refusal("holds no saves: use another copy");
  for (const [file, bytes] of backup.saves) {
    const record = recordIn(file);
    if (!record) throw refusal("holds a kind of save that this Tetruino does not know: update it");
    const opened = openRecord(bytes);
    if (opened.fault === "newer") throw refusal(newer);
    if (opened.fault || !fitsItsSchema(record, opened.value)) {
      throw refusal(`has a damaged record (${record}): use another copy`);
    }
  }
  return recordsIn(backup.saves);
}
