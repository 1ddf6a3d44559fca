/** Which screen comes next. Screens report what happened, and only this file acts on it. */
import { Button } from "../../hal/button.ts";
import { endGame, hasWon, settle } from "../engine/course.ts";
import { Phase, type Ruleset } from "../engine/game.ts";
import { firstLevel, type Mode, marathon, modeOf, startingRows } from "../engine/modes.ts";
import { classic } from "../engine/rules/classic.ts";
import { rulesetOf } from "../engine/rules/index.ts";
import { startGame } from "../engine/start.ts";
import { Effect } from "./base/hooks.ts";
import type { ConsoleState, Screen } from "./base/screen.ts";
import { createDemo } from "./features/demo/demo.ts";
import { createSleep } from "./features/sleep.ts";
import type { Features } from "./hook-up.ts";
import { createClearing } from "./play/clearing.ts";
import { createPlay } from "./play/play.ts";
import { createBestResults } from "./screens/best-results.ts";
import { createButtonMapping } from "./screens/button-mapping.ts";
import { createFault } from "./screens/fault.ts";
import { createFinalPit } from "./screens/final-pit.ts";
import { createInitials } from "./screens/initials.ts";
import { createMenu } from "./screens/menu.ts";
import type { Parts } from "./screens/parts.ts";
import { createPause } from "./screens/pause.ts";
import { createResult } from "./screens/result.ts";
import { createSelfTest } from "./screens/self-test.ts";
import { createTitle } from "./screens/title.ts";
import { LEVEL, MODE, RULES } from "./settings/list.ts";

export interface Flow {
  powerOn(): void;
  /** Goes on with the game in `parts.game`. */
  resumeGame(): void;
  /** Pauses a player's game, and returns whether there was one that would go on by itself. */
  pauseIfPlaying(): boolean;
  showSelfTest(): void;
  /** `keepError` is not called for an error that has come back with no button pressed. */
  showFault(keepError: () => void): void;
}

