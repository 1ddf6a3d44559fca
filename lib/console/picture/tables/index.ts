import { ledAt, type Size } from "../../../../hal/led-map.ts";
import { isMonochrome } from "../../../../hal/leds/entries.ts";
import type { PictureTables } from "../../../../src/app/base/tables.ts";
import { Hue } from "../../../../src/app/picture/canvas.ts";
import { GLYPH_HEIGHT } from "../../../../src/app/picture/font.ts";
import { ICON_SIZE } from "../../../../src/app/picture/icons.ts";
import { BRIGHTNESS, COLOURS as COLOUR_SET } from "../../../../src/app/settings/list.ts";
import { cellAt } from "../../../../src/engine/pit.ts";
import type { EngineTables } from "../../../../src/engine/tables.ts";
import { layoutOf } from "../../config/fit.ts";
import type { Config } from "../../config/schema.ts";
import { ColourNumbers } from "../../pieces/colours.ts";
import { allPieces } from "../../pieces/pieces.ts";
import { type Cell, padded } from "../../pieces/polyomino.ts";
import { coloursFor } from "../colour-sets.ts";
import { type Layout, pixelsOf } from "../layout.ts";
import { type Load, leastMilliamps, paletteOf } from "../palette.ts";
import { selfTestPattern } from "../self-test.ts";
import { titleInFont } from "../title-name.ts";
import { titlePile } from "../title-pile.ts";
import { spriteTables } from "./sprites.ts";
import { versusTables } from "./versus.ts";

/** Two diagonals in the middle of the matrix. */
function cross({ width, height }: Size): Cell[] {
  const size = Math.min(width, height, 8);
  const [left, top] = [(width - size) >> 1, (height - size) >> 1];
  return pixelsOf({ width: size, height: size })
    .filter(([x, y]) => x === y || x + y === size - 1)
    .map(([x, y]) => [left + x, top + y]);
}

/** An icon, a value and a caption, with a gap between each and the next. */
const CARD_HEIGHT = 20;
const CARD_WITHOUT_CAPTION = 14;
const MOST_PILE_ROWS = 6;
/** The title's pieces fall at least this far, or else it has none. */
const SHORTEST_FALL = 3;

const pixelIn = ({ height }: Size, [x, y]: Cell): number => x * height + y;

function previewTables(matrix: Config["matrix"], layout: Layout, pieceSize: number) {
  const { next, dots, held, shapes, box, areInPit, pit } = layout;
  const pixelOf = (pixel: Cell): number => pixelIn(matrix, pixel);
  const offsets = shapes.flatMap((cells) => padded(cells, pieceSize));
  const ledsInBox = ([right, top]: Cell) =>
    offsets.map(([x, y]) => ledAt(matrix, right + x, top + y));
  return {
    NEXT_COUNT: next.length + dots.length,
    NEXT_BOX_COUNT: next.length,
    NEXT_PIXELS: Int32Array.from([...next, ...dots], pixelOf),
    HOLD_PIXEL: held ? pixelOf(held) : 0,
    SHOWS_HELD_PIECE: !!held,
    HAS_PREVIEWS_IN_PIT: areInPit,
    LAST_NEXT_PIXEL: pixelOf([(held ? held[0] + 1 : pit[0] - 1) + box.width, pit[1]]),
    BOX_HEIGHT: box.height,
    PREVIEW_OFFSETS: Int32Array.from(offsets, pixelOf),
    NEXT_LEDS: Int32Array.from(next.slice(0, 1).flatMap(ledsInBox)),
  };
}

function cardTables(matrix: Size, colours: ColourNumbers) {
  const height = matrix.height < CARD_HEIGHT ? CARD_WITHOUT_CAPTION : CARD_HEIGHT;
  const top = Math.max((matrix.height - height) >> 1, 0);
  const rowsBelowIcon = matrix.height - top - ICON_SIZE - 1;
  const pileRows = Math.min(MOST_PILE_ROWS, rowsBelowIcon - SHORTEST_FALL);
  return {
    CARD_TOP: top,
    TITLE_PILE: Int32Array.from(
      titlePile(matrix, pileRows).flatMap(({ colour, pixels }) => [
        colours.ofPiece(colour),
        ...pixels.map((pixel) => pixelIn(matrix, pixel)),
      ]),
    ),
    TITLE_FALL: rowsBelowIcon - pileRows,
  };
}

/** Without a maker's own colours there are fewer dim ones, and so each lit one has a lower number. */
function storedColourTables({ colours, replacements }: ColourNumbers) {
  const [count, usualCount] = [colours.length, colours.length - replacements.size];
  const stored = Int32Array.from({ length: 2 * count + 1 }, (_, colour) =>
    colour > count ? colour - replacements.size : colour,
  );
  const shown = Int32Array.from({ length: 2 * usualCount + 1 }, (_, colour) =>
    colour > usualCount ? colour + replacements.size : colour,
  );
  for (const [usual, own] of replacements) {
    stored[own + count] = usual + usualCount;
    shown[usual + usualCount] = own + count;
  }
  return { HAS_OWN_COLOURS: replacements.size > 0, STORED_COLOURS: stored, SHOWN_COLOURS: shown };
}

