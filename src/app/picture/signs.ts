/**
 * The meter of a race or a time limit, and the warning of a high stack. Both lie behind the pit.
 * @native
 */
import { isVersus } from "../../engine/course.ts";
import { reachesAbove } from "../../engine/pit.ts";
import type { AppTables } from "../base/tables.ts";
import type { Canvas } from "./canvas.ts";
import { ledIn, type Playfield } from "./playfield.ts";

export interface Signs {
  /** This is for a playfield that has been wiped. */
  drawAll(playfield: Playfield): void;
  drawMeter(playfield: Playfield): void;
}

export function createSigns(tables: AppTables, canvas: Canvas): Signs {
  const { DANGER_CELL, DANGER_LEDS, METER_LEDS } = tables;

  function drawMeter(playfield: Playfield): void {
    const { game } = playfield;
    const { isRace, raceRows, timeLimitMs } = game.mode;
    const whole = timeLimitMs || raceRows || (isRace ? tables.DIG_ROWS : 0);
    const left = timeLimitMs ? game.endsAtMs - game.clockMs : game.rowsLeft;
    for (let i = whole ? METER_LEDS.length : 0; i--; ) {
      const isLeft = i * whole < left * METER_LEDS.length;
      const colour = isLeft ? tables.METER_COLOUR : tables.SPENT_METER_COLOUR;
      const led = ledIn(playfield, METER_LEDS[i]);
      canvas.paintBeneath(led, colour);
    }
  }

  function drawWarning(playfield: Playfield): void {
    playfield.isWarning = reachesAbove(playfield.game, DANGER_CELL);
    // In versus, red at the edge means garbage.
    for (let i = playfield.isWarning && !isVersus(playfield.game) ? DANGER_LEDS.length : 0; i--; ) {
      const led = ledIn(playfield, DANGER_LEDS[i]);
      canvas.paintBeneath(led, tables.DANGER_COLOUR);
    }
  }

  function drawAll(playfield: Playfield): void {
    if (tables.HAS_EFFECTS) drawWarning(playfield);
    if (tables.HAS_MODES) drawMeter(playfield);
  }

  return { drawAll, drawMeter };
}
