/**
 * How the demo rates a place for its piece: low, with no hole underneath and no narrow gap beside.
 * @native
 */
import type { Game } from "../../../engine/game.ts";
import { forEachCell } from "../../../engine/loops.ts";
import { findLanding } from "../../../engine/piece.ts";

/** Each cost is in rows of height, for one cell. These lost fewest of 400 seeded games. */
const OPEN_SIDE_COST = 2;
const NARROW_GAP_COST = 4;
const HOLE_COST = 9;

function fillLanding(trial: Game, colour: number): void {
  forEachCell(trial, (i) => {
    trial.pit[trial.landing + trial.offsets[i]] = colour;
  });
}

function costOfSide(pit: Uint8Array, beside: number, beyond: number): number {
  if (pit[beside]) return 0;
  return pit[beyond] ? NARROW_GAP_COST : OPEN_SIDE_COST;
}

function rateCell(trial: Game, cell: number): number {
  const { STRIDE } = trial.tables;
  const pit = trial.pit;
  const sides = costOfSide(pit, cell - 1, cell - 2) + costOfSide(pit, cell + 1, cell + 2);
  return ((cell / STRIDE) | 0) - sides - (pit[cell + STRIDE] ? 0 : HOLE_COST);
}

/** Rates a drop from where the piece is, in a copy of the game. Higher is better. */
export function rateDrop(trial: Game): number {
  let rating = 0;
  findLanding(trial);
  fillLanding(trial, 1);
  forEachCell(trial, (i) => {
    rating += rateCell(trial, trial.landing + trial.offsets[i]);
  });
  fillLanding(trial, 0);
  return rating;
}
