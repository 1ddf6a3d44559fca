/** Measures any Tetris that has the default pins, knowing nothing of how it works. */
import type { ButtonName } from "../../hal/button.ts";
import { seededWords } from "../board/random.ts";
import type { Kind } from "./player.ts";
import { type Timing, timePress } from "./presses.ts";
import type { WatchedPico } from "./watched-pico.ts";

const PRESSES: [Kind, ButtonName, patienceMs: number][] = [
  ["move", "left", 170],
  ["turn", "rotateRight", 170],
  ["move", "right", 170],
  ["drop", "drop", 320],
];
/** A program that polls its buttons needs a long press. */
const HELD_MS = 70;
/** The first piece has come into view by then, and a game with no drop has locked it by then. */
const [IN_VIEW_MS, LOCKED_MS] = [2500, 15_000];
const LONGEST_PAUSE_MS = 100;

export interface RivalResult {
  timings: (Timing & { kind: Kind })[];
  longestMs: number;
}

/** Each press is undone after it is timed, so that every one meets a piece that is free to move. */
export function measureRival(pico: WatchedPico, rounds: number, seed: number): RivalResult {
  const randomWord = seededWords(seed);
  const result: RivalResult = { timings: [], longestMs: 0 };
  const noteLongest = (): void => {
    for (const { ms } of pico.callbacks) result.longestMs = Math.max(result.longestMs, ms);
  };
  pico.powerOn();
  pico.tap("start").wait(IN_VIEW_MS);
  pico.callbacks = [];
  for (let round = 0; round < rounds; round++) {
    for (const [kind, button, patienceMs] of PRESSES) {
      pico.wait((LONGEST_PAUSE_MS * randomWord()) / 2 ** 32);
      pico.aside(() => {
        const timing = timePress(pico, button, { heldMs: HELD_MS, patienceMs });
        if (timing) result.timings.push({ ...timing, kind });
        noteLongest();
      });
    }
  }
  if (!result.timings.some(({ kind }) => kind === "drop")) pico.wait(LOCKED_MS);
  noteLongest();
  return result;
}
