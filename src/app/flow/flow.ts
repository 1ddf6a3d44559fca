/**
 * Which screen comes next. Screens report what happened, and only this folder acts on it. This file
 * has the power-on and the title, and console.ts joins up the other subjects.
 */
import { Button } from "../../../hal/button.ts";
import { isVersus } from "../../engine/course.ts";
import { marathon } from "../../engine/modes.ts";
import { classic } from "../../engine/rules/classic.ts";
import { unlink } from "../base/match.ts";
import type { Screen } from "../base/screen.ts";
import type { Demo } from "../features/demo.ts";
import { createTitle } from "../screens/title.ts";
import type { GameFlow } from "./game.ts";
import type { MenuFlow } from "./menu.ts";
import type { Parts } from "./parts.ts";
import type { PowerFlow } from "./power.ts";
import type { Takeovers } from "./takeovers.ts";
import type { VersusFlow } from "./versus.ts";

type Needs = Omit<Parts, "playfield" | "sprites" | "pitPainter" | "settings" | "hooks">;

/** The ways by which the other subjects come back to this one. */
export interface Exits {
  titleScreen: Screen;
  showTitle(): void;
  showFirstScreen(): void;
  playChosenGame(): void;
}

export interface Subjects {
  games: GameFlow;
  menu: MenuFlow;
  power: PowerFlow;
  takeovers: Takeovers;
  demo?: Demo;
  versus?: VersusFlow;
}

export interface Flow {
  powerOn(): void;
  /** Does what start does on the title. Only a host asks. */
  playChosenGame(): void;
  /** Goes on with the game in `parts.game`, after a moment to get ready. */
  resumeGame(): void;
  /** Pauses a player's game, and returns whether there was one that would go on by itself. */
  pauseIfPlaying(): boolean;
  /** Whether the screen is the menu, or one that it leads to. Only a host asks. */
  isInMenu(): boolean;
  /** Ends any sleep or demo, and starts the wait for them afresh. Only a host asks. */
  attend(): void;
  showSelfTest(): void;
  /** `keepError` is not called for an error that has come back with no button pressed. */
  showFault(keepError: () => void): void;
}

export function createFlow(needs: Needs, createSubjects: (exits: Exits) => Subjects): Flow {
  const { hal, tables, game, state, stack, ticker, buttons, lookout, canvas, cards, saves, match } =
    needs;

  const title = createTitle(tables, ticker, canvas, cards, {
    startPressed: playChosenGame,
    menuAsked: tables.HAS_MENU ? openMenu : undefined,
    leftAlone: tables.HAS_DEMO ? startDemo : undefined,
  });
  const { games, menu, power, takeovers, demo, versus } = createSubjects({
    titleScreen: title.screen,
    showTitle,
    showFirstScreen,
    playChosenGame,
  });

  function powerOn(): void {
    buttons.watch(onButton);
    ticker.countAsTouched();
    if (tables.HAS_MENU) saves?.loadSettings();
    if (hal.isButtonDown(Button.Start)) takeovers.showSelfTest();
    else showFirstScreen();
    power.watch();
  }

  /**
   * @native
   * @hot 8
   */
  function onButton(button: Button, isDown: boolean, atMs: number): void {
    ticker.eventMs = ticker.lastEdgeMs = atMs;
    lookout.look();
    if (!isDown) releaseButton(button);
    else if (tables.HAS_DEMO && state.isDemo) showTitle();
    else state.screen.press(button);
    lookout.look();
  }

  /** @native */
  function releaseButton(button: Button): void {
    if (state.screen.release) state.screen.release(button);
  }

  /** A game that was paused before power-off comes back paused. */
  function showFirstScreen(): void {
    if (!saves?.pausedGame.restore()) showTitle();
    else if (!(isVersus(game) && versus?.takeUpSaved())) games.takeUpPaused();
  }

  /** @native */
  function showTitle(): void {
    state.isDemo = false;
    if (tables.HAS_LINK) unlink(match);
    stack.reset(title.screen);
    title.show();
  }

  function attend(): void {
    ticker.countAsTouched();
    if (state.isDemo) showTitle();
    power.wake();
  }

  function resumeGame(): void {
    if (tables.HAS_LINK) unlink(match);
    if (isVersus(game)) versus?.joinGame();
    games.resumeGame();
  }

  function openMenu(): void {
    menu.open();
  }

  function playChosenGame(): void {
    games.playChosenGame();
  }

  function startDemo(): void {
    state.isDemo = true;
    games.playNewGame(classic, marathon, 1, hal.randomSeed());
    demo?.start();
  }

  return {
    powerOn,
    playChosenGame,
    resumeGame,
    pauseIfPlaying: games.pauseIfPlaying,
    isInMenu: menu.isOpen,
    attend,
    showSelfTest: takeovers.showSelfTest,
    showFault: takeovers.showFault,
  };
}