/** The current has to do for the fullest card, and for all the pits when they are full together. */
function loadOf(whole: Layout, playfield: Layout, playfieldCount: number): Load {
  const [{ lit, dim }] = playfield.fullestScreens;
  return {
    fullestScreens: [
      ...whole.fullestScreens,
      { lit: lit * playfieldCount, dim: dim * playfieldCount },
    ],
  };
}

/**
 * Versus shows both pits where each half of the matrix holds one. Every mode is then laid out for a
 * half, so unless the config's own mode is versus, that must cost no preview and need no more speed.
 */
function playfieldCountOf(config: Config): number {
  const { matrix, game, features } = config;
  const width = matrix.width >> 1;
  if (!features.versus || width < game.width) return 1;
  const [whole, half] = [layoutOf(config), layoutOf({ ...config, matrix: { ...matrix, width } })];
  const isAsGood =
    features.native && half.next.length >= whole.next.length && half.areInPit === whole.areInPit;
  const isLit = leastMilliamps(matrix, loadOf(whole, half, 2)) <= matrix.limitMilliamps;
  return isLit && (isAsGood || game.mode === "versus") ? 2 : 1;
}

export function pictureTables(config: Config, engine: EngineTables): PictureTables {
  const { matrix, game } = config;
  const playfieldCount = playfieldCountOf(config);
  const pieces = allPieces(game, config.features.modern);
  const colours = new ColourNumbers(pieces, config.picture.pieceColours);
  const playfieldWidth = Math.floor(matrix.width / playfieldCount);
  const layout = layoutOf({ ...config, matrix: { ...matrix, width: playfieldWidth } });
  const load = playfieldCount > 1 ? loadOf(layoutOf(config), layout, playfieldCount) : layout;
  const ledCount = matrix.width * matrix.height;
  const ledOf = ([x, y]: Cell): number => ledAt(matrix, x, y);

  const pixelOfLed = new Int32Array(ledCount);
  for (const pixel of pixelsOf(matrix)) pixelOfLed[ledOf(pixel)] = pixelIn(matrix, pixel);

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

  const canDim = !isMonochrome(matrix);
  const hasWalls = layout.border.length > 0;
  const palette = (set: string, brightness: number): number[] =>
    paletteOf(coloursFor(set, colours, matrix.gamma), { ...matrix, brightness }, load);
  const levels = Array.from({ length: BRIGHTNESS.most }, (_, index) => index + 1);
  const sets = COLOUR_SET.choices.toSorted((a, b) => a.id - b.id);

  return {
    LED_COUNT: ledCount,
    MATRIX_WIDTH: matrix.width,
    MATRIX_HEIGHT: matrix.height,
    LED_OF_PIXEL: Int32Array.from(pixelsOf(matrix), ledOf),
    PIXEL_OF_LED: pixelOfLed,
    SHARES_MATRIX: playfieldCount > 1,
    PLAYFIELD_WIDTH: playfieldWidth,
    LED_OF_CELL: ledOfCell,
    CELL_OF_LED: cellOfLed,
    FIRST_PALETTE: Int32Array.from(palette(config.picture.colours, matrix.brightness)),
    PALETTES: Int32Array.from(
      sets.flatMap(({ name }) => levels.flatMap((level) => palette(name, level))),
    ),
    DIM_COLOURS: colours.colours.length,
    CAN_DIM: canDim,
    ...previewTables(matrix, layout, engine.PIECE_SIZE),
    ...storedColourTables(colours),
    READOUT_SLOTS: layout.readout?.slots ?? 0,
    READOUT_PIXEL: pixelIn(matrix, layout.readout?.corner ?? [0, 0]),
    READOUT_LIMIT: 10 ** (layout.readout?.slots ?? 0),
    TITLE_NAME: titleInFont(config.picture.title),
    METER_LEDS: Int32Array.from(layout.meter, ledOf),
    METER_COLOUR: hasWalls ? Hue.Green : Hue.White,
    SPENT_METER_COLOUR: hasWalls && canDim ? Hue.White : 0,
    DANGER_LEDS: Int32Array.from(layout.danger, ledOf),
    DANGER_COLOUR: canDim ? Hue.Red : 0,
    DANGER_CELL: engine.TOP_CELL + layout.dangerRows * engine.STRIDE,
    ...versusTables(game, layout, canDim, ledOf),
    SHOWS_BANNERS: layout.hasBanners,
    WARNS_IN_PLAY: layout.hasBanners && canDim && config.features.effects,
    BADGE_SPAN: 2 * layout.pit[0] + game.width,
    BADGE_TOP: Math.min(layout.pit[1] + (game.height >> 2), matrix.height - GLYPH_HEIGHT),
    ...spriteTables(config, colours.colours.length, canDim),
    ...cardTables(matrix, colours),
    FAULT_LEDS: Int32Array.from(cross(matrix), ledOf),
    SELF_TEST_PATTERN: Int32Array.from(selfTestPattern(matrix, load)),
  };
}
