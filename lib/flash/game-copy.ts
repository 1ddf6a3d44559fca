/** The computer's copy of a board's game, from which a flash that fails puts that game back. */
import { fromBase64, toBase64 } from "../common/bytes.ts";
import { UserError } from "../common/user-error.ts";
import { type BackupStore, fileNamePart } from "../saves/backups.ts";
import type { BoardStorage } from "./board-storage.ts";
import { type InstalledGame, isTrailerOf } from "./installed-game.ts";

const VERSION = 1;

export class GameCopy {
  private readonly name: string;

  constructor(
    private readonly store: BackupStore,
    serialNumber: string,
  ) {
    this.name = `game-${fileNamePart(serialNumber)}`;
  }

  get location(): string {
    return this.store.locate(this.name);
  }

  /** Gives the copy only if it is whole, and is the game that had this checksum trailer. */
  load(trailer: string): Uint8Array | undefined {
    const text = this.store.get(this.name) ?? "";
    try {
      const { version, image } = JSON.parse(text);
      const bytes = fromBase64(image);
      return version === VERSION && isTrailerOf(bytes, trailer) ? bytes : undefined;
    } catch {
      return undefined;
    }
  }

  save(image: Uint8Array): void {
    const text = JSON.stringify({ version: VERSION, image: toBase64(image) }, null, 2);
    this.store.set(this.name, `${text}\n`);
  }

  /** Reads the game from the board. It replaces the copy only once it has passed its checksum. */
  async fetch(
    storage: BoardStorage,
    game: InstalledGame,
    onProgress: (doneBytes: number) => void,
  ): Promise<Uint8Array> {
    const image = (await storage.read(game.file, onProgress))?.subarray(0, game.imageBytes);
    if (!image || !isTrailerOf(image, game.trailer)) {
      throw new UserError(
        "The board's game changed as it was copied, so nothing was written. Flash again.",
      );
    }
    this.save(image);
    return image;
  }
}
