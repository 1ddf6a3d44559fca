import { Stopped, UserError } from "../common/user-error.ts";
import { Archive } from "../saves/archive.ts";
import { recordIn } from "../saves/records.ts";
import { inspectBoard, otherFiles } from "./board-info.ts";
import { BoardStorage } from "./board-storage.ts";
import { boardText } from "./board-text.ts";
import { ERROR_FILE, GAME_FILES, LOADER_FILE, PADDING_FILE } from "./files.ts";
import type { FlashHost } from "./flash.ts";
import type { Link } from "./link.ts";
import { Repl } from "./repl.ts";
import { takeOver } from "./take-over.ts";

export interface EraseOptions {
  /** Remove the scores and settings too. */
  saves?: boolean;
  /** Wipe the whole of Storage, other programs' files included. */
  all?: boolean;
}

/** Takes the game off a board. Its saves are copied to the computer first, whatever is removed. */
export async function erase(link: Link, options: EraseOptions, host: FlashHost): Promise<void> {
  const storage = new BoardStorage(await Repl.connect(link));
  const info = await inspectBoard(storage);
  const others = otherFiles(info).map((file) => boardText(JSON.stringify(file.name)));
  const question = options.all
    ? `Wipe the board's Storage${others.length ? `, including ${others.join(", ")}` : ""}?`
    : `Remove the game${options.saves ? ", its scores and its settings" : ""} from the board?`;
  if (!(await host.confirm(question))) throw new UserError("Nothing was erased.");
  if (host.signal?.aborted) throw new Stopped("Nothing was erased.");

  const archive = new Archive(host.backups, info.serialNumber);
  const { backup, saves, lost } = await takeOver(storage, info, host);
  if (saves.size > 0) host.note(`Copied the saves to ${backup.location}.`);
  if (options.all) {
    await storage.eraseAll();
  } else {
    const loader = info.otherProgram.includes(LOADER_FILE) ? [] : [LOADER_FILE];
    const unwanted = options.saves ? saves.keys() : [];
    await storage.erase([...loader, ...GAME_FILES, PADDING_FILE, ERROR_FILE, ...unwanted]);
    await storage.repl.restart("load");
  }
  // An unfinished backup is restored by the next flash, which saves that the board lost still need.
  const state = options.saves ? "discarded" : lost.size > 0 ? "unfinished" : "finished";
  const owed = [...lost.keys()].flatMap((file) => recordIn(file) ?? []);
  backup.save({ state, saves, owed });
  if (options.saves) archive.replace(new Map());
  host.note(options.all ? "Storage is empty." : "The game is removed.");
  if (saves.size > 0 && !options.saves) host.note("The scores will be there after the next flash.");
}
