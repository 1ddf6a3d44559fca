/** Keeps an emulated board's Storage between runs. docs/emulator.md describes the file. */
import { mkdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { crc32 } from "../../lib/common/bytes.ts";
import { UserError } from "../../lib/common/user-error.ts";
import { grouped } from "../../lib/common/words.ts";
import { STORAGE_BYTES } from "../../lib/emulator/pico.ts";
import { replaceFile } from "../node/backup-folder.ts";

const VERSION = 1;
const HEADER = /^Tetruino Storage (\d+) /;

function fileOf(storage: Uint8Array): Buffer {
  const header = `Tetruino Storage ${VERSION} ${crc32(storage).toString(16).padStart(8, "0")}\n`;
  return Buffer.concat([Buffer.from(header), storage]);
}

const ERASED = new Uint8Array(STORAGE_BYTES).fill(0xff);
const FILE_BYTES = fileOf(ERASED).length;
/** A larger file is not worth reading to say what is wrong with it. */
const LARGEST_FILE_BYTES = 1_000_000;

export class StorageFile {
  /** The file as it was last read or written. */
  private contents: Buffer;
  private readonly realPath: string;

  /** Opens the file, or makes one with empty Storage. */
  constructor(readonly path: string) {
    const found = statSync(path, { throwIfNoEntry: false });
    if (!found) {
      mkdirSync(dirname(path), { recursive: true });
      replaceFile(path, fileOf(ERASED));
    } else if (!found.isFile() || found.size > LARGEST_FILE_BYTES) {
      throw this.refusal("is not a Storage file");
    }
    this.realPath = realpathSync(path);
    this.contents = readFileSync(this.realPath);
    const fault = this.fault();
    if (fault) throw this.refusal(fault);
  }

  get storage(): Uint8Array {
    return this.contents.subarray(-STORAGE_BYTES);
  }

  save(storage: Uint8Array): void {
    const contents = fileOf(storage);
    if (contents.equals(this.contents)) return;
    if (this.hasChangedOnDisk()) {
      const sparePath = `${this.path}.${process.pid}`;
      replaceFile(sparePath, contents);
      throw new UserError(
        `Something else has changed ${this.path}, so this board's Storage is in ${sparePath} ` +
          "instead. Give each `tetruino emulate` a file of its own with --storage.",
      );
    }
    mkdirSync(dirname(this.realPath), { recursive: true });
    replaceFile(this.realPath, contents);
    this.contents = contents;
  }

  private hasChangedOnDisk(): boolean {
    const isThere = statSync(this.realPath, { throwIfNoEntry: false }) !== undefined;
    return isThere && !readFileSync(this.realPath).equals(this.contents);
  }

  private fault(): string | undefined {
    const { contents } = this;
    const version = HEADER.exec(contents.toString("latin1", 0, 40))?.[1];
    if (version === undefined) return "is not a Storage file";
    if (Number(version) > VERSION) return "is from a newer Tetruino, which can open it";
    if (contents.length !== FILE_BYTES) {
      return `is damaged: it has ${grouped(contents.length)} bytes, not ${grouped(FILE_BYTES)}`;
    }
    return contents.equals(fileOf(this.storage)) ? undefined : "is damaged: its checksum fails";
  }

  private refusal(fault: string): UserError {
    return new UserError(
      `${this.path} ${fault}. It was left as it is. Name another file with --storage, or move ` +
        "this one away to start with an empty board.",
    );
  }
}
