/**
 * What a player can do.
 * @native
 */
import { arrived, capScore, followClock, lock } from "./course.ts";
import { lastQuietMs, makeDueAfterRow, postponeByRows } from "./due.ts";
import { countHeldShift, countPress, restartCount, UNJUDGED } from "./figures.ts";
import { Arrival, type Game } from "./game.ts";
import { receiveRow } from "./garbage.ts";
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
  /** The engine has nothing to do for this: its clock simply is not moved on. */
  Pause = 7,
  /**
   * Takes gravity's next row a moment early. At Modern's top levels several rows fall in one
   * millisecond, and only this lets a replay put a move between them.
   */
  Fall = 8,
  TurnHalf = 9,
  /** A held direction makes these moves, which are not presses. */
  RepeatLeft = 10,
  RepeatRight = 11,
  /** These are the other player's doing: the first row of an attack arrives, and each further row. */
  Attack = 12,
  AttackRow = 13,
}

/** @shortNames */
export interface ActionDescriptor {
  /** Acts on the falling piece, and returns whether anything changed. */
  perform(game: Game): boolean;
  /** A shift repeats while its button is held. */
  isShift?: boolean;
  /** A turn changes the piece where it is. */
  isTurn?: boolean;
  /** Finesse counts each press of this, even one that is blocked. */
  isCounted?: boolean;
  /** The config's name for the button that has this action at first, if one does. */
  button?: string;
  /** What the menu shows to ask for another button. An action without this keeps its button. */
  prompt?: string;
  /** Its names in a scenario. */
  scenarioNames: readonly string[];
  /** Its letter in a replay file. */
  replayMark: string;
}

/** @hot 8 */
function moveLeft(game: Game): boolean {
  return tryShift(game, game.centre - 1) && arrived(game, Arrival.Shifted);
}

function moveRight(game: Game): boolean {
  return tryShift(game, game.centre + 1) && arrived(game, Arrival.Shifted);
}

/** @hot 3 */
function repeatShift(game: Game, action: Action, step: number): boolean {
  if (!tryShift(game, game.centre + step)) return false;
  if (game.tables.HAS_FIGURES) countHeldShift(game, action);
  return arrived(game, Arrival.Shifted);
}

/** @hot 2 */
function turn(game: Game, quarterTurns: number): boolean {
  return game.rules.turn(game, quarterTurns) && arrived(game, Arrival.Turned);
}

function swap(game: Game): boolean {
  const hasChanged = game.rules.swap(game);
  if (game.tables.HAS_FIGURES && hasChanged) restartCount(game);
  return hasChanged;
}

function softDrop(game: Game): boolean {
  if (game.tables.HAS_FIGURES) game.pressesOnPiece = UNJUDGED;
  if (!rowsToLanding(game)) return game.rules.softDropLocks && lock(game);
  lowerPiece(game, 1);
  makeDueAfterRow(game);
  game.score += game.rules.softDropPoints;
  capScore(game);
  return arrived(game, Arrival.Fell);
}

/** @hot 2 */
function hardDrop(game: Game): boolean {
  game.score += rowsToLanding(game) * game.rules.hardDropPoints;
  game.centre = game.landing;
  return lock(game);
}

function fall(game: Game): boolean {
  if (!rowsToLanding(game)) return false;
  postponeByRows(game, 1);
  lowerPiece(game, 1);
  return arrived(game, Arrival.Fell);
}

const DESCRIPTORS = {
  [Action.Left]: {
    perform: moveLeft,
    isShift: true,
    isCounted: true,
    button: "left",
    prompt: "LEFT",
    scenarioNames: ["left"],
    replayMark: "L",
  },
  [Action.Right]: {
    perform: moveRight,
    isShift: true,
    isCounted: true,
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
    perform: (game: Game) => turn(game, 1),
    isTurn: true,
    isCounted: true,
    button: "rotateRight",
    prompt: "TURN RIGHT",
    scenarioNames: ["rotateRight"],
    replayMark: "C",
  },
  [Action.TurnLeft]: {
    perform: (game: Game) => turn(game, 3),
    isTurn: true,
    isCounted: true,
    button: "rotateLeft",
    prompt: "TURN LEFT",
    scenarioNames: ["rotateLeft"],
    replayMark: "A",
  },
  [Action.Swap]: {
    perform: swap,
    isTurn: true,
    button: "hold",
    prompt: "HOLD",
    scenarioNames: ["flip", "hold"],
    replayMark: "H",
  },
  [Action.Pause]: { perform: () => false, button: "start", scenarioNames: [], replayMark: "P" },
  [Action.Fall]: { perform: fall, scenarioNames: [], replayMark: "G" },
  [Action.TurnHalf]: {
    perform: (game: Game) => turn(game, 2),
    isTurn: true,
    isCounted: true,
    button: "rotateHalf",
    prompt: "HALF TURN",
    scenarioNames: ["rotateHalf"],
    replayMark: "F",
  },
  [Action.RepeatLeft]: {
    perform: (game: Game) => repeatShift(game, Action.Left, -1),
    scenarioNames: [],
    replayMark: "l",
  },
  [Action.RepeatRight]: {
    perform: (game: Game) => repeatShift(game, Action.Right, 1),
    scenarioNames: [],
    replayMark: "r",
  },
  [Action.Attack]: {
    perform: (game: Game) => game.tables.HAS_VERSUS && receiveRow(game, true),
    scenarioNames: [],
    replayMark: "I",
  },
  [Action.AttackRow]: {
    perform: (game: Game) => game.tables.HAS_VERSUS && receiveRow(game, false),
    scenarioNames: [],
    replayMark: "i",
  },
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
  followClock(game);
  if (game.tables.HAS_FIGURES && ACTIONS[action].isCounted) countPress(game, action);
  return ACTIONS[action].perform(game);
}
