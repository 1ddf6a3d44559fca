/**
 * A game in progress: turns buttons and time into the engine's actions.
 * @native
 */
import { Button } from "../../../hal/button.ts";
import type { Hal } from "../../../hal/hal.ts";
import { ACTIONS, Action, act } from "../../engine/actions.ts";
import { spawnNext } from "../../engine/course.ts";
import { type Game, Phase } from "../../engine/game.ts";
import { max, NEVER } from "../../engine/maths.ts";
import { Effect, type Hooks } from "../base/hooks.ts";
import type { Lookout } from "../base/lookout.ts";
import type { ConsoleState, Screen } from "../base/screen.ts";
import type { AppTables } from "../base/tables.ts";
import type { Ticker } from "../base/ticker.ts";
import type { Icon } from "../picture/icons.ts";
import type { Settings } from "../settings/settings.ts";
import type { AutoRepeat } from "./auto-repeat.ts";
import type { Banner } from "./banner.ts";
import type { Display } from "./display.ts";
import type { Glow } from "./glow.ts";
import type { Pacing } from "./pacing.ts";
import type { Steering } from "./steering.ts";

/** A drop this soon after any other kind of lock was meant for the piece that locked. */
const DROP_GUARD_MS = 130;
/** A drop this soon after its own release is the switch chattering. */
const CHATTER_MS = 30;

interface PlayParts {
  repeat: AutoRepeat;
  steering: Steering;
  pacing: Pacing;
  banner: Banner;
  glow: Glow;
  display: Display;
}

export interface Reports {
  /** The last fall before a pause may have filled rows, or ended the game. */
  paused(): void;
  resumed(): void;
  /** Rows are full, or garbage is to rise. */
  rowsFilled(): void;
  gameEnded(): void;
}

export interface Play {
  screen: Screen;
  /** Starts play, or goes on after a pause. Any direction that is held moves the piece at once. */
  show(): void;
  showAfterClear(effect: Effect): void;
  /** Shows an icon behind the pit for a moment. */
  showBadge(icon: Icon): void;
  /** Hears of a release while rows clear. */
  noteRelease(button: Button): void;
  /** Acts if a piece is falling, without showing the result, and returns whether there is one. */
  tryAction(action: Action, gameMs: number): boolean;
  /** The rest are for the play screen alone. This acts now and shows the result, for the demo. */
  makeMove(action: Action): void;
  /** The time of the event in hand, on the game's clock. */
  gameMs(): number;
  receiveAttack(rows: number): void;
  /** Draws the signs of versus afresh, and has a frame sent soon. */
  refresh(): void;
}

