import { ledAt, type Size } from "../../hal/led-map.ts";
import { isMonochrome } from "../../hal/leds/entries.ts";
import type { PictureTables } from "../../src/app/base/tables.ts";
import { BRIGHTNESS, COLOURS as COLOUR_SET } from "../../src/app/settings/list.ts";
import { cellAt } from "../../src/engine/pit.ts";
import type { EngineTables } from "../../src/engine/tables.ts";
import type { Config } from "../config/schema.ts";
import { pixelsOf, planLayout } from "../picture/layout.ts";
import { paletteOf } from "../picture/palette.ts";
import { selfTestPattern } from "../picture/self-test.ts";
import { COLOURS, ColourNumbers, coloursFor } from "../pieces/colours.ts";
import { allPieces } from "../pieces/pieces.ts";
import type { Cell } from "../pieces/polyomino.ts";
import { padded } from "./engine.ts";
import { packFont } from "./font.ts";
import { titlePicture } from "./title.ts";

/** Two diagonals in the middle of the matrix. */
function cross({ width, height }: Size): Cell[] {
  const size = Math.min(width, height, 8);
  const [left, top] = [(width - size) >> 1, (height - size) >> 1];
  return pixelsOf({ width: size, height: size })
    .filter(([x, y]) => x === y || x + y === size - 1)
    .map(([x, y]) => [left + x, top + y]);
}

export function pictureTables(config: Config, engine: EngineTables): PictureTables {
  const { matrix, game } = config;
  const pieces = allPieces(game, config.features.modern);
  const colours = new ColourNumbers(pieces.map(({ colour }) => colour));
  const layout = planLayout(matrix, game, pieces);
  const ledCount = matrix.width * matrix.height;
  const ledOf = ([x, y]: Cell): number => ledAt(matrix, x, y);

  const ledOfCell = new Int32Array(engine.FLOOR_CELL).fill(ledCount);
  // Counting from TOP_CELL, which is a wall, keeps the usual pit's numbers within a byte.
  const alwaysEmptyCell = engine.FLOOR_CELL + 2 * engine.STRIDE;
  const cellOfLed = new Int32Array(ledCount).fill(alwaysEmptyCell - engine.TOP_CELL);
  for (const [x, y] of pixelsOf(game)) {
    const led = ledOf([layout.pit[0] + x, layout.pit[1] + y]);
    ledOfCell[cellAt(engine, x, y)] = led;
    cellOfLed[led] = cellAt(engine, x, y) - engine.TOP_CELL;
  }
  for (const pixel of layout.border) cellOfLed[ledOf(pixel)] = 0;

  const ledsOfPieces = (pixels?: Cell[][]): Int32Array =>
    pixels
      ? Int32Array.from(
          pixels.flatMap((cells) => padded(cells, engine.PIECE_SIZE)),
          ledOf,
        )
      : new Int32Array(pieces.length * engine.PIECE_SIZE).fill(ledCount);
  const palette = (set: string, brightness: number): number[] =>
    paletteOf(coloursFor(set, colours, matrix.gamma), { ...matrix, brightness }, layout);
  const levels = Array.from({ length: BRIGHTNESS.most }, (_, index) => index + 1);
  const sets = COLOUR_SET.choices.toSorted((a, b) => a.id - b.id);

  return {
    LED_COUNT: ledCount,
    MATRIX_WIDTH: matrix.width,
    MATRIX_HEIGHT: matrix.height,
    LED_OF_PIXEL: Int32Array.from(pixelsOf(matrix), ledOf),
    LED_OF_CELL: ledOfCell,
    CELL_OF_LED: cellOfLed,
    FIRST_PALETTE: Int32Array.from(palette(config.picture.colours, matrix.brightness)),
    PALETTES: Int32Array.from(
      sets.flatMap(({ name }) => levels.flatMap((level) => palette(name, level))),
    ),
    DIM_COLOURS: colours.colours.length,
    CAN_DIM: !isMonochrome(matrix),
    WHITE: colours.lit(COLOURS.white),
    ACCENT: colours.lit(COLOURS.orange),
    SHOWS_NEXT_PIECE: game.preview && layout.previews !== undefined,
    PREVIEW_LEDS: ledsOfPieces(layout.previews),
    HOLD_LEDS: ledsOfPieces(layout.holds),
    TITLE_PICTURE: Int32Array.from(
      titlePicture(matrix).flatMap(({ pixel, colour }) => [ledOf(pixel), colours.lit(colour)]),
    ),
    FAULT_PICTURE: Int32Array.from(
      cross(matrix).flatMap((pixel) => [ledOf(pixel), colours.lit(COLOURS.red)]),
    ),
    SELF_TEST_PATTERN: Int32Array.from(selfTestPattern(matrix, layout)),
    FONT: Int32Array.from(packFont()),
    SPACED_LINES: layout.spacedLines,
    PACKED_LINES: layout.packedLines,
  };
}
