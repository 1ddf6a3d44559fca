/**
 * What a player can do.
 * @native
 */
import { arrived, lock } from "./course.ts";
import { lastQuietMs, makeDueAfterRow } from "./due.ts";
import { Arrival, type Game } from "./game.ts";
import { lowerPiece, rowsToLanding, tryShift } from "./piece.ts";

/** Settings and recordings store these numbers. */
export const enum Action {
  Left = 0,
  Right = 1,
  SoftDrop = 2,
  HardDrop = 3,
  TurnRight = 4,
  TurnLeft = 5,
  /** This is hold in Modern, and flip in Classic. */
  Swap = 6,
  /** The clock stops by itself in a pause. This makes gravity wait a moment longer afterwards. */
  Pause = 7,
}

/** @shortNames */
export interface ActionDescriptor {
  /** Acts on the falling piece, and returns whether anything changed. */
  perform(game: Game): boolean;
  /** A shift repeats while its button is held. */
  isShift?: boolean;
  /** A turn changes the piece where it is. One pressed while rows clear waits for the next piece. */
  isTurn?: boolean;
  /** The config's name for the button that has this action at first. */
  button: string;
  /** What the menu shows to ask for another button. An action without this keeps its button. */
  prompt?: string;
  /** Its names in a scenario. */
  scenarioNames: readonly string[];
  /** Its letter in a replay file. */
  replayMark: string;
}

export const RESUME_GRACE_MS = 1000;

/** @hot 8 */
function moveLeft(game: Game): boolean {
  return tryShift(game, game.centre - 1) && arrived(game, Arrival.Shifted);
}

function moveRight(game: Game): boolean {
  return tryShift(game, game.centre + 1) && arrived(game, Arrival.Shifted);
}

function softDrop(game: Game): boolean {
  if (!rowsToLanding(game)) return game.rules.softDropLocks && lock(game);
  lowerPiece(game, 1);
  makeDueAfterRow(game);
  game.score += game.rules.softDropPoints;
  return arrived(game, Arrival.Fell);
}

/** @hot 2 */
function hardDrop(game: Game): boolean {
  const rows = rowsToLanding(game);
  lowerPiece(game, rows);
  game.score += rows * game.rules.hardDropPoints;
  return lock(game);
}

/** Tops the grace up rather than adding to it, so that pausing often earns nothing more. */
function grantGrace(game: Game): boolean {
  const graceLeftMs = game.graceEndsMs > game.clockMs ? game.graceEndsMs - game.clockMs : 0;
  game.dueMs += RESUME_GRACE_MS - graceLeftMs;
  game.graceEndsMs = game.clockMs + RESUME_GRACE_MS;
  return false;
}

const DESCRIPTORS = {
  [Action.Left]: {
    perform: moveLeft,
    isShift: true,
    button: "left",
    prompt: "LEFT",
    scenarioNames: ["left"],
    replayMark: "L",
  },
  [Action.Right]: {
    perform: moveRight,
    isShift: true,
    button: "right",
    prompt: "RIGHT",
    scenarioNames: ["right"],
    replayMark: "R",
  },
  [Action.SoftDrop]: {
    perform: softDrop,
    button: "down",
    prompt: "DOWN",
    scenarioNames: ["down"],
    replayMark: "D",
  },
  [Action.HardDrop]: {
    perform: hardDrop,
    button: "drop",
    prompt: "DROP",
    scenarioNames: ["drop"],
    replayMark: "X",
  },
  [Action.TurnRight]: {
    perform: (game: Game) => game.rules.turn(game, 1) && arrived(game, Arrival.Turned),
    isTurn: true,
    button: "rotateRight",
    prompt: "TURN>",
    scenarioNames: ["rotateRight"],
    replayMark: "C",
  },
  [Action.TurnLeft]: {
    perform: (game: Game) => game.rules.turn(game, 3) && arrived(game, Arrival.Turned),
    isTurn: true,
    button: "rotateLeft",
    prompt: "<TURN",
    scenarioNames: ["rotateLeft"],
    replayMark: "A",
  },
  [Action.Swap]: {
    perform: (game: Game) => game.rules.swap(game),
    isTurn: true,
    button: "hold",
    prompt: "HOLD",
    scenarioNames: ["flip", "hold"],
    replayMark: "H",
  },
  [Action.Pause]: { perform: grantGrace, button: "start", scenarioNames: [], replayMark: "P" },
} as const;

export const ACTIONS: Record<Action, ActionDescriptor> = DESCRIPTORS;

export type ActionName = (typeof DESCRIPTORS)[Action]["scenarioNames"][number];

/**
 * Acts on the falling piece, and returns whether anything changed. If gravity is overdue, the
 * action counts as made just before it: the player aimed at the piece as it was shown.
 * @hot 8
 */
export function act(game: Game, action: Action, atMs: number): boolean {
  const actionMs = atMs < game.dueMs && atMs < game.endsAtMs ? atMs : lastQuietMs(game);
  if (actionMs > game.clockMs) game.clockMs = actionMs;
  return ACTIONS[action].perform(game);
}