export function createFlow(parts: Parts, state: ConsoleState, { hooks, saves }: Features): Flow {
  const { hal, tables, game, ticker, buttons, canvas, playfield } = parts;
  const { values } = parts.settings;

  const title = createTitle(parts, {
    startPressed: playChosenGame,
    menuAsked: tables.HAS_MENU ? openMenu : undefined,
    leftAlone: tables.HAS_DEMO ? startDemo : undefined,
  });
  const play = createPlay(parts, hooks, {
    paused: pauseGame,
    rowsFilled: showClearing,
    gameEnded: showGameOver,
  });
  const clearing = createClearing(parts, hooks, play, { cleared: playAfterClearing });
  const pause = createPause(parts, { resumed: resumeGame, quit: quitGame });
  const finalPit = createFinalPit(parts, { shown: keepResult, timeUp: leaveFinalPit });
  const result = createResult(parts, { startPressed: playChosenGame, dismissed: leaveResult });
  const initials = createInitials(parts, { signed: signResult });
  const bestResults = createBestResults(parts, { dismissed: () => afterBestResults() });
  const menu = createMenu(parts, hooks, {
    closed: closeMenu,
    scoresAsked: () => showBestResults(values[RULES.slot], values[MODE.slot], returnToMenu),
    buttonsAsked: showButtonMapping,
    eraseConfirmed: () => saves?.scores.erase(),
  });
  const buttonMapping = createButtonMapping(parts, { finished: returnToMenu });
  const selfTest = createSelfTest(parts, { finished: showFirstScreen });
  const fault = createFault(parts, { dismissed: showTitle });
  const demo = tables.HAS_DEMO ? createDemo(parts, play) : undefined;
  const sleep = tables.HAS_SLEEP
    ? createSleep(parts, { leftAlone: fallAsleep, pressed: () => wakeUp(carryOn) })
    : undefined;

  /** The last game's place among the best results, from 1; 0 if it is not one of them. */
  let place = 0;
  let afterBestResults: () => void;
  let screenBeforeSleep: Screen;

  function powerOn(): void {
    buttons.watch(onButton);
    countAsTouched();
    if (tables.HAS_MENU) saves?.loadSettings();
    if (hal.isButtonDown(Button.Start)) showSelfTest();
    else showFirstScreen();
    sleep?.watch();
    saves?.tidy();
  }

  /**
   * @native
   * @hot 8
   */
  function onButton(button: Button, isDown: boolean, atMs: number): void {
    ticker.eventMs = ticker.lastEdgeMs = atMs;
    if (!isDown) releaseButton(button);
    else if (state.isDemo) showTitle();
    else state.screen.press(button);
  }

  /** @native */
  function releaseButton(button: Button): void {
    if (state.screen.release) state.screen.release(button);
  }

  /** Whatever waits for the player to go away starts its wait from here. */
  function countAsTouched(): void {
    ticker.readClock();
    ticker.lastEdgeMs = ticker.eventMs;
  }

  // The title, and the menu.

  /** A game that was paused before power-off comes back paused. */
  function showFirstScreen(): void {
    if (saves?.pausedGame.restore()) {
      hooks.onTakenUp();
      showPause();
    } else {
      showTitle();
    }
  }

  function showTitle(): void {
    state.isDemo = false;
    state.screen = title.screen;
    title.show();
  }

  function startDemo(): void {
    state.isDemo = true;
    playNewGame(classic, marathon, 1);
    demo?.start();
  }

  function openMenu(): void {
    saves?.prepareSettings();
    state.screen = menu.screen;
    menu.show();
  }

  function returnToMenu(): void {
    state.screen = menu.screen;
    menu.showAgain();
  }

  function showButtonMapping(): void {
    state.screen = buttonMapping.screen;
    buttonMapping.show();
  }

  function closeMenu(): void {
    saves?.saveSettings();
    showTitle();
  }

  // A game.

  function playChosenGame(): void {
    const rules = rulesetOf(tables, values[RULES.slot]);
    const mode = modeOf(tables, values[MODE.slot]);
    playNewGame(rules, mode, firstLevel(mode, values[LEVEL.slot] + 1));
  }

  function playNewGame(rules: Ruleset, mode: Mode, level: number): void {
    const seed = hal.randomSeed();
    startGame(game, rules, mode, seed, level, startingRows(tables, mode));
    hooks.onNewGame(seed);
    settle(game);
    resumeGame();
  }

  function resumeGame(): void {
    if (saves && !state.isDemo) {
      saves.pausedGame.prepare();
      saves.scores.prepare();
      // That is slow, and the game's clock must not count it.
      ticker.readClock();
    }
    play.restart();
    playfield.drawPit();
    hooks.onPlay();
    state.screen = play.screen;
    play.show(0);
  }

  /** @native */
  function showClearing(): void {
    state.screen = clearing.screen;
    clearing.show();
  }

  /** @native */
  function playAfterClearing(wantsPause: boolean): void {
    state.screen = play.screen;
    play.show(game.isNewLevel ? game.level : 0);
    if (wantsPause && game.phase === Phase.Falling) play.screen.press(Button.Start);
  }

  function pauseIfPlaying(): boolean {
    const isPlaying =
      !state.isDemo && (state.screen === play.screen || state.screen === clearing.screen);
    if (isPlaying) state.screen.press(Button.Start);
    return isPlaying;
  }

  function pauseGame(): void {
    hooks.onStop();
    showPause();
    hooks.onPause();
  }

  function showPause(): void {
    state.screen = pause.screen;
    pause.show();
  }

  // The end of a game.

  function quitGame(): void {
    endGame(game);
    showFinalPit();
  }

  function showGameOver(): void {
    const effect = hasWon(game) ? Effect.Fanfare : Effect.GameOver;
    hooks.onStop();
    hooks.onEffect(effect);
    showFinalPit();
  }

  function showFinalPit(): void {
    state.screen = finalPit.screen;
    finalPit.show();
  }

  /** This comes before the result is shown, so that switching off at once loses nothing. */
  function keepResult(): void {
    if (!state.isDemo) place = hooks.onFinish();
  }

  function leaveFinalPit(): void {
    if (state.isDemo) {
      showTitle();
    } else {
      state.screen = result.screen;
      result.show(place);
    }
  }

  function leaveResult(): void {
    if (saves && place) {
      saves.scores.prepare();
      state.screen = initials.screen;
      initials.show(saves.scores.lastInitials());
    } else {
      showTitle();
    }
  }

  function signResult(letters: string): void {
    saves?.scores.sign(place, letters);
    showBestResults(game.rules.id, game.mode.id, showTitle);
  }

  function showBestResults(rulesId: number, modeId: number, then: () => void): void {
    if (saves) {
      afterBestResults = then;
      state.screen = bestResults.screen;
      bestResults.show(modeOf(tables, modeId), saves.scores.resultsOf(rulesId, modeId));
    }
  }

  // Sleep, and the screens that no button leads to.

  /** A game is paused first, and the demo is ended. Any other screen goes on after waking. */
  function fallAsleep(): void {
    if (!sleep) return;
    if (pauseIfPlaying()) {
      sleep.retry();
    } else {
      if (state.isDemo) showTitle();
      screenBeforeSleep = state.screen;
      state.screen = sleep.screen;
      sleep.show();
    }
  }

  function wakeUp(then: () => void): void {
    if (!sleep) return;
    state.screen = sleep.wakingScreen;
    sleep.wake(() => {
      // An error may have put up its own screen meanwhile.
      if (state.screen === sleep.wakingScreen) then();
    });
  }

  function carryOn(): void {
    state.screen = screenBeforeSleep;
    canvas.present();
    ticker.readClock();
    ticker.wakeAt(ticker.eventMs);
    saves?.tidy();
  }

  /** Takes over from whatever is going on, sleep included. */
  function interrupt(screen: Screen, show: () => void): void {
    if (sleep && state.screen === sleep.screen) {
      wakeUp(() => interrupt(screen, show));
    } else {
      state.isDemo = false;
      state.screen = screen;
      countAsTouched();
      hooks.onStop();
      show();
    }
  }

  function showSelfTest(): void {
    interrupt(selfTest.screen, selfTest.show);
  }

  function showFault(keepError: () => void): void {
    const isRecurring = fault.isRecurring();
    if (!isRecurring) keepError();
    interrupt(fault.screen, () => fault.show(isRecurring));
  }

  return { powerOn, resumeGame, pauseIfPlaying, showSelfTest, showFault };
}
