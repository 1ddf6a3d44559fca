/**
 * Full rows are wiped from the middle outwards while the game's clock stands still. The engine's
 * work is spread over the same frames.
 * @native
 */
import type { Button } from "../../../hal/button.ts";
import { ACTIONS, Action } from "../../engine/actions.ts";
import { settle } from "../../engine/course.ts";
import { Effect, type Hooks } from "../base/hooks.ts";
import type { Screen, Showable } from "../base/screen.ts";
import type { Parts } from "../screens/parts.ts";
import { FLASHING } from "../settings/list.ts";
import type { Play } from "./play.ts";

/** The whole wipe takes about this long, whatever the pit's width. */
const WIPE_MS = 200;
/** More presses than this are mashing, and would only hold the next piece up. */
const MOST_WAITING = 3;

interface Reports {
  cleared(wantsPause: boolean): void;
}

export function createClearing(parts: Parts, hooks: Hooks, play: Play, report: Reports): Showable {
  const { game, ticker, canvas, playfield, settings } = parts;
  const { LED_OF_CELL, PIT_WIDTH, WHITE } = parts.tables;
  const wipeFrames = (PIT_WIDTH + 1) >> 1;

  /** The engine counts its full rows down as it removes them, but leaves them listed. */
  let wipedRowCount = 0;
  /** The wipe's left edge, counted from the wall; it is done at 0. */
  let wipeColumn = 0;
  let nextStep: () => void;
  /** The turns that were pressed meanwhile, the earliest first. */
  const waiting = new Uint8Array(MOST_WAITING);
  let waitingCount = 0;
  let wantsPause = false;

  function show(): void {
    wipedRowCount = game.fullRowCount;
    wipeColumn = settings.values[FLASHING.slot] && wipeFrames;
    waitingCount = 0;
    wantsPause = false;
    hooks.onEffect(game.isNewLevel || wipedRowCount > 3 ? Effect.Fanfare : Effect.Clear);
    continueWith(wipe, 0);
  }

  function press(button: Button): void {
    const action = settings.actionOf(button);
    if (action === Action.Pause) wantsPause = true;
    else if (ACTIONS[action].isShift) play.repeat.startShifting(action);
    else if (action === Action.SoftDrop && !game.rules.softDropLocks) play.repeat.startSoftDrop();
    else if (ACTIONS[action].isTurn && waitingCount < MOST_WAITING)
      waiting[waitingCount++] = action;
  }

  function continueWith(step: () => void, delayMs: number): void {
    nextStep = step;
    ticker.wakeAt(ticker.eventMs + delayMs);
  }

  /**
   * Paints one column of the full rows, and its mirror image.
   * @hot 1
   */
  function paintColumns(column: number, colour: number): void {
    for (let i = wipedRowCount; i--; ) {
      canvas.paint(LED_OF_CELL[game.fullRows[i] + column], colour);
      canvas.paint(LED_OF_CELL[game.fullRows[i] + (PIT_WIDTH + 1) - column], colour);
    }
  }

  function wipe(): void {
    let delayMs = 0;
    if (wipeColumn) {
      if (wipeColumn < wipeFrames) paintColumns(wipeColumn + 1, 0);
      paintColumns(wipeColumn--, WHITE);
      canvas.send();
      delayMs = (WIPE_MS / wipeFrames) | 0;
    }
    if (game.fullRowCount) settle(game);
    continueWith(wipeColumn || game.fullRowCount ? wipe : bringNextPiece, delayMs);
  }

  function bringNextPiece(): void {
    playfield.drawPit();
    settle(game);
    continueWith(makeWaitingMove, 0);
  }

  function makeWaitingMove(): void {
    if (waitingCount) {
      play.tryAction(waiting[0], game.clockMs);
      waiting.set(waiting.subarray(1));
      waitingCount--;
      continueWith(makeWaitingMove, 0);
    } else {
      report.cleared(wantsPause);
    }
  }

  const screen: Screen = {
    name: "clearing",
    press,
    release: play.repeat.release,
    tick: () => nextStep(),
  };
  return { screen, show };
}
