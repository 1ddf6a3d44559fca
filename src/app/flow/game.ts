/** A game from its start: getting ready, play, clearing, and the pause that is pushed over them. */
import { Button } from "../../../hal/button.ts";
import { endGame, isVersus, settle } from "../../engine/course.ts";
import { Phase, type Ruleset } from "../../engine/game.ts";
import { firstLevel, type Mode, modeOf, startingRows } from "../../engine/modes.ts";
import { rulesetOf } from "../../engine/rules/index.ts";
import { startGame } from "../../engine/start.ts";
import { Effect } from "../base/hooks.ts";
import type { Screen } from "../base/screen.ts";
import { Icon } from "../picture/icons.ts";
import type { Play } from "../play/play.ts";
import { COUNTDOWN } from "../screens/get-ready.ts";
import { LEVEL, MODE, RULES } from "../settings/list.ts";
import type { EndingFlow } from "./ending.ts";
import type { GameReports, GameScreens } from "./game-screens.ts";
import type { Overlays } from "./overlays.ts";
import type { Parts } from "./parts.ts";

type Needs = Omit<Parts, "lookout" | "sprites" | "cards" | "pitPainter">;

/** Start has to be down for this long before its bar shows, so that a slow press shows none. */
const RESTART_AFTER_MS = 300;
const RESTART_HOLD_MS = 490;
/** This is long enough that no stray press throws a game away. */
const QUIT_HOLD_MS = 1500;

export interface GameFlow {
  play: Play;
  pauseScreen: Screen;
  playChosenGame(): void;
  playNewGame(rules: Ruleset, mode: Mode, level: number, seed: number): void;
  /** Shows a game that has been restored as paused. */
  takeUpPaused(): void;
  resumeGame(): void;
  pauseIfPlaying(): boolean;
  redrawPause(): void;
  /** Ends the game from any of its screens. */
  endNow(): void;
}

/** Only a build with versus calls these. */
interface Exits {
  playMatch(rules: Ruleset): void;
  /** A screen is about to show a round of versus. */
  showingRound(): void;
}

