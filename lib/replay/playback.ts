/** Plays a replay on a game's engine, to any point in it. */

import { gameSchema } from "../config/game.ts";
import { type Game, type HostedProgram, linkGame } from "../hosted.ts";
import { bakeEngine } from "../tables/engine.ts";
import { tooLong } from "./format.ts";
import { lengthMs, type Replay } from "./replay.ts";

/** A game can only go on by clearing rows, so this bounds the work. Some pits clear themselves. */
const MOST_ROWS = 5000;
const REHEARSAL_STRIDE_MS = 5000;

export class Playback {
  /** How many of the actions have been made. */
  position = 0;
  atMs = 0;

  /** `game` is linked with the replay's options, and its console has not been started. */
  constructor(
    readonly game: Game,
    readonly replay: Replay,
  ) {
    this.rewind();
  }

  get isAtEnd(): boolean {
    return this.position === this.replay.actions.length;
  }

  /** Plays forwards to a time, but not past the last action. */
  playUntil(untilMs: number): void {
    const { actions } = this.replay;
    while (!this.isAtEnd && actions[this.position].atMs <= untilMs) this.makeNextAction();
    this.waitUntil(Math.min(untilMs, lengthMs(this.replay)));
  }

  /** Goes to just after this many actions. The way back is from the start. */
  seek(position: number): void {
    if (position <= this.position) this.rewind();
    while (!this.isAtEnd && this.position < position) this.makeNextAction();
  }

  private rewind(): void {
    const { rules, mode, level, seed } = this.replay;
    this.game.playScenario({ rules, mode, level, seed, rows: [], pieces: [], steps: [] });
    this.position = this.atMs = 0;
  }

  private waitUntil(atMs: number): void {
    this.atMs = Math.max(atMs, this.atMs);
    this.game.waitUntil(this.atMs);
  }

  private makeNextAction(): void {
    const { atMs, action } = this.replay.actions[this.position++];
    this.waitUntil(atMs);
    this.game.perform(action);
  }
}

/** Plays the whole replay unseen, and returns the game at its end. Refuses one that is too long. */
export function rehearse(program: HostedProgram, replay: Replay, source: string): Game {
  const game = linkGame(program, bakeEngine(gameSchema.parse(replay.options)).constants);
  const playback = new Playback(game, replay);
  while (!playback.isAtEnd) {
    playback.playUntil(playback.atMs + REHEARSAL_STRIDE_MS);
    if (game.status().lines > MOST_ROWS) throw tooLong(source, `clears over ${MOST_ROWS} rows`);
  }
  return game;
}
