import { BUTTON_NAMES } from "../../hal/button.ts";
import { bakeConstants } from "../../lib/tables/index.ts";
import { playMoves } from "../recorded/moves.ts";

/** The tetrominoes' letters and white, in the order of the palette. */
const INK_MARKS = "IJLOSTZW";

const baked = new Map();

function constantsFor(config) {
  const key = JSON.stringify(config);
  if (!baked.has(key)) baked.set(key, bakeConstants(config));
  return baked.get(key);
}

/** A console as a player has it: buttons to press, and a matrix to look at. */
export abstract class Console {
  /** By frame entry: its mark in `picture`. */
  marks = new Map<number, string>();

  constants;

  constructor(public config) {
    this.constants = constantsFor(config);
    const { PALETTE, DIM_INKS } = this.constants;
    for (let ink = 0; ink <= 2 * DIM_INKS; ink++) {
      const mark = INK_MARKS[(ink - 1) % DIM_INKS] ?? "X";
      this.marks.set(PALETTE[ink], ink === 0 ? "." : ink > DIM_INKS ? mark : mark.toLowerCase());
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

  /** Each tap takes 30 ms. */
  tap(...buttons) {
    for (const button of buttons) this.press(button).wait(15).release(button).wait(15);
    return this;
  }

  menuLabels(): string[] {
    return this.constants.MENU_ITEMS.map((item) => item.split(",")[1]);
  }

  /** From the title: opens the menu at an item. */
  openMenuAt(label: string) {
    const labels = this.menuLabels();
    if (!labels.includes(label)) throw new Error(`The menu has no ${label}`);
    return this.tap("left", ...Array(labels.indexOf(label)).fill("drop"));
  }

  /** From the title and back to it: presses right this often on each item. */
  change(presses: Record<string, number>) {
    for (const [label, count] of Object.entries(presses)) {
      this.openMenuAt(label).tap(...Array(count).fill("right"), "start");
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
    const { MATRIX_WIDTH, MATRIX_HEIGHT, LED_OF_PIXEL } = this.constants;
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
