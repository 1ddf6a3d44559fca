import { COSTS } from "../../../src/engine/bot/levels.ts";
import type { Ruleset } from "../../../src/engine/game.ts";
import { classic } from "../../../src/engine/rules/classic.ts";
import { RULESETS } from "../../../src/engine/rules/index.ts";
import { COMMON_KICKS, I_KICKS } from "../../../src/engine/rules/modern/kicks.ts";
import type { EngineTables } from "../../../src/engine/tables.ts";
import type { GameOptions } from "../config/game.ts";
import { COLOURS, ColourNumbers, type OwnColours } from "../pieces/colours.ts";
import { allPieces, classicPieces, flippedTurn, type Piece } from "../pieces/pieces.ts";
import type { Cell } from "../pieces/polyomino.ts";
import { boundsOf, padded } from "../pieces/polyomino.ts";
import { fewestPresses } from "./finesse.ts";

/** A column's bitmask holds this many rows above the floor. */
const MASKED_ROWS = 31;
/** A piece resting on cells locked above the pit can be kicked into row −8. */
const FEWEST_HIDDEN_ROWS = 9;
/** How much of the pit a dig fills, where the config has no starting rows of its own. */
const DIG_SHARE = 0.4;
const MOST_CHEESE_ROWS = 9;

const KICKS = [COMMON_KICKS, I_KICKS]
  .flatMap((table) => Object.values(table))
  .map((kicks) => `0,0 ${kicks}`.split(" ").map((kick) => kick.split(",").map(Number) as Cell));
const KICK_STARTS = Int32Array.from(
  { length: KICKS.length + 1 },
  (_, turn) => KICKS.slice(0, turn).flat().length,
);

const BIT_NUMBERS = new Int32Array(37);
for (let bit = 0; bit < 32; bit++) BIT_NUMBERS[((1 << bit) >>> 1) % 37] = bit;

/** Each time is rounded up, so that no row ever falls early. */
function gravityTables(rulesets: Ruleset[]): Int32Array[] {
  const tables: Int32Array[] = [];
  for (const { id, topLevel, rowMsAt } of rulesets) {
    tables[id] = Int32Array.from({ length: topLevel }, (_, i) =>
      Math.ceil(rowMsAt(i + 1) * 64 - 1e-6),
    );
  }
  return tables;
}

export function engineTables(
  game: GameOptions,
  features = { modern: true, modes: true, figures: true, versus: true },
  ownColours: OwnColours = {},
): EngineTables {
  const ofClassic = classicPieces(game);
  const pieces = allPieces(game, features.modern);
  const colours = new ColourNumbers(pieces, ownColours);
  const stride = game.width + 1;
  const hiddenRows = Math.max(FEWEST_HIDDEN_ROWS, MASKED_ROWS - game.height);
  const pieceSize = Math.max(...pieces.map(({ turns }) => turns[0].length));
  const offsetOf = ([x, y]: Cell): number => y * stride + x;
  const cellOf = (place: Cell): number => hiddenRows * stride + 1 + offsetOf(place);
  const mirrorImages = (piece: Piece): number[] =>
    piece.turns.map((_, turn) => (flippedTurn(ofClassic, piece, turn) ?? 0) * pieceSize);

  const tables: EngineTables = {
    PIT_WIDTH: game.width,
    PIT_HEIGHT: game.height,
    HIDDEN_ROWS: hiddenRows,
    STRIDE: stride,
    TOP_CELL: hiddenRows * stride,
    FLOOR_CELL: (hiddenRows + game.height) * stride,
    UNMASKED_ROWS: hiddenRows + game.height - MASKED_ROWS,
    BIT_NUMBERS,
    WALL_COLOUR: colours.dim(COLOURS.white),
    RUBBLE_COLOUR: colours.lit(COLOURS.white),
    START_ROWS: game.startRows,
    DIG_ROWS: game.startRows || Math.floor(game.height * DIG_SHARE),
    CHEESE_ROWS: Math.min(MOST_CHEESE_ROWS, (game.height >> 1) - 1),
    PIECE_SIZE: pieceSize,
    CELL_OFFSETS: Int32Array.from(
      pieces.flatMap(({ turns }) => turns.flatMap((cells) => padded(cells, pieceSize))),
      offsetOf,
    ),
    PIECE_NAMES: pieces.map(({ name }) => name).join(""),
    PIECE_COLOURS: Int32Array.from(pieces, ({ colour }) => colours.ofPiece(colour)),
    SPAWN_CELLS: Int32Array.from(pieces, ({ spawn }) => cellOf(spawn)),
    ENTRY_CELLS: Int32Array.from(pieces, ({ spawn, turns }) =>
      cellOf([spawn[0], -boundsOf(turns[0]).top]),
    ),
    GRAVITY: gravityTables(features.modern ? RULESETS : [classic]),
    CLASSIC_PIECE_COUNT: ofClassic.filter(({ isDealt }) => isDealt).length,
    HAS_FLIP: game.flip,
    MIRROR_IMAGES: Int32Array.from(game.flip ? ofClassic.flatMap(mirrorImages) : []),
    FIRST_MODERN_PIECE: ofClassic.length,
    MODERN_I_PIECE: pieces.findLastIndex(({ name }) => name === "I"),
    MODERN_T_PIECE: pieces.findLastIndex(({ name }) => name === "T"),
    KICKS: Int32Array.from(KICKS.flat(), offsetOf),
    KICK_STARTS,
    FEWEST_PRESSES: [],
    CAN_JUDGE_PITS: true,
    BOT_COSTS: Int32Array.from(COSTS),
    HAS_MODERN: features.modern,
    HAS_MODES: features.modes,
    HAS_FIGURES: features.figures,
    HAS_VERSUS: features.versus,
  };
  return features.figures ? { ...tables, FEWEST_PRESSES: fewestPresses(tables) } : tables;
}
