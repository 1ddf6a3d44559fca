import { BUTTON_NAMES } from "../../hal/button.ts";
import { ItemField } from "../../src/app/screens/menu.ts";
import { playMoves } from "../recorded/moves.ts";
import { tablesOf } from "./remembered.ts";

/** The tetrominoes' letters and white, in the order of the palette. */
const COLOUR_MARKS = "IJLOSTZW";

/** A console as a player has it: buttons to press, and a matrix to look at. */
export abstract class Console {
  /** By frame entry: its mark in `picture`. */
  marks = new Map<number, string>();

  tables;
  /** How long a tap's button is down, and then up. */
  protected tapMs = 15;

  constructor(public config) {
    this.tables = tablesOf(config);
    const { FIRST_PALETTE, DIM_COLOURS } = this.tables;
    for (let colour = 0; colour <= 2 * DIM_COLOURS; colour++) {
      const mark = COLOUR_MARKS[(colour - 1) % DIM_COLOURS] ?? "X";
      this.marks.set(
        FIRST_PALETTE[colour],
        colour === 0 ? "." : colour > DIM_COLOURS ? mark : mark.toLowerCase(),
      );
    }
  }

  abstract wait(ms: number): this;
  /** Reports an edge whether or not the level changes. */
  abstract edge(button: number, isDown: boolean): void;
  /** What an LED shows, as an entry of the HAL's frame. */
  abstract entryAt(led: number): number;

  press(button) {
    this.edge(BUTTON_NAMES.indexOf(button), true);
    return this;
  }

  release(button) {
    this.edge(BUTTON_NAMES.indexOf(button), false);
    return this;
  }

  /** A tap of drop takes 20 ms more, so that the next drop is not taken for chatter. */
  tap(...buttons) {
    for (const button of buttons) {
      this.press(button).wait(this.tapMs);
      this.release(button).wait(this.tapMs + (button === "drop" ? 20 : 0));
    }
    return this;
  }

  menuLabels(): string[] {
    return this.tables.MENU_ITEMS.slice(0, this.tables.MENU_LENGTH).map(
      (item) => item.split(",")[ItemField.Label],
    );
  }

  /** From the title: opens the menu at an item. */
  openMenuAt(label: string) {
    const labels = this.menuLabels();
    if (!labels.includes(label)) throw new Error(`The menu has no ${label}`);
    return this.tap("left", ...Array(labels.indexOf(label)).fill("drop"));
  }

  hold(button, ms: number) {
    return this.press(button).wait(ms).release(button).wait(35);
  }

  /** From a pause: goes on, and waits until the pit is no longer frozen. */
  resume() {
    return this.tap("start").wait(1000);
  }

  /** From play: gives the game up, and waits for the screen that follows the final pit. */
  quit() {
    return this.tap("start").hold("drop", 1600).wait(1100);
  }

  /** From the title and back to it: presses right this often on each item. */
  change(presses: Record<string, number>) {
    for (const [label, count] of Object.entries(presses)) {
      // On the first few items start would begin a game, so this leaves from the last.
      const toLastItem = Array(this.menuLabels().indexOf(label) + 1).fill("rotateRight");
      this.openMenuAt(label).tap(...Array(count).fill("right"), ...toLastItem, "start");
    }
    return this;
  }

  /** See test/recorded/moves.ts. */
  play(moves: string) {
    playMoves(moves, this);
    return this;
  }

  /** The matrix as rows of text: a piece's letter where its colour is lit, in lower case if dim. */
  picture(): string[] {
    const { MATRIX_WIDTH, MATRIX_HEIGHT, LED_OF_PIXEL } = this.tables;
    const rows = [];
    for (let y = 0; y < MATRIX_HEIGHT; y++) {
      rows[y] = "";
      for (let x = 0; x < MATRIX_WIDTH; x++) {
        rows[y] += this.marks.get(this.entryAt(LED_OF_PIXEL[x * MATRIX_HEIGHT + y])) ?? "?";
      }
    }
    return rows;
  }

  /** The `[x, y]` of each pixel whose mark matches; by default, every fully lit one. */
  cells(pattern = /[A-Z]/): number[][] {
    return this.picture().flatMap((row, y) =>
      [...row].flatMap((mark, x) => (pattern.test(mark) ? [[x, y]] : [])),
    );
  }
}
