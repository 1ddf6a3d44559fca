/**
 * A game in progress: turns buttons and time into the engine's actions.
 * @native
 */
import type { Button } from "../../../hal/button.ts";
import { ACTIONS, Action, act } from "../../engine/actions.ts";
import { advanceTo } from "../../engine/course.ts";
import { Phase } from "../../engine/game.ts";
import { Effect, type Hooks } from "../base/hooks.ts";
import type { Screen, Showable } from "../base/screen.ts";
import type { Parts } from "../screens/parts.ts";
import { type AutoRepeat, createAutoRepeat, SOFT_DROP_MS } from "./auto-repeat.ts";
import { createBanner } from "./banner.ts";
import { createPacing } from "./pacing.ts";
import { createView, type LockReports } from "./view.ts";

/** A drop this soon after a piece locked by itself was meant for that piece. */
const DROP_GUARD_MS = 130;

interface Reports extends LockReports {
  paused(): void;
}

/** `show` goes on with a pit that has just been drawn, and announces the level unless it is 0. */
export interface Play extends Showable<[newLevel: number]> {
  repeat: AutoRepeat;
  /** Forgets the times that it held before a pause, or in another game. */
  restart(): void;
  /** Acts if a piece is falling, without showing the result, and returns whether there is one. */
  tryAction(action: Action, gameMs: number): boolean;
  /** Acts now and shows the result, for the demo, which has no buttons to hold. */
  makeMove(action: Action): void;
}

export function createPlay(parts: Parts, hooks: Hooks, report: Reports): Play {
  const { hal, game, state, ticker, canvas, playfield, settings } = parts;
  const repeat = createAutoRepeat(parts);
  const banner = createBanner(parts, hooks);
  const pacing = createPacing(parts, repeat, banner);
  const view = createView(parts, hooks, repeat, report);
  const screen: Screen = { name: "play", press, tick, release };
  let dropAllowedAtMs = 0;

  function restart(): void {
    dropAllowedAtMs = 0;
    repeat.restart();
  }

  function show(newLevel: number): void {
    pacing.restart();
    banner.restart(newLevel);
    if (game.phase === Phase.Over) {
      canvas.send();
      report.gameEnded();
    } else {
      playfield.drawCorners();
      view.show();
      pacing.scheduleTick();
    }
  }

  /** @hot 3 */
  function tryAction(action: Action, gameMs: number): boolean {
    const hasChanged = game.phase === Phase.Falling && act(game, action, gameMs);
    if (hasChanged) hooks.onAction(action);
    return hasChanged;
  }

  function makeMove(action: Action): void {
    if (tryAction(action, pacing.gameMs())) view.show();
    pacing.scheduleTick();
  }

  /** @hot 8 */
  function press(button: Button): void {
    const action = settings.actionOf(button);
    const hasChanged =
      (action !== Action.HardDrop || ticker.eventMs >= dropAllowedAtMs) &&
      act(game, action, pacing.gameMs());
    if (action === Action.SoftDrop) repeat.startSoftDrop();
    if (hasChanged) {
      if (action === Action.Swap) playfield.drawCorners();
      view.show();
    }
    followUp(action, hasChanged);
  }

  /**
   * Does the part of a press's work that can wait until the LEDs have been written.
   * @hot 1
   */
  function followUp(action: Action, hasChanged: boolean): void {
    const isShift = ACTIONS[action].isShift;
    if (hasChanged || action === Action.Pause) hooks.onAction(action);
    if (isShift) repeat.startShifting(action);
    if (hasChanged && game.phase === Phase.Falling && (isShift || ACTIONS[action].isTurn)) {
      hooks.onEffect(isShift ? Effect.Move : Effect.Turn);
    }
    if (action === Action.Pause) report.paused();
    else pacing.scheduleTick();
  }

  function release(button: Button): void {
    if (repeat.release(button)) pacing.scheduleTick();
  }

  /** @hot 3 */
  function tick(stalledMs: number): void {
    pacing.beginTick(stalledMs);
    const gameMs = pacing.gameMs();
    let hasChanged = advanceTo(game, gameMs);
    if (ticker.eventMs >= repeat.shiftAtMs) {
      repeat.scheduleNextShift();
      if (tryAction(repeat.direction, gameMs)) hasChanged = true;
    }
    if (ticker.eventMs >= repeat.softDropAtMs) {
      repeat.scheduleNextSoftDrop();
      if (game.rowMs > SOFT_DROP_MS && tryAction(Action.SoftDrop, gameMs)) hasChanged = true;
    }

    const isSamePiece = game.phase === Phase.Falling;
    if (!isSamePiece) dropAllowedAtMs = ticker.eventMs + DROP_GUARD_MS;
    // These frames are most of the board's load, so they stop short where they can.
    if (hasChanged && isSamePiece && !banner.isUnsent) view.showMove();
    else if (hasChanged || banner.isUnsent) view.show();
    banner.isUnsent = false;
    if (game.clockMs >= banner.stepAtMs) hal.startTimer(stepBanner, 0);
    pacing.scheduleTick();
  }

  /** A banner is slow to draw, so it has a callback of its own, and goes out with the next frame. */
  function stepBanner(): void {
    if (state.screen === screen && game.clockMs >= banner.stepAtMs) {
      banner.step();
      pacing.scheduleTick();
    }
  }

  return { screen, show, repeat, restart, tryAction, makeMove };
}
