import { type BackupStore, BoardBackup, lostSaves } from "../saves/backups.ts";
import type { Saves } from "../saves/files.ts";
import type { BoardInfo } from "./board-info.ts";
import type { BoardStorage } from "./board-storage.ts";
import { readSaves, runRecoveryScript } from "./saves.ts";

export interface TakenOver {
  backup: BoardBackup;
  /** The board's saves, with those it has lost put back from the last backup. */
  saves: Saves;
  /** The saves that the board has lost, and that only the backup holds. */
  lost: Saves;
  /** Whether the last command that changed this board was cut short. */
  wasInterrupted: boolean;
}

/** Stops the board's program and backs its saves up. Every change to a board starts with this. */
export async function takeOver(
  storage: BoardStorage,
  info: BoardInfo,
  store: BackupStore,
): Promise<TakenOver> {
  const backup = new BoardBackup(store, info.serialNumber);
  const earlier = backup.load();
  // A running program's functions point into its file, and it may save at any moment.
  await storage.repl.restart("reset");
  await storage.eraseTornFiles();
  await runRecoveryScript(storage);
  const onBoard = await readSaves(storage);
  const lost = lostSaves(earlier, onBoard, info.game !== undefined);
  const saves = new Map([...onBoard, ...lost]);
  backup.save({ state: "unfinished", saves });
  return { backup, saves, lost, wasInterrupted: earlier?.state === "unfinished" };
}
