import type { Buttons } from "../../../hal/debounce.ts";
import type { Hal } from "../../../hal/hal.ts";
import type { Game } from "../../engine/game.ts";
import type { Hooks } from "../base/hooks.ts";
import type { Lookout } from "../base/lookout.ts";
import type { Match } from "../base/match.ts";
import type { ConsoleState } from "../base/screen.ts";
import type { AppTables } from "../base/tables.ts";
import type { Ticker } from "../base/ticker.ts";
import type { Saves } from "../features/saves/saves.ts";
import type { Canvas } from "../picture/canvas.ts";
import type { Cards } from "../picture/cards.ts";
import type { PitPainter } from "../picture/pit-painter.ts";
import type { Playfield } from "../picture/playfield.ts";
import type { Sprites } from "../picture/sprites.ts";
import type { Settings } from "../settings/settings.ts";
import type { ScreenStack } from "./screen-stack.ts";

/**
 * What the flow builds the screens from. A console has one of each. Only console.ts sees them all:
 * each subject of the flow, each screen and each feature takes just those that it uses.
 */
export interface Parts {
  hal: Hal;
  tables: AppTables;
  /** The game being played, or the last one. Each new game starts in this same record. */
  game: Game;
  /** Where that game is drawn. */
  playfield: Playfield;
  state: ConsoleState;
  stack: ScreenStack;
  ticker: Ticker;
  buttons: Buttons;
  lookout: Lookout;
  canvas: Canvas;
  sprites: Sprites;
  cards: Cards;
  pitPainter: PitPainter;
  settings: Settings;
  hooks: Hooks;
  saves?: Saves;
  /** A build without versus never reads this, and so drops it. */
  match: Match;
}