export function createPlay(
  hal: Hal,
  tables: AppTables,
  game: Game,
  state: Readonly<ConsoleState>,
  ticker: Ticker,
  lookout: Lookout,
  settings: Settings,
  hooks: Hooks,
  { repeat, steering, pacing, banner, glow, display }: PlayParts,
  report: Reports,
): Play {
  const { HAS_EFFECTS, HAS_MODES } = tables;
  const hasBanners = HAS_EFFECTS || HAS_MODES;
  const screen: Screen = { name: "play", press, tick, release, pause, resume: report.resumed };
  let dropAllowedAtMs = 0;

  function goOn(newLevel: number): void {
    pacing.restart();
    if (hasBanners) banner.restart(newLevel);
    if (HAS_EFFECTS) glow.stepAtMs = NEVER;
    if (game.phase === Phase.Over) {
      display.showPit();
      report.gameEnded();
    } else {
      display.drawScene();
      finishChange(Action.Fall);
    }
  }

  function show(): void {
    dropAllowedAtMs = 0;
    repeat.takeUpHeld();
    if (repeat.shiftAtMs < NEVER) repeat.shiftAtMs = ticker.eventMs;
    goOn(0);
    pacing.scheduleTick();
  }

  function showAfterClear(effect: Effect): void {
    repeat.takeUpHeld();
    goOn(game.isNewLevel ? game.level : 0);
    if (HAS_EFFECTS) banner.announce(effect);
    pacing.scheduleTick();
  }

  /**
   * Takes the game on from any change, and shows it as it then stands.
   * @inline
   */
  function finishChange(cause: Action): void {
    if (game.phase === Phase.Falling) display.showPiece();
    else finishLock(cause === Action.HardDrop);
  }

  /**
   * A lock that clears nothing brings in the next piece, and one frame shows both.
   * @hot 4
   */
  function finishLock(isDrop: boolean): void {
    const { orientation, centre } = game;
    display.drawLockedPiece(isDrop);
    const movesRows = game.fullRowCount | (tables.HAS_VERSUS ? game.risingRows : 0);
    // With no rows to move, this is all that `settle` would do, and is quicker.
    if (!movesRows && game.phase === Phase.Locked) spawnNext(game);
    display.showLock(orientation, centre, isDrop);
    guardNextPiece(isDrop);
    if (game.phase === Phase.Locked) report.rowsFilled();
    else if (game.phase === Phase.Over) report.gameEnded();
  }

  /** @hot 1 */
  function guardNextPiece(isDrop: boolean): void {
    if (!isDrop) dropAllowedAtMs = ticker.eventMs + DROP_GUARD_MS;
    repeat.lockedAtMs = ticker.eventMs;
    // Where down locks a piece, it has to be pressed afresh for the next.
    if (game.rules.softDropLocks) repeat.softDropAtMs = NEVER;
  }

  function makeMove(action: Action): void {
    if (steering.tryAction(action, pacing.gameMs())) finishChange(action);
    pacing.scheduleTick();
  }

  function receiveAttack(rows: number): void {
    for (let row = 0; row < rows; row++) {
      steering.tryAction(row ? Action.AttackRow : Action.Attack, pacing.gameMs());
    }
  }

  function refresh(): void {
    act(game, Action.Pause, pacing.gameMs());
    display.drawNewPiece();
    banner.isUnsent = true;
    pacing.scheduleTick();
  }

  /**
   * A thumb that rolls from left or right onto the top of a cross means no drop.
   * @inline
   */
  function mayDrop(button: Button): boolean {
    const isRolled =
      tables.IS_DROP_ON_CROSS && button === Button.Drop && repeat.chargedAtMs < NEVER;
    return !isRolled && ticker.eventMs >= dropAllowedAtMs;
  }

  /** @hot 8 */
  function press(button: Button): void {
    const action = settings.actionOf(button);
    if (action === Action.SoftDrop) {
      pressDown();
    } else if (
      (action !== Action.HardDrop || mayDrop(button)) &&
      act(game, action, pacing.gameMs())
    ) {
      if (action === Action.Swap) display.drawNewPiece();
      finishChange(action);
      followUp(action, true);
    } else if (action === Action.Pause) {
      pause();
    } else {
      followUp(action, false);
    }
  }

  function pressDown(): void {
    repeat.startSoftDrop();
    if (steering.pressDown(pacing.gameMs())) finishChange(Action.SoftDrop);
    pacing.scheduleTickAfterChange();
  }

  /** Gravity that was waiting for a frame acts first, or quick pauses would keep it off for ever. */
  function pause(): void {
    act(game, Action.Pause, pacing.gameMs());
    tick(0);
    report.paused();
  }

  /**
   * Does the part of a press's work that can wait until the LEDs have been written.
   * @hot 1
   */
  function followUp(action: Action, hasChanged: boolean): void {
    const isShift = !!ACTIONS[action].isShift;
    if (hasChanged || ACTIONS[action].isCounted) hooks.onAction(action);
    if (isShift) repeat.startShifting(action);
    const isSamePiece = hasChanged && repeat.lockedAtMs !== ticker.eventMs;
    lookout.look();
    // A press that is waiting would cut the click short, and must not wait for it too.
    if (isSamePiece && !lookout.isPressQueued())
      hooks.onEffect(isShift ? Effect.Move : Effect.Turn);
    pacing.scheduleTickAfterChange();
  }

  function noteRelease(button: Button): void {
    if (settings.actionOf(button) === Action.HardDrop) {
      dropAllowedAtMs = max(dropAllowedAtMs, ticker.eventMs + CHATTER_MS + 1);
    }
  }

  function showBadge(icon: Icon): void {
    banner.showBadge(icon);
    pacing.scheduleTick();
  }

  function release(button: Button): void {
    if (repeat.release(button)) pacing.scheduleTick();
    else noteRelease(button);
  }

  /** @hot 3 */
  function tick(stalledMs: number): void {
    pacing.beginTick(stalledMs);
    const hasChanged = steering.catchUp(pacing.gameMs());
    const isSamePiece = game.phase === Phase.Falling;
    let isRedrawn = hasBanners && banner.isUnsent;
    if (HAS_EFFECTS && ticker.eventMs >= glow.stepAtMs) {
      glow.step();
      isRedrawn = true;
    }
    if (tables.READOUT_SLOTS && isSamePiece && display.drawReadout()) isRedrawn = true;
    banner.isUnsent = false;
    // These frames are most of the board's load, so they stop short where they can.
    if (!tables.COMPARES_FRAMES && hasChanged && isSamePiece && !isRedrawn) display.showMove();
    else if (hasChanged || isRedrawn) finishChange(Action.Fall);
    if (hasBanners && game.clockMs >= banner.stepAtMs) hal.startTimer(stepBanner, 0);
    if (isSamePiece) pacing.scheduleTick();
    else pacing.scheduleTickAfterChange();
  }

  /** A banner is slow to draw, so it has a callback of its own, and goes out with the next frame. */
  function stepBanner(): void {
    if (state.screen === screen && game.clockMs >= banner.stepAtMs) {
      banner.step();
      pacing.scheduleTick();
    }
  }

  const { tryAction } = steering;
  const { gameMs } = pacing;
  return {
    screen,
    show,
    showAfterClear,
    showBadge,
    noteRelease,
    tryAction,
    makeMove,
    gameMs,
    receiveAttack,
    refresh,
  };
}
