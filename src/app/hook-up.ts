/** Connects the features that have no screen to the points at which they join in. */

import type { Hal } from "../../hal/hal.ts";
import type { Action } from "../engine/actions.ts";
import { isVersus } from "../engine/course.ts";
import type { Game } from "../engine/game.ts";
import type { Effect, Hooks } from "./base/hooks.ts";
import type { Match } from "./base/match.ts";
import type { ConsoleState } from "./base/screen.ts";
import type { AppTables } from "./base/tables.ts";
import { createRecorder, type Recorder } from "./features/recorder.ts";
import { createSaves, type Saves } from "./features/saves/saves.ts";
import { createSound } from "./features/sound/player.ts";
import type { Settings } from "./settings/settings.ts";

export interface Features {
  hooks: Hooks;
  recorder?: Recorder;
  saves?: Saves;
}

/** A feature that the config leaves out is undefined here, and the build drops all that uses it. */
export function hookUpFeatures(
  hal: Hal,
  tables: AppTables,
  game: Game,
  state: Readonly<ConsoleState>,
  settings: Settings,
  match: Match,
): Features {
  const sound = tables.HAS_SOUND ? createSound(hal, tables, game, state, settings) : undefined;
  const recorder = tables.HAS_REPLAYS ? createRecorder(tables, game, match.rival) : undefined;
  const saves = tables.HAS_SAVES ? createSaves(hal, tables, game, settings, match) : undefined;

  /**
   * @native
   * @inline
   */
  function onAction(action: Action): void {
    if (!state.isDemo) recorder?.record(action);
  }

  /**
   * @native
   * @inline
   */
  function onEffect(effect: Effect): void {
    sound?.playEffect(effect);
  }

  /** @native */
  function onRivalAction(action: Action): void {
    if (recorder) recorder.recordRival(action);
  }

  /** @native */
  function onPlay(): void {
    sound?.startTune();
  }

  /** @native */
  function onStop(): void {
    sound?.stopTune();
  }

  const hooks: Hooks = {
    onNewGame(seed) {
      if (!state.isDemo) recorder?.start([game.rules.id, game.mode.id, seed, game.startLevel]);
      sound?.rewindTune();
    },
    onTakenUp: () => recorder?.start(),
    onPlay,
    onAction,
    onRivalAction,
    onEffect,
    onStop,
    onFinish() {
      recorder?.finish();
      return saves && !isVersus(game) ? saves.scores.rank() : 0;
    },
  };
  return { hooks, recorder, saves };
}
