/**
 * Full rows are wiped from the middle outwards while the game's clock stands still. The engine's
 * work is spread over the same frames. Garbage rises here too, with no wipe.
 * @native
 */
import type { Button } from "../../../hal/button.ts";
import { ACTIONS, Action } from "../../engine/actions.ts";
import { isVersus, settle } from "../../engine/course.ts";
import { type Game, Phase } from "../../engine/game.ts";
import { holdsOnlyFullRows } from "../../engine/pit.ts";
import { Effect, type Hooks } from "../base/hooks.ts";
import type { Screen, Showable } from "../base/screen.ts";
import type { AppTables } from "../base/tables.ts";
import type { Ticker } from "../base/ticker.ts";
import { type Canvas, Hue } from "../picture/canvas.ts";
import { ledIn, type Playfield } from "../picture/playfield.ts";
import { FLASHING } from "../settings/list.ts";
import type { Settings } from "../settings/settings.ts";
import type { Play } from "./play.ts";

/** The whole wipe takes about this long, whatever the pit's width. */
const WIPE_MS = 200;
/** This is more presses than any hand can make in that time. */
const MOST_WAITING = 16;

export interface Reports {
  cleared(effect: Effect, wantsPause: boolean): void;
}

export function createClearing(
  tables: AppTables,
  game: Game,
  playfield: Playfield,
  ticker: Ticker,
  canvas: Canvas,
  settings: Settings,
  hooks: Hooks,
  play: Play,
  report: Reports,
): Showable & { pause(): void } {
  const { LED_OF_CELL, PIT_WIDTH } = tables;
  const wipeFrames = (PIT_WIDTH + 1) >> 1;

  /** The engine counts its full rows down as it removes them, but leaves them listed. */
  let wipedRowCount = 0;
  /** The wipe's left edge, counted from the wall; it is done at 0. */
  let wipeColumn = 0;
  let effect = Effect.Clear;
  /** The moves, turns and holds that were pressed meanwhile, and how many have been made. */
  const waiting = new Uint8Array(MOST_WAITING);
  let waitingCount = 0;
  let madeCount = 0;
  let wantsPause = false;

  /** A clear is announced as the rarest thing that it is. */
  function effectOfClear(): Effect {
    if (tables.HAS_VERSUS && !wipedRowCount) return Effect.Hit;
    if (holdsOnlyFullRows(game, wipedRowCount)) return Effect.EmptyPit;
    if (game.isBackToBack) return Effect.BackToBack;
    if (game.spin) return Effect.Spin;
    if (wipedRowCount > 3) return Effect.FourRows;
    return game.combo > 1 ? Effect.Combo : Effect.Clear;
  }

  function soundInVersus(): Effect {
    if (game.justSent) return Effect.Send;
    return game.justCancelled ? Effect.Cancel : effect;
  }

  function hueOfWipe(): Hue {
    if (game.spin) return Hue.Purple;
    return wipedRowCount > 3 ? Hue.Cyan : Hue.White;
  }

  function show(): void {
    wipedRowCount = game.fullRowCount;
    wipeColumn = wipedRowCount && settings.values[FLASHING.slot] && wipeFrames;
    waitingCount = madeCount = 0;
    wantsPause = false;
    if (tables.HAS_EFFECTS || tables.HAS_SOUND) effect = effectOfClear();
    const sound = isVersus(game) ? soundInVersus() : effect;
    hooks.onEffect(sound);
    ticker.wakeAt(ticker.eventMs);
  }

  /** The rows go first. */
  function pause(): void {
    wantsPause = true;
  }

  function press(button: Button): void {
    const action = settings.actionOf(button);
    const isKept = !!ACTIONS[action].isShift || !!ACTIONS[action].isTurn;
    if (action === Action.Pause) pause();
    else if (isKept && waitingCount < MOST_WAITING) waiting[waitingCount++] = action;
  }

  /**
   * Paints one column of the full rows, and its mirror image.
   * @hot 1
   */
  function paintColumns(column: number, colour: number): void {
    for (let i = wipedRowCount; i--; ) {
      canvas.paint(ledIn(playfield, LED_OF_CELL[game.fullRows[i] + column]), colour);
      canvas.paint(
        ledIn(playfield, LED_OF_CELL[game.fullRows[i] + (PIT_WIDTH + 1) - column]),
        colour,
      );
    }
  }

  function wipe(): void {
    if (wipeColumn < wipeFrames) paintColumns(wipeColumn + 1, 0);
    paintColumns(wipeColumn--, canvas.lit(hueOfWipe()));
    canvas.sendChanges(0);
  }

  function tick(): void {
    const delayMs = wipeColumn ? (WIPE_MS / wipeFrames) | 0 : 0;
    const isDone = !wipeColumn && game.phase !== Phase.Locked && madeCount === waitingCount;
    if (wipeColumn) {
      // The wipe does not depend on the pit, so its frame need not wait for the engine.
      wipe();
      if (game.fullRowCount) settle(game);
    } else if (game.phase === Phase.Locked) {
      settle(game);
    } else if (!isDone) {
      play.tryAction(waiting[madeCount++], game.clockMs);
    }
    if (isDone) report.cleared(effect, wantsPause);
    else ticker.wakeAt(ticker.eventMs + delayMs);
  }

  const screen: Screen = { name: "clearing", press, release: play.noteRelease, tick, pause };
  return { screen, show, pause };
}
