/** What the page needs to know of a game, beyond its LEDs. */
import type { GameOptions } from "../../lib/console/config/game.ts";
import { findMode, findRuleset } from "../../lib/console/config/names.ts";
import type { Config } from "../../lib/console/config/schema.ts";
import type { HostedConsole, Status } from "../../lib/console/host/hosted-console.ts";
import { ColourNumbers } from "../../lib/console/pieces/colours.ts";
import { allPieces, type Piece } from "../../lib/console/pieces/pieces.ts";
import { parseScenario } from "../../lib/console/scenario/parse.ts";
import { gameWith, playScenario, type Scenario } from "../../lib/console/scenario/play.ts";
import type { Game } from "../../src/engine/game.ts";
import { peekAhead } from "../../src/engine/peek.ts";

export type ScreenName = Status["screen"];

/** What the readout shows. A figure that the game has no use for is left out. */
export interface Figures extends Omit<Status, "level" | "score"> {
  score?: number;
  rules: number;
  level?: number;
  /** In versus: the rounds won and lost, and the rows of garbage that wait. */
  rounds?: string;
  garbage?: number;
  isTimed: boolean;
  canHold: boolean;
  isBeforeAGame: boolean;
}

/** These screens, and the menu's, show the game that start would begin. The others show the latest game. */
const BEFORE_A_GAME: ScreenName[] = ["title", "self-test", "fault"];

export const IN_PLAY: ScreenName[] = ["get ready", "play", "clearing"];

export function roundsOf({ wins, losses }: { wins: number; losses: number }): string {
  return `${wins}–${losses}`;
}

export function figuresOf(hosted: HostedConsole): Figures {
  const status = hosted.status();
  const { screen, rules } = status;
  const isBeforeAGame = rules === undefined || BEFORE_A_GAME.includes(screen) || hosted.isInMenu();
  const shown = isBeforeAGame
    ? { screen, ...hosted.chosenGame(), score: 0, lines: 0, clockMs: 0 }
    : { ...status, rules };
  const { isRace, isVersus, timeLimitMs } = findMode(shown.mode);
  return {
    ...shown,
    ...(isVersus && {
      score: undefined,
      rounds: roundsOf(isBeforeAGame ? { wins: 0, losses: 0 } : hosted.match),
      garbage: isBeforeAGame ? 0 : hosted.game.waitingRows,
    }),
    level: isRace ? undefined : shown.level,
    isTimed: Boolean(isRace || timeLimitMs) && !isBeforeAGame,
    canHold: findRuleset(shown.rules).hasHold === true,
    isBeforeAGame,
  };
}

/** The numbers of so many pieces that follow the next one. */
export function laterPieces(game: Game, count: number): number[] {
  const pieces = new Uint8Array(count);
  peekAhead(game, pieces);
  return [...pieces];
}

/** The pieces by their numbers, in the maker's own colours. */
export function piecesOf({ game, picture }: Config): Piece[] {
  const pieces = allPieces(game);
  const numbers = new ColourNumbers(pieces, picture.pieceColours);
  return pieces.map((piece) => {
    const own = numbers.replacements.get(numbers.dim(piece.colour));
    return own ? { ...piece, colour: numbers.colours[own - 1] } : piece;
  });
}

/** Reads a scenario and plays it unseen, so that a refusal leaves the game in progress alone. */
export function checkedScenario(
  text: string,
  source: string,
): { game: GameOptions; scenario: Scenario } {
  const { game, scenario } = parseScenario(text, source);
  playScenario(gameWith(game), scenario, source);
  return { game, scenario };
}
