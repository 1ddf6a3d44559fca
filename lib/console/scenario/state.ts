/** All that a player can see of a game, in plain data. */
import { hasWon } from "../../../src/engine/course.ts";
import { type Game, Phase, type Spin } from "../../../src/engine/game.ts";
import { peekAhead } from "../../../src/engine/peek.ts";
import { fallingPiece } from "../../../src/engine/piece.ts";
import { cellsOfPiece, garbageOf, type Outcome } from "./outcome.ts";
import { rowsOf } from "./position.ts";

export const SPIN_NAMES = ["none", "mini", "full"] as const;
export type SpinName = (typeof SPIN_NAMES)[Spin];

export interface State extends Pick<Outcome, "sent" | "waiting"> {
  /** `turn` counts quarter turns to the right, from 0 to 3. There is no piece once the game is over. */
  piece: { name: string; turn: number; cells: number[][] } | null;
  queue: string[];
  hold: string | null;
  holdSpent: boolean;
  /** From the top: `.` is a gap, `#` garbage, and a letter the piece that left the cell. */
  rows: string[];
  clockMs: number;
  /** How many pieces in a row have cleared something. */
  combo: number;
  /** Whether a four-row or T-spin clear would now be back to back. */
  backToBack: boolean;
  /** This is null outside a race. */
  rowsLeft: number | null;
  score: number;
  lines: number;
  level: number;
  over: boolean;
  won: boolean;
}

function queueOf(game: Game, length: number): string[] {
  const { PIECE_NAMES } = game.tables;
  if (length < 2) return length ? [PIECE_NAMES[game.nextPiece]] : [];
  const later = new Uint8Array(length - 1);
  peekAhead(game, later);
  return [game.nextPiece, ...later].map((piece) => PIECE_NAMES[piece]);
}

export function stateOf(game: Game, queueLength: number): State {
  const { PIECE_NAMES, PIECE_SIZE } = game.tables;
  const over = game.phase === Phase.Over;
  const name = PIECE_NAMES[fallingPiece(game)];
  const turn = (game.orientation / PIECE_SIZE) % 4;
  return {
    piece: over ? null : { name, turn, cells: cellsOfPiece(game) },
    queue: over ? [] : queueOf(game, queueLength),
    hold: game.heldPiece ? PIECE_NAMES[game.heldPiece] : null,
    holdSpent: !!game.hasHeld,
    rows: rowsOf(game),
    clockMs: game.clockMs,
    combo: game.combo,
    backToBack: !!game.wasDifficult,
    rowsLeft: game.mode.isRace ? Math.max(game.rowsLeft, 0) : null,
    score: game.score,
    lines: game.lines,
    level: game.level,
    over,
    won: over && hasWon(game),
    ...garbageOf(game),
  };
}
