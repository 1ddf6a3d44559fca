/** The values of src/app/constants.ts. */
import { isMonochrome } from "../../hal/colour.ts";
import { ledAt, type Size } from "../../hal/led-map.ts";
import type * as AppConstants from "../../src/app/constants.ts";
import type { Config } from "../config/schema.ts";
import { COLOURS, coloursFor } from "./colours.ts";
import { type BakedEngine, padded } from "./engine.ts";
import { bakeFont } from "./font.ts";
import { pixelsOf, planLayout } from "./layout.ts";
import { bakePalette } from "./palette.ts";
import type { Cell } from "./polyomino.ts";
import { bakeSelfTest } from "./self-test.ts";
import { titlePicture } from "./title.ts";

/** Two cells of the engine's topmost hidden row, which no piece reaches. */
const A_WALL_CELL = 0;
const AN_EMPTY_CELL = 1;

/** Two diagonals in the middle of the matrix. */
function cross({ width, height }: Size): Cell[] {
  const size = Math.min(width, height, 8);
  const [left, top] = [(width - size) >> 1, (height - size) >> 1];
  return pixelsOf({ width: size, height: size })
    .filter(([x, y]) => x === y || x + y === size - 1)
    .map(([x, y]) => [left + x, top + y]);
}

export function bakePicture(config: Config, engine: BakedEngine): typeof AppConstants {
  const { matrix, game } = config;
  const { inkSet, cellAt } = engine;
  const layout = planLayout(matrix, game, engine.pieces);
  const ledCount = matrix.width * matrix.height;
  const ledOf = ([x, y]: Cell): number => ledAt(matrix, x, y);

  const ledOfCell = new Int32Array(cellAt([-1, game.height])).fill(ledCount);
  const cellOfLed = new Int32Array(ledCount).fill(AN_EMPTY_CELL);
  for (const [x, y] of pixelsOf(game)) {
    const led = ledOf([layout.pit[0] + x, layout.pit[1] + y]);
    ledOfCell[cellAt([x, y])] = led;
    cellOfLed[led] = cellAt([x, y]);
  }
  for (const pixel of layout.border) cellOfLed[ledOf(pixel)] = A_WALL_CELL;

  const { SHAPE_SIZE } = engine.constants;
  const ledsOfShapes = (shapes?: Cell[][]): Int32Array =>
    shapes
      ? Int32Array.from(
          shapes.flatMap((cells) => padded(cells, SHAPE_SIZE)),
          ledOf,
        )
      : new Int32Array(engine.pieces.length * SHAPE_SIZE).fill(ledCount);
  return {
    MATRIX_WIDTH: matrix.width,
    MATRIX_HEIGHT: matrix.height,
    LED_OF_PIXEL: Int32Array.from(pixelsOf(matrix), ledOf),
    LED_OF_CELL: ledOfCell,
    CELL_OF_LED: cellOfLed,
    PALETTE: Int32Array.from(
      bakePalette(coloursFor(config.picture.colours, inkSet, matrix.gamma), matrix, layout),
    ),
    DIM_INKS: inkSet.colours.length,
    HAS_DIM_INKS: !isMonochrome(matrix),
    WHITE_INK: inkSet.lit(COLOURS.white),
    ACCENT_INK: inkSet.lit(COLOURS.orange),
    HAS_PREVIEW: game.preview && layout.previews !== undefined,
    PREVIEW_LEDS: ledsOfShapes(layout.previews),
    HOLD_LEDS: ledsOfShapes(layout.holds),
    TITLE_PICTURE: Int32Array.from(
      titlePicture(matrix).flatMap(({ pixel, colour }) => [ledOf(pixel), inkSet.lit(colour)]),
    ),
    FAULT_PICTURE: Int32Array.from(
      cross(matrix).flatMap((pixel) => [ledOf(pixel), inkSet.lit(COLOURS.red)]),
    ),
    SELF_TEST_PATTERN: Int32Array.from(bakeSelfTest(matrix, layout)),
    FONT: Int32Array.from(bakeFont()),
    SPACED_LINES: layout.spacedLines,
    PACKED_LINES: layout.packedLines,
  };
}
