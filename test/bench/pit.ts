/** Reads a game off the LEDs, as a player does. */
import { cellAt } from "../../src/engine/pit.ts";
import type { Console } from "../support/console.ts";

export interface Pit {
  /** The locked cells, from the top, as `#` and `.`. */
  rows: string[];
  /** The falling piece's cells as [x, y]. */
  piece: number[][];
}

/** The piece is what is lit above the first dark row beneath it, so it must be clear of the stack. */
export function readPit(console: Console): Pit | undefined {
  const { tables, marks } = console;
  const isLit = (x: number, y: number): boolean => {
    const led = tables.LED_OF_CELL[cellAt(tables, x, y)];
    return /[A-Z]/.test(marks.get(console.entryAt(led)) ?? "");
  };
  const lit = Array.from({ length: tables.PIT_HEIGHT }, (_, y) =>
    Array.from({ length: tables.PIT_WIDTH }, (_, x) => (isLit(x, y) ? "#" : ".")).join(""),
  );
  const top = lit.findIndex((row) => row.includes("#"));
  const gap = lit.findIndex((row, y) => y > top && !row.includes("#"));
  if (top < 0 || gap < 0) return undefined;
  return {
    rows: lit.map((row, y) => (y < gap ? row.replaceAll("#", ".") : row)),
    piece: lit
      .slice(0, gap)
      .flatMap((row, y) => [...row].flatMap((mark, x) => (mark === "#" ? [[x, y]] : []))),
  };
}

export function leftOf({ piece }: Pit): number {
  return Math.min(...piece.map(([x]) => x));
}

export function rowsClearedByDrop({ rows, piece }: Pit): number {
  let drop = 0;
  while (piece.every(([x, y]) => rows[y + drop + 1]?.[x] === ".")) drop++;
  const isFilled = (x: number, y: number): boolean =>
    rows[y][x] === "#" || piece.some((cell) => cell[0] === x && cell[1] + drop === y);
  return rows.filter((row, y) => [...row].every((_, x) => isFilled(x, y))).length;
}