export function createGameFlow(
  needs: Needs,
  createScreens: (reports: GameReports) => GameScreens,
  overlays: Overlays,
  ending: EndingFlow,
  exits: Exits,
): GameFlow {
  const { hal, tables, game, playfield, state, stack, ticker, buttons } = needs;
  const { canvas, settings, hooks, saves, match } = needs;
  const { values } = settings;

  const { play, display, clearing, getReady, pause } = createScreens({
    play: {
      paused: pausePlay,
      resumed: resumeGame,
      rowsFilled: showClearing,
      gameEnded: ending.showGameOver,
    },
    clearing: { cleared: playAfterClearing },
    getReady: { paused: pauseGame, resumed: resumeGame, ready: go },
    pause: { resumed: resumeByStart, quitAsked: offerQuit },
  });

  function playChosenGame(): void {
    const rules = rulesetOf(tables, values[RULES.slot]);
    const mode = modeOf(tables, values[MODE.slot]);
    playAfresh(rules, mode, firstLevel(mode, values[LEVEL.slot] + 1));
  }

  function playAfresh(rules: Ruleset, mode: Mode, level: number): void {
    if (tables.HAS_VERSUS && mode.isVersus) exits.playMatch(rules);
    else playNewGame(rules, mode, level, hal.randomSeed());
  }

  /**
   * On a matrix with room for two pits, a lone one stands in the middle.
   * @native
   */
  function placePits(): void {
    if (tables.SHARES_MATRIX) {
      playfield.origin = isVersus(game) ? 0 : (tables.MATRIX_WIDTH - tables.PLAYFIELD_WIDTH) >> 1;
      canvas.colours.fill(0);
      canvas.render();
    }
    if (isVersus(game)) exits.showingRound();
  }

  function playNewGame(rules: Ruleset, mode: Mode, level: number, seed: number): void {
    startGame(game, rules, mode, seed, level, startingRows(tables, mode));
    hooks.onNewGame(seed);
    settle(game);
    if (mode.startsAtOnce) showPlay();
    else showGetReady(COUNTDOWN);
  }

  /** @native */
  function resumeGame(): void {
    if (game.phase === Phase.Over) showPlay();
    else showGetReady(tables.HAS_LINK && match.isLinked ? COUNTDOWN : 0);
  }

  /** @native */
  function showGetReady(count: number): void {
    placePits();
    stack.reset(getReady.screen);
    getReady.show(count);
  }

  /** @native */
  function go(): void {
    showPlay();
    if (!game.clockMs) hooks.onEffect(Effect.Go);
  }

  /** @native */
  function showPlay(): void {
    placePits();
    hooks.onPlay();
    stack.reset(play.screen);
    play.show();
  }

  /** @native */
  function showClearing(): void {
    stack.reset(clearing.screen);
    clearing.show();
  }

  /** @native */
  function playAfterClearing(effect: Effect, wantsPause: boolean): void {
    stack.reset(play.screen);
    if (isVersus(game)) exits.showingRound();
    play.showAfterClear(effect);
    // The game's clock has stood still, so there is nothing to catch up on, and no second frame.
    if (wantsPause && stack.isOnShow(play.screen)) pauseGame();
  }

  /** @native */
  function pauseIfPlaying(): boolean {
    const { screen } = state;
    if (state.isDemo || !screen || !screen.pause) return false;
    screen.pause();
    return true;
  }

  /** @native */
  function pausePlay(): void {
    if (stack.isOnShow(play.screen)) pauseGame();
    else if (stack.isOnShow(clearing.screen)) clearing.pause();
  }

  /** @native */
  function pauseGame(): void {
    watchStart();
    hooks.onStop();
    showPause();
    // Writing to flash is slow, so it gets callbacks of its own. A linked match ends with the power.
    if (tables.HAS_LINK && match.isLinked) match.isPaused = match.isPaused || !match.isStopAsked;
    else if (saves) hal.startTimer(saveIfPaused, 0);
  }

  function saveIfPaused(): void {
    if (!saves || !stack.isOnShow(pause.screen)) return;
    saves.pausedGame.draft();
    hal.startTimer(saves.commit, 0);
  }

  /** @native */
  function takeUpPaused(): void {
    hooks.onTakenUp();
    stack.reset(play.screen);
    showPause();
  }

  /** @native */
  function showPause(): void {
    stack.push(pause.screen);
    pause.show();
  }

  function resumeByStart(): void {
    if (tables.HAS_LINK && match.isCutOff) return;
    if (tables.HAS_LINK) match.isPaused = false;
    watchStart();
    stack.goBack();
  }

  /** The press of start that pauses a game, or resumes it, begins a fresh one if it is kept up. */
  function watchStart(): void {
    const pressedAtMs = ticker.eventMs;
    hal.startTimer(() => {
      const isWaiting = stack.isOnShow(pause.screen) || stack.isOnShow(getReady.screen);
      const isKeptUp =
        buttons.isHeld(Button.Start) && buttons.changedAtMs(Button.Start) <= pressedAtMs;
      if (isWaiting && isKeptUp) offerRestart();
    }, RESTART_AFTER_MS);
  }

  function offerRestart(): void {
    ticker.readClock();
    overlays.askToHold({
      icon: Icon.Restart,
      heldButton: Button.Start,
      lastsMs: RESTART_HOLD_MS,
      held: restartGame,
    });
  }

  function restartGame(): void {
    const playAgain = (): void =>
      playAfresh(rulesetOf(tables, game.rules.id), game.mode, game.startLevel);
    if (saves) overlays.saveInSteps([saves.pausedGame.forget, playAgain]);
    else playAgain();
  }

  function offerQuit(): void {
    overlays.askToHold({
      icon: Icon.Quit,
      heldButton: Button.Drop,
      lastsMs: QUIT_HOLD_MS,
      held: quitGame,
    });
  }

  /** @native */
  function showEndedPit(): void {
    endGame(game);
    placePits();
    display.showPit();
  }

  function quitGame(): void {
    if (tables.HAS_VERSUS) match.hasResigned = true;
    showEndedPit();
    ending.showFinalPit();
  }

  /** @native */
  function endNow(): void {
    showEndedPit();
    ending.showGameOver();
  }

  return {
    play,
    pauseScreen: pause.screen,
    playChosenGame,
    playNewGame,
    takeUpPaused,
    resumeGame,
    pauseIfPlaying,
    redrawPause: pause.show,
    endNow,
  };
}
