/**
 * What gravity and the held buttons do to the piece. While a direction is held the piece falls a row
 * at a time, and the direction is tried at each nook in the wall, whatever the rates.
 * @native
 */
import { ACTIONS, Action, act } from "../../engine/actions.ts";
import { advanceTo } from "../../engine/course.ts";
import { type Game, Phase } from "../../engine/game.ts";
import { max, NEVER } from "../../engine/maths.ts";
import { collidesAt, rowsToLanding } from "../../engine/piece.ts";
import type { Hooks } from "../base/hooks.ts";
import type { AppTables } from "../base/tables.ts";
import { FRAME_MS, type Ticker } from "../base/ticker.ts";
import type { AutoRepeat } from "./auto-repeat.ts";

/** A frame can wait this long for a shift's, and makes up the soft drop's rows when it comes. */
const LONGEST_OWED_MS = 2 * FRAME_MS;

/** None of these shows the result. Each takes the game's time, and says whether anything changed. */
export interface Steering {
  tryAction(action: Action, gameMs: number): boolean;
  pressDown(gameMs: number): boolean;
  /** Does all that has come due. */
  catchUp(gameMs: number): boolean;
}

export function createSteering(
  tables: AppTables,
  game: Game,
  ticker: Ticker,
  hooks: Hooks,
  repeat: AutoRepeat,
): Steering {
  let hasChanged = false;

  /** @hot 3 */
  function tryAction(action: Action, gameMs: number): boolean {
    if (game.phase !== Phase.Falling) return false;
    const hasActed = act(game, action, gameMs);
    if (hasActed || ACTIONS[action].isCounted) hooks.onAction(action);
    if (hasActed) hasChanged = true;
    return hasActed;
  }

  /** @inline */
  function isCharged(): boolean {
    return ticker.eventMs >= repeat.chargedAtMs;
  }

  /** @hot 3 */
  function shift(gameMs: number, count: number): void {
    let hasMoved = true;
    do hasMoved = tryAction(Action.RepeatLeft + repeat.direction, gameMs);
    while (hasMoved && (--count > 0 || (!repeat.shiftMs && isCharged())));
  }

  /** @hot 1 */
  function isBlockedAt(centre: number): boolean {
    centre += repeat.direction === Action.Left ? -1 : 1;
    return !!collidesAt(game, centre);
  }

  /** @inline */
  function canFall(): boolean {
    return game.phase === Phase.Falling && rowsToLanding(game) > 0;
  }

  /** The engine's clock can stop between two rows only if they are in different milliseconds. */
  function lower(how: Action, gameMs: number): void {
    if (how === Action.SoftDrop || game.rowMs < 2) tryAction(how, gameMs);
    else hasChanged = advanceTo(game, gameMs);
  }

  /**
   * Takes a nook that is about to close, or else goes down a row and takes one that has opened.
   * @hot 1
   */
  function stepDown(how: Action, gameMs: number): void {
    const isHeld = repeat.chargedAtMs < NEVER;
    const wasBlocked = isHeld && isBlockedAt(game.centre);
    if (!wasBlocked && isCharged() && canFall() && isBlockedAt(game.centre + tables.STRIDE)) {
      shift(gameMs, 1);
    } else {
      lower(how, gameMs);
      if (wasBlocked) shift(game.clockMs, 1);
    }
  }

  /** @hot 3 */
  function fallUntil(gameMs: number): void {
    while (
      repeat.chargedAtMs < NEVER &&
      game.dueMs <= gameMs &&
      game.dueMs < game.endsAtMs &&
      canFall()
    ) {
      stepDown(Action.Fall, game.dueMs);
    }
    if (game.phase === Phase.Falling && advanceTo(game, gameMs)) hasChanged = true;
  }

  function land(gameMs: number): void {
    while (canFall()) stepDown(Action.SoftDrop, gameMs);
  }

  function pressDown(gameMs: number): boolean {
    hasChanged = false;
    if (repeat.softDropMs) stepDown(Action.SoftDrop, gameMs);
    else land(gameMs);
    return hasChanged;
  }

  /** Each row is taken at its own time, however the frames fall, which keeps a replay short. */
  function softDropUntil(gameMs: number): void {
    repeat.softDropAtMs = max(repeat.softDropAtMs, ticker.eventMs - LONGEST_OWED_MS);
    while (repeat.softDropAtMs <= ticker.eventMs && game.phase === Phase.Falling) {
      const rowAtMs = gameMs - (ticker.eventMs - repeat.softDropAtMs);
      repeat.softDropAtMs += repeat.softDropMs;
      fallUntil(rowAtMs);
      if (game.rowMs > repeat.softDropMs && game.phase === Phase.Falling) {
        stepDown(Action.SoftDrop, rowAtMs);
      }
    }
  }

  /** @hot 3 */
  function catchUp(gameMs: number): boolean {
    hasChanged = false;
    if (repeat.softDropAtMs <= ticker.eventMs && repeat.softDropMs) softDropUntil(gameMs);
    fallUntil(gameMs);
    if (ticker.eventMs >= repeat.shiftAtMs || (!repeat.shiftMs && isCharged())) {
      repeat.scheduleNextShift();
      shift(gameMs, repeat.shiftsDue());
    }
    if (!repeat.softDropMs && repeat.softDropAtMs < NEVER) {
      repeat.startSoftDrop();
      land(gameMs);
    }
    return hasChanged;
  }

  return { tryAction, pressDown, catchUp };
}
