import { debounceButtons } from "../../hal/debounce.ts";
import type { Hal } from "../../hal/hal.ts";
import { createGame } from "../engine/game.ts";
import { classic } from "../engine/rules/classic.ts";
import { createLookout } from "./base/lookout.ts";
import { createMatch } from "./base/match.ts";
import type { ConsoleState } from "./base/screen.ts";
import { createSender } from "./base/sender.ts";
import type { AppTables } from "./base/tables.ts";
import { createTicker } from "./base/ticker.ts";
import { createBotPlayer } from "./features/bot-player.ts";
import { createDemo } from "./features/demo.ts";
import { createEndingFlow } from "./flow/ending.ts";
import { createFlow, type Exits, type Flow, type Subjects } from "./flow/flow.ts";
import { createGameFlow } from "./flow/game.ts";
import { createGameScreens } from "./flow/game-screens.ts";
import { createMenuFlow } from "./flow/menu.ts";
import { createOverlays } from "./flow/overlays.ts";
import type { Parts } from "./flow/parts.ts";
import { createPowerFlow } from "./flow/power.ts";
import { createScreenStack } from "./flow/screen-stack.ts";
import { createTakeovers } from "./flow/takeovers.ts";
import { createVersusFlow } from "./flow/versus.ts";
import { type Features, hookUpFeatures } from "./hook-up.ts";
import { createCanvas } from "./picture/canvas.ts";
import { createCardPainter } from "./picture/card.ts";
import { createCards } from "./picture/cards.ts";
import { createPitPainter } from "./picture/pit-painter.ts";
import { createPlayfield } from "./picture/playfield.ts";
import { createSprites } from "./picture/sprites.ts";
import { createText } from "./picture/text.ts";
import { createSettings } from "./settings/settings.ts";

export interface Console {
  parts: Parts;
  features: Features;
  flow: Flow;
}

function createSubjects(parts: Parts, exits: Exits): Subjects {
  const { hal, tables, game, state, ticker } = parts;
  const { titleScreen, showTitle, showFirstScreen, playChosenGame } = exits;
  const overlays = createOverlays(parts);
  const ending = createEndingFlow(parts, overlays, {
    showTitle,
    playChosenGame,
    keepRound: () => versus?.keepRound(),
    showRoundCard: () => versus?.showCard(),
  });
  const games = createGameFlow(
    parts,
    (reports) => createGameScreens(parts, reports),
    overlays,
    ending,
    {
      playMatch: (rules) => versus?.playMatch(rules),
      showingRound: () => versus?.onShow(),
    },
  );
  const menu = createMenuFlow(parts, overlays, { showTitle, playChosenGame });
  const power = createPowerFlow(parts, games, menu, { screen: titleScreen, show: showTitle });
  const takeovers = createTakeovers(parts, power, { showTitle, showFirstScreen });
  const botPlayer = createBotPlayer(tables);
  const demo = tables.HAS_DEMO
    ? createDemo(hal, game, state, ticker, games.play, botPlayer)
    : undefined;
  const versus = tables.HAS_VERSUS
    ? createVersusFlow(parts, games, botPlayer, { showTitle })
    : undefined;
  return { games, menu, power, takeovers, demo, versus };
}

/**
 * Puts a console together. It does nothing until `flow.powerOn`. A board has only one, so its build
 * flattens all these functions and objects into plain variables: see lib/espruino/compiler.
 */
export function createConsole(hal: Hal, tables: AppTables): Console {
  const game = createGame(tables, classic);
  const state = { isDemo: false } as ConsoleState;
  const buttons = debounceButtons(hal, tables);
  const sender = createSender(hal, tables);
  const lookout = createLookout(hal, buttons, sender);
  const ticker = createTicker(hal, state, lookout);
  const canvas = createCanvas(hal, tables, sender);
  const sprites = createSprites(tables, canvas);
  const painter = createCardPainter(tables, canvas, sprites, createText(tables, canvas, sprites));
  const cards = createCards(tables, ticker, canvas, sprites, painter);
  const pitPainter = createPitPainter(hal, tables, canvas);
  const playfield = createPlayfield(tables, game, 0);
  const settings = createSettings(tables, canvas);
  const match = createMatch(tables, game);
  const features = hookUpFeatures(hal, tables, game, state, settings, match);
  const stack = createScreenStack(state);
  const parts: Parts = {
    hal,
    tables,
    game,
    playfield,
    state,
    stack,
    ticker,
    buttons,
    lookout,
    canvas,
    sprites,
    cards,
    pitPainter,
    settings,
    hooks: features.hooks,
    saves: features.saves,
    match,
  };
  const flow = createFlow(parts, (exits) => createSubjects(parts, exits));
  return { parts, features, flow };
}
