/** A match of versus: its rounds, and the card that comes between them. */
import type { Link } from "../../../hal/hal.ts";
import { endGame, settle } from "../../engine/course.ts";
import { Phase, type Ruleset } from "../../engine/game.ts";
import { min } from "../../engine/maths.ts";
import { versus } from "../../engine/modes.ts";
import { emptyPit } from "../../engine/pit.ts";
import { rulesetOf } from "../../engine/rules/index.ts";
import { restartGame } from "../../engine/start.ts";
import { isDecided, LINK_OPPONENT, Outcome, settleRound, unlink } from "../base/match.ts";
import type { BotPlayer } from "../features/bot-player.ts";
import { createBotRival } from "../features/versus/bot-rival.ts";
import { createRivalView } from "../features/versus/rival-view.ts";
import { createRoundCard } from "../screens/round-card.ts";
import { OPPONENT } from "../settings/list.ts";
import type { GameFlow } from "./game.ts";
import { createLinkFlow } from "./link.ts";
import type { Parts } from "./parts.ts";

type Needs = Omit<Parts, "buttons" | "canvas" | "sprites">;

export interface VersusFlow {
  /** Starts a match against the chosen opponent. */
  playMatch(rules: Ruleset): void;
  /** Goes on with a match that was saved, and returns whether it is between rounds, and so on show. */
  takeUpSaved(): boolean;
  /** Gives the game in hand the bot for a rival. Only a host asks. */
  joinGame(): void;
  /** The play screen or the countdown is about to draw afresh. */
  onShow(): void;
  /** The player's game is over. This drafts the tally of a match that it decides. */
  keepRound(): void;
  showCard(): void;
}

export function createVersusFlow(
  needs: Needs,
  games: GameFlow,
  botPlayer: BotPlayer,
  exits: { showTitle(): void },
): VersusFlow {
  const { hal, tables, game, playfield, state, stack, ticker, lookout } = needs;
  const { cards, pitPainter, settings, hooks, saves, match } = needs;
  const { rival } = match;
  const view = createRivalView(tables, game, playfield, rival, pitPainter, games.play);
  const bot = createBotRival(
    hal,
    game,
    match,
    state,
    ticker,
    lookout,
    hooks,
    games.play,
    botPlayer,
    view,
    {
      toppedOut: win,
    },
  );
  const linkFlow = tables.HAS_LINK
    ? createLinkFlow(needs, hal.link as Link, match, games, view, {
        roundAgreed: playRound,
        outlasted: win,
        outcomeChanged,
      })
    : undefined;
  const card = createRoundCard(match, cards, {
    nextRoundAsked,
    rematchAsked: () => playMatch(rules),
    dismissed: exits.showTitle,
  });
  let rules: Ruleset;

  /** @native */
  function resetMatch(opponent: number): void {
    match.opponent = opponent;
    match.wins = match.losses = match.outcome = 0;
    match.hasResigned = false;
    unlink(match);
  }

  function playMatch(newRules: Ruleset): void {
    const chosen = settings.values[OPPONENT.slot] | 0;
    rules = newRules;
    resetMatch(chosen);
    if (linkFlow && chosen === LINK_OPPONENT) {
      endGame(game);
      linkFlow.join(rules.id);
      showCard();
    } else {
      playRound(hal.randomSeed());
    }
  }

  function startRival(seed: number): void {
    rival.rules = rules;
    rival.mode = versus;
    restartGame(rival, seed, 1, tables.START_ROWS);
    if (match.isLinked) {
      emptyPit(rival);
    } else {
      settle(rival);
      bot.start();
    }
  }

  function playRound(seed: number): void {
    match.outcome = 0;
    playfield.rivalHeight = 0;
    startRival(seed);
    games.playNewGame(rules, versus, 1, seed);
  }

  function nextRoundAsked(): void {
    if (linkFlow && match.isLinked) {
      linkFlow.askForNextRound();
      match.outcome = Outcome.Open;
      showCard();
    } else {
      playRound(hal.randomSeed());
    }
  }

  function takeUpSaved(): boolean {
    rules = game.rules;
    if (match.outcome) showCard();
    else bot.start();
    return !!match.outcome;
  }

  function joinGame(): void {
    rules = rulesetOf(tables, game.rules.id);
    resetMatch(min(settings.values[OPPONENT.slot], LINK_OPPONENT - 1));
    startRival(hal.randomSeed());
    rival.clockMs = rival.dueMs = game.clockMs;
  }

  /** @native */
  function onShow(): void {
    view.drawPit();
    bot.resume();
  }

  /** @native */
  function win(): void {
    game.hasOutlasted = true;
    games.endNow();
  }

  /** @native */
  function outcomeChanged(outcome: Outcome): void {
    settleRound(match, outcome);
    if (game.phase !== Phase.Over) games.endNow();
    else if (stack.isOnShow(card.screen)) card.show();
  }

  function keepRound(): void {
    if (match.isLinked) return;
    settleRound(match, game.hasOutlasted ? Outcome.Won : Outcome.Lost);
    if (isDecided(match)) saves?.scores.countMatch(match.opponent, match.wins > match.losses);
  }

  /** @native */
  function showCard(): void {
    stack.reset(card.screen);
    card.show();
  }

  return { playMatch, takeUpSaved, joinGame, onShow, keepRound, showCard };
}
