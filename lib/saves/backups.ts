import { crc32, fromBase64, toBase64 } from "../common/bytes.ts";
import { UserError } from "../common/user-error.ts";
import { isSave, type Saves } from "./files.ts";
import { recordIn, slotInUse } from "./records.ts";

/** A place on the computer that keeps texts by name: a folder, or a browser's local storage. */
export interface BackupStore {
  get(name: string): string | undefined;
  set(name: string, text: string): void;
  /** Says where a text is kept, in words for the user. */
  locate(name: string): string;
  /** True if the texts are lost when this program ends. */
  isTemporary?: boolean;
}

const STATES = ["unfinished", "finished", "discarded"] as const;

export interface Backup {
  /** Whether the command that took it ended well, and whether it removed the saves on request. */
  state: (typeof STATES)[number];
  saves: Saves;
}

/** A serial number as part of a file's name. One that has to be altered gains its checksum. */
function fileNamePart(serialNumber: string): string {
  if (!serialNumber) {
    throw new UserError(
      "This board gives no serial number, so the copy of its saves could not be told from " +
        "another board's, and nothing was changed. Install the standard build of Espruino for " +
        "it: https://www.espruino.com/Firmware+Update",
    );
  }
  const plain = serialNumber.replace(/[^\w-]/g, "").slice(0, 64);
  if (plain === serialNumber) return plain;
  return `${plain}-${crc32(new TextEncoder().encode(serialNumber)).toString(16)}`;
}

/** One board's latest copy of its saves. The copy before it is kept too, as `.previous`. */
export class BoardBackup {
  private readonly name: string;

  constructor(
    private readonly store: BackupStore,
    serialNumber: string,
    kind = "saves",
  ) {
    this.name = `${kind}-${fileNamePart(serialNumber)}`;
  }

  get location(): string {
    return this.store.locate(this.name);
  }

  load(): Backup | undefined {
    const text = this.store.get(this.name);
    if (text === undefined) return undefined;
    const backup = parseBackup(text);
    if (typeof backup === "object") return backup;
    throw new UserError(
      `The backup of this board's saves (${this.location}) is damaged, or is from a newer ` +
        "Tetruino. Move or delete it, and try again.",
    );
  }

  save({ state, saves }: Backup): void {
    const earlier = this.load();
    if (earlier?.saves.size && formatBackup({ ...earlier, saves }) !== formatBackup(earlier)) {
      this.store.set(`${this.name}.previous`, formatBackup(earlier));
    }
    this.store.set(this.name, formatBackup({ state, saves }));
  }
}

export function parseBackup(text: string): Backup | "damaged" | "newer" {
  try {
    const { version, state, saves } = JSON.parse(text);
    if (version > 1) return "newer";
    const entries = Object.entries<string>(saves);
    if (version === 1 && STATES.includes(state) && entries.every(([name]) => isSave(name))) {
      return { state, saves: new Map(entries.map(([name, data]) => [name, fromBase64(data)])) };
    }
  } catch {
    // Text that cannot be parsed is reported as damaged, below.
  }
  return "damaged";
}

export function formatBackup({ state, saves }: Backup): string {
  const entries = [...saves].map(([name, bytes]) => [name, toBase64(bytes)]).sort();
  return `${JSON.stringify({ version: 1, state, saves: Object.fromEntries(entries) }, null, 2)}\n`;
}

/**
 * The saves in a backup that the board has lost. While it has a game, someone may have played
 * since the backup, so a save that is merely different is taken to be newer.
 */
export function lostSaves(backup: Backup | undefined, onBoard: Saves, hasGame: boolean): Saves {
  const wasWiped = backup?.state === "finished" && !hasGame && onBoard.size === 0;
  if (backup?.state !== "unfinished" && !wasWiped) return new Map();
  const isLost = ([name, kept]: [string, Uint8Array]): boolean => {
    // The game moves a record between two files, and the old one must not come back over the new.
    const record = recordIn(name);
    if (record && slotInUse(onBoard, record) !== undefined) return false;
    const found = onBoard.get(name);
    if (!found) return true;
    if (toBase64(found) === toBase64(kept)) return false;
    return !hasGame || isTornCopy(found, kept);
  };
  return new Map([...(backup?.saves ?? [])].filter(isLost));
}

/** Whether `found` is `whole` with a part left unwritten. */
function isTornCopy(found: Uint8Array, whole: Uint8Array): boolean {
  const matches = (byte: number, index: number): boolean => byte === 0xff || byte === whole[index];
  return found.length === whole.length && found.every(matches);
}
