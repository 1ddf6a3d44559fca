/** The figures and pieces beside the matrix, each shown where the game has a use for it. */

import { clockText } from "../../lib/common/words.ts";
import type { Game } from "../../lib/hosted.ts";
import { gameName } from "../../lib/replay/words.ts";
import { isRace, Mode } from "../../src/engine/mode.ts";
import { Rules } from "../../src/engine/ruleset.ts";
import type { ScreenName, Status } from "../../src/hosted.ts";
import { addressWith } from "../address.ts";
import { byId, setText } from "../dom.ts";
import type { Handheld } from "../handheld.ts";
import { captionOf } from "./captions.ts";
import { beforeNextPaint } from "./next-paint.ts";
import { pieceWindow } from "./piece-window.ts";

/** These show the game that start would begin, and the other screens the latest game. */
const BEFORE_A_GAME: ScreenName[] = ["title", "menu", "button mapping", "self-test", "fault"];

function figuresOf(game: Game): Status & { rules: Rules } {
  const status = game.status();
  const { screen, rules } = status;
  if (rules !== undefined && !BEFORE_A_GAME.includes(screen)) return { ...status, rules };
  return { screen, ...game.chosenGame(), score: 0, lines: 0, clockMs: 0 };
}

function showEntry(id: string, isShown: boolean): HTMLElement {
  const value = byId(id);
  (value.closest("dl > div") as HTMLElement).hidden = !isShown;
  return value;
}

function showFigure(id: string, figure: string | number | undefined): void {
  setText(showEntry(id, figure !== undefined), String(figure ?? ""));
}

function showSeed(seed: number | undefined): void {
  const link = byId<HTMLAnchorElement>("seed");
  byId("repeat").hidden = seed === undefined;
  link.href = addressWith({ seed: seed?.toString() }).split("#")[0];
  setText(link, `seed ${seed}`);
}

/** The engine's clock moves only when something happens, so the time since then is added here. */
function stopwatch({ clock }: Handheld): (status: Status) => string {
  let mark = { reading: "", atMs: 0 };
  return ({ screen, clockMs, timeLeftMs }) => {
    const reading = `${screen} ${clockMs}`;
    if (reading !== mark.reading) mark = { reading, atMs: clock.nowMs };
    const sinceMs = screen === "play" ? clock.nowMs - mark.atMs : 0;
    const ms = timeLeftMs === undefined ? clockMs + sinceMs : Math.max(timeLeftMs - sinceMs, 0);
    return clockText(ms, screen === "play" || screen === "clearing" ? 1 : 2);
  };
}

export function mountReadout(handheld: Handheld): void {
  const { clock } = handheld;
  const showNext = pieceWindow(byId("next"));
  const showHeld = pieceWindow(byId("held"));
  const timeOf = stopwatch(handheld);

  const showGame = (): void => {
    const { game, config, pieces } = handheld.shown;
    const status = figuresOf(game);
    const { screen, rules, mode, nextPiece, heldPiece } = status;
    const isTimed = mode !== Mode.Marathon && !BEFORE_A_GAME.includes(screen);
    setText(byId("game-name"), gameName(status));
    showFigure("score", status.score);
    showFigure("level", isRace(mode) ? undefined : status.level);
    showFigure("rows", status.lines);
    showFigure("rows-left", status.rowsLeft);
    showFigure("time", isTimed ? timeOf(status) : undefined);
    showEntry("next", config.game.preview);
    showEntry("held", rules === Rules.Modern);
    showNext(nextPiece === undefined ? undefined : pieces[nextPiece]);
    showHeld(heldPiece === undefined ? undefined : pieces[heldPiece]);
    // Catching up asks for another paint, which keeps the time running.
    if (isTimed && screen === "play" && clock.isRunning) clock.catchUp();
  };

  const refresh = beforeNextPaint(() => {
    const screen = handheld.replayPlayer ? "replay" : handheld.own.game.status().screen;
    const [heading, help] = captionOf(handheld);
    byId("handheld").dataset.screen = screen;
    setText(byId("caption"), heading);
    setText(byId("help"), help);
    showSeed(handheld.shown.seed);
    if (screen !== "asleep") showGame();
  });
  clock.changed.listen(refresh);
  handheld.gameChanged.follow(refresh);
}
