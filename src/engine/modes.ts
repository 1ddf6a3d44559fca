/** The modes: what ends a game, other than a full pit, and what its result is. */
import type { EngineTables } from "./tables.ts";

/** @shortNames */
export interface Mode {
  /** Saves and replays store this. A new mode takes the next number. */
  id: number;
  /** Its name in the config, the menu and replay files. */
  name: string;
  /** Whether it starts at the level that the player chose, and not at level 1. */
  hasChosenLevel?: boolean;
  /** A race is won by clearing rows, and its result is a time. Any other result is a score. */
  isRace?: boolean;
  /** How many rows the race is over. */
  raceRows?: number;
  /** Whether the race is through rows that the game has put in the pit, and only those count. */
  isDig?: boolean;
  /** Whether those rows have one hole each, and rise from the floor as others are cleared. */
  rowsRise?: boolean;
  timeLimitMs?: number;
  /** An endless game has no gravity and no table of results, and its pit is emptied when it is full. */
  isEndless?: boolean;
  /** In versus, clears send garbage, the level rises by the clock, and only the winner counts. */
  isVersus?: boolean;
  /** Whether play begins at once, with no countdown. */
  startsAtOnce?: boolean;
  /** Its icon, drawn as src/app/picture/icons.ts describes. */
  drawing: string;
}

export const marathon = {
  id: 0,
  name: "marathon",
  hasChosenLevel: true,
  startsAtOnce: true,
  drawing: `
    .......
    .CC.CC.
    C..C..C
    C..C..C
    .CC.CC.`,
} as const satisfies Mode;

export const versus = {
  id: 6,
  name: "versus",
  isVersus: true,
  drawing: `
    C.....R
    .C...R.
    ..C.R..
    W..C..W
    .WR.CW.
    .RW.WC.`,
} as const satisfies Mode;

export const MODES = [
  marathon,
  {
    id: 1,
    name: "sprint",
    isRace: true,
    raceRows: 40,
    drawing: `
      OW.W.W.
      O.W.W.W
      OW.W.W.
      O.W.W.W
      O......
      O......`,
  },
  {
    id: 2,
    name: "ultra",
    timeLimitMs: 120000,
    drawing: `
      .WWWWW.
      .WYYYW.
      ..WYW..
      ..W.W..
      .W.Y.W.
      .WWWWW.`,
  },
  {
    id: 3,
    name: "dig",
    isRace: true,
    isDig: true,
    drawing: `
      ...G...
      .GGGGG.
      ..GGG..
      W..G..W
      .W...WW
      WW.WW.W`,
  },
  {
    id: 4,
    name: "cheese",
    isRace: true,
    raceRows: 18,
    isDig: true,
    rowsRise: true,
    drawing: `
      .....YY
      ...YYYY
      .YYYY.Y
      YY.YYYY
      YYYY.YY
      YYYYYYY`,
  },
  {
    id: 5,
    name: "zen",
    isEndless: true,
    startsAtOnce: true,
    drawing: `
      ...P...
      P.PPP.P
      PP.P.PP
      .PPPPP.
      ...G...
      .GGGGG.`,
  },
  versus,
] as const satisfies Mode[];

/** The result is undefined for a mode that this build leaves out. */
export function modeOf(tables: EngineTables, id: number): Mode {
  const modes: Mode[] = tables.HAS_MODES ? MODES : [marathon];
  return modes.find((mode) => mode.id === id && (tables.HAS_VERSUS || !mode.isVersus)) as Mode;
}

export function startingRows(tables: EngineTables, mode: Mode): number {
  if (mode.rowsRise) return 0;
  return mode.isDig ? tables.DIG_ROWS : tables.START_ROWS;
}

export function firstLevel(mode: Mode, chosenLevel: number): number {
  return mode.hasChosenLevel ? chosenLevel : 1;
}
