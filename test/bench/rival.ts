/** Measures any Tetris that has the default pins, knowing nothing of how it works. */
import { parseConfig } from "../../lib/config/schema.ts";
import { type Callback, measure } from "./measure.ts";

/** A press that has changed nothing by then was not answered. */
const PATIENCE_MS = 40;
const PRESSES = [
  ["L", "move"],
  ["R", "move"],
  ["C", "turn"],
  ["X", "drop"],
];
const PIECES = 4;

export interface Answer {
  steps: number;
  /** Idle time, spent waiting for the program's next poll. */
  waitMs: number;
}

export interface RivalResult {
  answers: Record<string, Answer[]>;
  longestSteps: number;
}

function answerTo(callbacks: Callback[], pressMs: number): Answer | undefined {
  const shown = callbacks.findLast(
    ({ atMs, ledsWritten }) => atMs < pressMs && ledsWritten,
  )?.picture;
  let steps = 0;
  for (const callback of callbacks.filter(({ atMs }) => atMs >= pressMs)) {
    const waitMs = callback.atMs - pressMs;
    if (waitMs > PATIENCE_MS) break;
    if (callback.ledsWritten && callback.picture !== shown) {
      return { steps: steps + callback.stepsToWrite, waitMs };
    }
    steps += callback.steps;
  }
  return undefined;
}

export function measureRival(program: Uint8Array): RivalResult {
  const [startMs, heldMs, periodMs] = [3000, 50, 157];
  const presses = Array.from({ length: PIECES }, () => PRESSES).flat();
  const taps = presses.map(([mark]) => `${mark}${heldMs}${mark.toLowerCase()}`);
  // The last wait lets a piece fall all the way and lock, in a game that has no drop.
  const moves = `100S50s${startMs - 150}${taps.join(`${periodMs - heldMs}`)}20000`;
  const setUp = "var SPI1 = rig.spi, SPI2 = rig.spi;";
  const callbacks = measure({ program, config: parseConfig({}), seed: 1, moves, setUp }).slice(1);

  const answers: Record<string, Answer[]> = {};
  for (const action of new Set(presses.map(([, name]) => name))) {
    const tries = presses.flatMap(([, name], index) =>
      name === action ? [answerTo(callbacks, startMs + index * periodMs)] : [],
    );
    const answered = tries.filter((answer) => answer !== undefined);
    // Now and then gravity moves the piece just after a button that does nothing.
    answers[action] = answered.length * 2 > tries.length ? answered : [];
  }
  const inPlay = callbacks.filter(({ atMs }) => atMs >= startMs);
  return { answers, longestSteps: Math.max(...inPlay.map(({ steps }) => steps)) };
}
