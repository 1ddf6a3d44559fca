/**
 * Keeps the player's games in RAM, each as its opening and its timed actions. The last finished game
 * is at the start of the buffer, and the one in progress follows it until it needs that room too.
 */
import { Action } from "../../engine/actions.ts";
import type { Game } from "../../engine/game.ts";
import { min } from "../../engine/maths.ts";
import {
  AGAIN,
  LONGEST_WAIT_MS,
  type Opening,
  OTHER_SIDE,
  RECORDING_VERSION,
  type Recording,
  wordOf,
} from "../../formats/recording.ts";
import type { AppTables } from "../base/tables.ts";

export interface Recorder {
  /** With no opening there is no replay, as for a game that was begun before power-on. */
  start(opening?: Opening): void;
  /** Notes an action that the engine has just made. */
  record(action: Action): void;
  recordRival(action: Action): void;
  finish(): void;
  /** The last finished game or, where none is kept, the game in progress. */
  lastRecording(): Recording | undefined;
  /** The game in progress. Only a host asks. */
  unfinishedRecording(): Recording | undefined;
}

export function createRecorder(tables: AppTables, game: Game, rival: Game): Recorder {
  const { RECORDER_WORDS } = tables;
  const words = new Uint16Array(RECORDER_WORDS + tables.RECORDER_SPARE_WORDS);
  let finishedOpening: Opening | undefined;
  let finishedCount = 0;
  /** Where the game in progress starts. It is 0 if no finished game is kept. */
  let first = 0;
  /** This goes on counting past the end. */
  let count = 0;
  let recordedMs = 0;
  /** The other side has a time of its own, for when the words are next its. */
  let isRivals = false;
  let otherSideMs = 0;
  let lastWord = -1;
  /** How often in a row that word has come again. */
  let repeats = 0;
  let opening: Opening | undefined;
  let isRecording = false;

  function start(newOpening?: Opening): void {
    opening = newOpening;
    restart(!!opening);
  }

  /** @native */
  function restart(hasOpening: boolean): void {
    isRecording = hasOpening;
    count = recordedMs = otherSideMs = 0;
    isRivals = false;
    lastWord = -1;
  }

  /** @native */
  function dropFinishedGame(): void {
    words.set(words.subarray(first));
    first = 0;
  }

  /**
   * A held button makes one word again and again, so a run of them takes only two.
   * @native
   * @hot 1
   */
  function add(word: number): void {
    repeats = word === lastWord && repeats < LONGEST_WAIT_MS ? repeats + 1 : 0;
    lastWord = word;
    if (repeats < 2) count++;
    if (count > RECORDER_WORDS) return;
    if (first + count > words.length) dropFinishedGame();
    words[first + count - 1] = repeats ? wordOf(repeats, AGAIN) : word;
  }

  /**
   * @native
   * @hot 1
   */
  function addAction(action: Action, atMs: number, byRival: boolean): void {
    if (!isRecording) return;
    if (tables.HAS_VERSUS && byRival !== isRivals) changeSides();
    let waitMs = 0;
    do {
      waitMs = min(atMs - recordedMs, LONGEST_WAIT_MS);
      add(wordOf(waitMs, waitMs < LONGEST_WAIT_MS ? action : 0));
      recordedMs += waitMs;
    } while (waitMs === LONGEST_WAIT_MS);
  }

  /** @native */
  function changeSides(): void {
    const thisSideMs = recordedMs;
    recordedMs = otherSideMs;
    otherSideMs = thisSideMs;
    isRivals = !isRivals;
    add(OTHER_SIDE);
  }

  /**
   * @native
   * @inline
   */
  function record(action: Action): void {
    addAction(action, game.clockMs, false);
  }

  /** @native */
  function recordRival(action: Action): void {
    addAction(action, rival.clockMs, true);
  }

  /** @native */
  function close(): void {
    if (tables.HAS_VERSUS && (isRivals || otherSideMs)) recordRival(Action.Pause);
    // No action is made: this one marks the time at which the game ended.
    record(Action.Pause);
    isRecording = false;
    if (first) dropFinishedGame();
    finishedCount = count;
    first = min(count, RECORDER_WORDS);
  }

  function finish(): void {
    if (!isRecording) return;
    close();
    finishedOpening = opening;
  }

  function lastRecording(): Recording | undefined {
    const kept = first ? finishedOpening : opening;
    return (
      kept && {
        version: RECORDING_VERSION,
        options: tables.GAME_OPTIONS,
        opening: kept,
        words: words.subarray(0, RECORDER_WORDS),
        count: first ? finishedCount : count,
      }
    );
  }

  function unfinishedRecording(): Recording | undefined {
    if (!isRecording || !opening) return undefined;
    const own = words.subarray(first, first + RECORDER_WORDS);
    return { version: RECORDING_VERSION, options: tables.GAME_OPTIONS, opening, words: own, count };
  }

  return { start, record, recordRival, finish, lastRecording, unfinishedRecording };
}
