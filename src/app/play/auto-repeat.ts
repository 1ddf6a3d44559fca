/**
 * When a held direction, or down, next acts.
 * @native
 */
import type { Button } from "../../../hal/button.ts";
import { ACTIONS, Action } from "../../engine/actions.ts";
import { max, NEVER } from "../../engine/maths.ts";
import type { Parts } from "../screens/parts.ts";
import { REPEAT } from "../settings/list.ts";

export const SOFT_DROP_MS = 33;

export interface AutoRepeat {
  /** Left or right, whichever was pressed later. */
  direction: Action;
  shiftAtMs: number;
  softDropAtMs: number;
  startShifting(direction: Action): void;
  scheduleNextShift(): void;
  startSoftDrop(): void;
  scheduleNextSoftDrop(): void;
  /** Hears that a button was let go, and returns whether it is one that repeats. */
  release(button: Button): boolean;
  /** Starts afresh, with any direction that was held while another screen had the buttons. */
  restart(): void;
}

export function createAutoRepeat({ tables, state, ticker, buttons, settings }: Parts): AutoRepeat {
  const repeat: AutoRepeat = {
    direction: Action.Left,
    shiftAtMs: NEVER,
    softDropAtMs: NEVER,
    startShifting,
    scheduleNextShift,
    startSoftDrop,
    scheduleNextSoftDrop,
    release,
    restart,
  };
  /** When the other direction, if it is held too, was due to repeat. */
  let earlierShiftAtMs = NEVER;

  /** @hot 1 */
  function startShifting(direction: Action): void {
    repeat.direction = direction;
    earlierShiftAtMs = repeat.shiftAtMs;
    repeat.shiftAtMs = ticker.eventMs + tables.REPEAT_DELAYS_MS[settings.values[REPEAT.slot]];
  }

  /** @inline */
  function scheduleNextShift(): void {
    repeat.shiftAtMs = ticker.eventMs + tables.REPEAT_PERIODS_MS[settings.values[REPEAT.slot]];
  }

  function startSoftDrop(): void {
    repeat.softDropAtMs = ticker.eventMs + SOFT_DROP_MS;
  }

  /** Keeps the rate when a row had to wait for a shift's frame, but never owes more than one. */
  function scheduleNextSoftDrop(): void {
    repeat.softDropAtMs = max(repeat.softDropAtMs + SOFT_DROP_MS, ticker.eventMs + 1);
  }

  function release(button: Button): boolean {
    const action = settings.actionOf(button);
    if (action === Action.SoftDrop) repeat.softDropAtMs = NEVER;
    if (!ACTIONS[action].isShift) return action === Action.SoftDrop;

    if (action === repeat.direction) {
      repeat.direction = action === Action.Left ? Action.Right : Action.Left;
      scheduleNextShift();
      repeat.shiftAtMs = max(repeat.shiftAtMs, earlierShiftAtMs);
    }
    earlierShiftAtMs = NEVER;
    return true;
  }

  function shiftIfHeld(direction: Action): void {
    const button = settings.buttonFor(direction);
    if (!state.isDemo && buttons.isHeld(button)) startShifting(direction);
  }

  function restart(): void {
    repeat.shiftAtMs = repeat.softDropAtMs = earlierShiftAtMs = NEVER;
    shiftIfHeld(Action.Left);
    shiftIfHeld(Action.Right);
  }

  return repeat;
}
