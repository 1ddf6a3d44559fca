/** Puts together the screens of a game, and the parts that only play uses. */
import { createAutoRepeat } from "../play/auto-repeat.ts";
import { createBanner } from "../play/banner.ts";
import { type Reports as ClearingReports, createClearing } from "../play/clearing.ts";
import { createDisplay } from "../play/display.ts";
import { createGlow } from "../play/glow.ts";
import { createPacing } from "../play/pacing.ts";
import { createPlay, type Reports as PlayReports } from "../play/play.ts";
import { createSteering } from "../play/steering.ts";
import { createGetReady, type Reports as GetReadyReports } from "../screens/get-ready.ts";
import { createPause, type Reports as PauseReports } from "../screens/pause.ts";
import type { Parts } from "./parts.ts";

type Needs = Omit<Parts, "stack" | "saves">;

export interface GameReports {
  play: PlayReports;
  clearing: ClearingReports;
  getReady: GetReadyReports;
  pause: PauseReports;
}

export type GameScreens = ReturnType<typeof createGameScreens>;

export function createGameScreens(needs: Needs, reports: GameReports) {
  const { hal, tables, game, playfield, state, ticker, buttons, lookout } = needs;
  const { canvas, sprites, cards, pitPainter, settings, hooks, match } = needs;
  const repeat = createAutoRepeat(tables, game, state, ticker, buttons, settings);
  const steering = createSteering(tables, game, ticker, hooks, repeat);
  const banner = createBanner(tables, game, playfield, sprites, pitPainter, settings, hooks);
  const glow = createGlow(hal, tables, playfield, ticker, canvas, pitPainter, settings);
  const pacing = createPacing(tables, game, playfield, ticker, repeat, banner, glow);
  const display = createDisplay(tables, game, playfield, canvas, pitPainter, hooks, banner, glow);
  const playParts = { repeat, steering, pacing, banner, glow, display };
  const play = createPlay(
    hal,
    tables,
    game,
    state,
    ticker,
    lookout,
    settings,
    hooks,
    playParts,
    reports.play,
  );
  return {
    play,
    display,
    clearing: createClearing(
      tables,
      game,
      playfield,
      ticker,
      canvas,
      settings,
      hooks,
      play,
      reports.clearing,
    ),
    getReady: createGetReady(
      tables,
      playfield,
      ticker,
      canvas,
      sprites,
      pitPainter,
      hooks,
      reports.getReady,
    ),
    pause: createPause(tables, game, cards, match, reports.pause),
  };
}
