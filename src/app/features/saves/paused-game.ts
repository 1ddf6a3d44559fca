/** Keeps a paused game through power-off. */

import type { Hal } from "../../../../hal/hal.ts";
import { isVersus, MOST_SCORE, updateLevel } from "../../../engine/course.ts";
import { makeDueAfter, postpone } from "../../../engine/due.ts";
import { type Game, Phase } from "../../../engine/game.ts";
import { min } from "../../../engine/maths.ts";
import { modeOf } from "../../../engine/modes.ts";
import { findLanding, placePiece } from "../../../engine/piece.ts";
import { emptyPit, fillCell } from "../../../engine/pit.ts";
import { rulesetOf } from "../../../engine/rules/index.ts";
import { pieceInBag, putInBag } from "../../../engine/rules/modern/bag.ts";
import { startGame } from "../../../engine/start.ts";
import {
  arrangeModernState,
  arrangePausedGame,
  type ModernState,
  NO_RACE_ROWS,
  type PausedGame,
  ROWS_KEPT_ABOVE_PIT,
  readFields,
  UNCOUNTED,
} from "../../../formats/paused-game.ts";
import { PAUSED_GAME_PREFIX, recordJson, valueInJson } from "../../../formats/records.ts";
import type { Match } from "../../base/match.ts";
import type { AppTables } from "../../base/tables.ts";
import type { Draft } from "./draft.ts";
import { createMatchKeeper } from "./paused-match.ts";

export interface PausedGameKeeper {
  draft(): void;
  /** Takes up the saved game, and returns whether there was one that this build can play. */
  restore(): boolean;
  forget(): void;
}

export function createPausedGameKeeper(
  hal: Hal,
  tables: AppTables,
  game: Game,
  match: Match,
  draft: Draft,
): PausedGameKeeper {
  const matchKeeper = createMatchKeeper(game, match);
  const { FINGERPRINT, FLOOR_CELL, PIECE_SIZE, STRIDE, TOP_CELL } = tables;
  const record = PAUSED_GAME_PREFIX + FINGERPRINT;
  const firstKeptCell = TOP_CELL - ROWS_KEPT_ABOVE_PIT * STRIDE;

  function describeModernState(): ModernState {
    const piecesInBag: number[] = [];
    for (let i = 0; i < game.bagSize; i++) piecesInBag.push(pieceInBag(game, i));
    return {
      heldPiece: game.heldPiece,
      hasHeld: game.hasHeld,
      piecesInBag,
      combo: game.combo,
      wasDifficult: game.wasDifficult,
      turnedAt: game.turnedAt,
      tookLastKick: game.tookLastKick,
      belowLowestRow: game.belowLowestRow,
      restarts: game.restarts,
    };
  }

  /** Cells are stored in the usual colours, so that a paused game outlasts a change of the maker's own. */
  function storedCells(): Uint8Array {
    const cells = game.pit.subarray(firstKeptCell, FLOOR_CELL);
    if (!tables.HAS_OWN_COLOURS) return cells;
    const stored = new Uint8Array(cells.length);
    hal.lookUpAll(cells, stored, tables.STORED_COLOURS);
    return stored;
  }

  function describeGame(): PausedGame {
    return {
      rulesId: game.rules.id,
      modeId: game.mode.id,
      rowsLeft: game.mode.isRace ? game.rowsLeft : NO_RACE_ROWS,
      randomState: game.randomState,
      pieceAndTurns: game.orientation / PIECE_SIZE,
      centre: game.centre,
      startLevel: game.startLevel,
      score: game.score,
      lines: game.lines,
      nextPiece: game.nextPiece,
      clockMs: game.clockMs,
      dueIn64ths: (game.dueMs - game.clockMs) * 64 - game.dueExcess,
      cells: hal.toBase64(storedCells()),
      modernState: game.rules.hasModernState ? arrangeModernState(describeModernState()) : 0,
      pieces: tables.HAS_FIGURES ? game.pieces : UNCOUNTED,
      presses: game.presses,
      faults: game.faults,
      pressesOnPiece: game.pressesOnPiece,
      pressedActions: game.pressedActions,
      match: isVersus(game) ? matchKeeper.describe() : 0,
    };
  }

  function draftGame(): void {
    draft.set(record, recordJson(arrangePausedGame(describeGame())));
  }

  /** @native */
  function fallAfter(dueIn64ths: number): void {
    makeDueAfter(game, 0);
    postpone(game, dueIn64ths);
    game.phase = Phase.Falling;
    updateLevel(game);
  }

  /** The build cannot see into parsed JSON, so `| 0` shows it that each field is a number. */
  function restoreCommonState(saved: PausedGame): void {
    emptyPit(game);
    hal.fromBase64(saved.cells).forEach((colour, index) => {
      const cell = firstKeptCell + index;
      const shown = tables.HAS_OWN_COLOURS ? tables.SHOWN_COLOURS[colour] : colour;
      if (shown) fillCell(game, cell, shown);
    });
    placePiece(game, saved.pieceAndTurns * PIECE_SIZE, saved.centre | 0);
    game.rowsLeft = saved.rowsLeft | 0;
    game.randomState = saved.randomState | 0;
    game.score = min(saved.score, MOST_SCORE);
    game.lines = saved.lines | 0;
    if (tables.HAS_FIGURES) {
      game.pieces = saved.pieces === undefined ? UNCOUNTED : saved.pieces;
      game.presses = saved.presses || 0;
      game.faults = saved.faults || 0;
      game.pressesOnPiece = saved.pressesOnPiece || 0;
      game.pressedActions = saved.pressedActions || 0;
    }
    game.nextPiece = saved.nextPiece | 0;
    game.clockMs = saved.clockMs | 0;
    fallAfter(saved.dueIn64ths | 0);
  }

  function restoreModernState(stored: unknown[]): void {
    const saved = readFields(describeModernState(), arrangeModernState, stored);
    game.heldPiece = saved.heldPiece | 0;
    game.hasHeld = saved.hasHeld | 0;
    game.bagSize = saved.piecesInBag.length | 0;
    for (let i = 0; i < game.bagSize; i++) putInBag(game, i, saved.piecesInBag[i]);
    game.combo = saved.combo | 0;
    game.wasDifficult = saved.wasDifficult | 0;
    game.turnedAt = saved.turnedAt | 0;
    game.tookLastKick = saved.tookLastKick | 0;
    game.belowLowestRow = saved.belowLowestRow | 0;
    game.restarts = saved.restarts | 0;
    findLanding(game);
    game.isLanded = game.landing === game.centre;
  }

  function restore(): boolean {
    const stored = valueInJson<unknown[]>(hal.readRecord(record));
    if (!stored) return false;
    const saved = readFields(describeGame(), arrangePausedGame, stored);
    const rules = rulesetOf(tables, saved.rulesId);
    const mode = modeOf(tables, saved.modeId);
    if (!rules || !mode) return false;

    startGame(game, rules, mode, 0, saved.startLevel | 0, 0);
    restoreCommonState(saved);
    if (rules.hasModernState && saved.modernState) restoreModernState(saved.modernState);
    if (tables.HAS_VERSUS && saved.match) matchKeeper.restore(saved.match);
    return true;
  }

  return {
    draft: draftGame,
    restore,
    forget: () => hal.writeRecord(record, ""),
  };
}
