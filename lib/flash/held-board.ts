/** Keeps a board stopped, backed up and mended while a flash works on it. */
import { type BoardInfo, inspectBoard, leftovers } from "./board-info.ts";
import type { BoardStorage } from "./board-storage.ts";
import { PADDING_FILE } from "./files.ts";
import { BoardRestarted } from "./repl.ts";
import { type SavesHost, type TakenOver, takeOver } from "./take-over.ts";

const MOST_RESTARTS = 2;

export class HeldBoard {
  /** Whether the board has been taken over, and so may have been changed. */
  wasTaken = false;
  hasRestarted = false;
  private taken?: TakenOver;
  /** What is known of the board, until the first work on it makes that stale. */
  private found?: BoardInfo;

  constructor(
    private readonly storage: BoardStorage,
    found: BoardInfo,
    private readonly host: SavesHost,
  ) {
    this.found = found;
  }

  /** A restart is as harmful as a power cut, so after one the board is taken over afresh. */
  noteRestart(): void {
    this.taken = undefined;
    this.hasRestarted = true;
  }

  /** Runs `work` with no game running and no leftovers, and begins it again after a restart. */
  async run<T>(work: (info: BoardInfo, taken: TakenOver) => Promise<T>): Promise<T> {
    for (let restarts = 0; ; restarts++) {
      try {
        const info = this.found ?? (await this.inspectAgain());
        this.found = undefined;
        if (this.taken) await this.storage.erase(leftovers(info));
        else this.taken = await this.takeAndMend(info);
        return await work(info, this.taken);
      } catch (error) {
        if (!(error instanceof BoardRestarted)) throw error;
        this.noteRestart();
        if (restarts === MOST_RESTARTS) throw error;
        this.host.note("The board restarted, so this is starting again.");
      }
    }
  }

  private async inspectAgain(): Promise<BoardInfo> {
    await this.storage.repl.restart("reset");
    return inspectBoard(this.storage);
  }

  /** If Storage has to be cleared, `info` is made to say that the game has gone. */
  private async takeAndMend(info: BoardInfo): Promise<TakenOver> {
    const { storage, host } = this;
    const taken = await takeOver(storage, info, host);
    const { backup, saves, lost, wasInterrupted } = taken;
    if (saves.size > 0 && !this.wasTaken) host.note(`Copied the saves to ${backup.location}.`);
    this.wasTaken = true;
    await storage.erase(leftovers(info));
    if ((wasInterrupted || lost.size > 0) && !(await storage.isSound(PADDING_FILE))) {
      host.note("A power cut has damaged the board's Storage, so it is being cleared.");
      await storage.eraseAll();
      info.game = undefined;
      await taken.restore(saves);
    } else {
      await taken.restore(lost);
    }
    return taken;
  }
}
