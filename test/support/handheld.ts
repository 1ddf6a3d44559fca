import { BUTTON_NAMES } from "../../hal/button.ts";
import { textsOn } from "../board/journal.ts";
import { VirtualBoard } from "../board/virtual-board.ts";
import { flashBoard, standIn } from "../lib/console/flash/rig.ts";
import { Console } from "./console.ts";
import { sourceFor } from "./firmware.ts";
import { configOf } from "./remembered.ts";

/** The built firmware on a virtual board, worked by its pins and judged by its wire bytes. */
export class Handheld extends Console {
  board: VirtualBoard;
  source: string;
  /** Each change of a record. One that is erased has no text. */
  readonly saves: { atMs: number; name: string; text?: string }[] = [];
  private saved = {};

  /** Gives a board that is not yet running. */
  static async flashed(file = {}, boardOptions = {}) {
    const handheld = new Handheld(configOf(file));
    handheld.source = await sourceFor(file);
    handheld.board = new VirtualBoard(boardOptions);
    handheld.board.onFlashChange = () => handheld.noteSaves();
    return handheld;
  }

  /** Gives one at the title, whose flash is laid out as `flash` leaves it. It has no loader. */
  static async laidOut(file = {}, boardOptions = {}) {
    const handheld = await Handheld.flashed(file, boardOptions);
    const { board } = handheld;
    await flashBoard(board, { ...standIn("stand-in", 200), board: { name: "any", boardIds: [] } });
    board.storage.erase(".bootcde");
    return handheld.powerCycle();
  }

  /** Gives one at the title. */
  static async start(file = {}, boardOptions = {}) {
    return (await Handheld.flashed(file, boardOptions)).boot();
  }

  /** Gives one with a game just begun. */
  static async playing(file = {}, boardOptions = {}) {
    return (await Handheld.start(file, boardOptions)).tap("start");
  }

  private noteSaves() {
    const [before, now] = [this.saved, textsOn(this.board)];
    for (const name of Object.keys({ ...before, ...now }).sort()) {
      if (now[name] !== before[name])
        this.saves.push({ atMs: this.board.nowMs, name, text: now[name] });
    }
    this.saved = now;
  }

  boot() {
    this.board.run(this.source);
    return this.wait(1);
  }

  /** Storage survives. */
  powerCycle() {
    this.board.powerCycle();
    return this.boot();
  }

  wait(ms: number) {
    this.board.advance(ms);
    return this;
  }

  edge(button: number, isDown: boolean) {
    const pin = this.config.buttons[BUTTON_NAMES[button]];
    if (pin) this.board.edge(pin, !isDown);
  }

  entryAt(led: number): number {
    const { strip } = this.board;
    return strip[3 * led] | (strip[3 * led + 1] << 8) | (strip[3 * led + 2] << 16);
  }
}
