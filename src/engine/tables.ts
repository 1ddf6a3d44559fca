/** Whole numbers that are only read. Espruino throws on a negative index. */
export type Table = ArrayLike<number>;

/**
 * The sizes and tables that the engine plays by. lib/console/tables works them out from the config, and the
 * board's build puts each value where it is read.
 */
export interface EngineTables {
  PIT_WIDTH: number;
  PIT_HEIGHT: number;
  /** The rows kept above row 0, for pieces to turn in. */
  HIDDEN_ROWS: number;
  /** The distance from a cell to the one below it: a row's cells and one wall. */
  STRIDE: number;
  /** The first cell, a wall, of row 0 and of the floor. */
  TOP_CELL: number;
  FLOOR_CELL: number;
  /** How many of the hidden rows, and of the pit's, lie above the 31 that a column's mask holds. */
  UNMASKED_ROWS: number;
  /** By the remainder by 37 of half a power of two, which is different for each: its bit's number. */
  BIT_NUMBERS: Table;
  /** The colour of the walls and the floor, and that of the random starting rows. */
  WALL_COLOUR: number;
  RUBBLE_COLOUR: number;
  /** How many random rows a game starts with, and how many if its mode is to dig through them. */
  START_ROWS: number;
  DIG_ROWS: number;
  /** The most rising rows that are in the pit at a time. */
  CHEESE_ROWS: number;

  /** The cells in a piece. Smaller pieces repeat their last cell, so that all have this many. */
  PIECE_SIZE: number;
  /**
   * Every piece in each of its four turns, as offsets from its centre, in reading order.
   * An "orientation" is the index at which one turn of one piece starts.
   */
  CELL_OFFSETS: Table;
  /** By piece: its letter, which only the desktop reads. */
  PIECE_NAMES: string;
  /** By piece: its colour, and the cell in which its centre appears. */
  PIECE_COLOURS: Table;
  SPAWN_CELLS: Table;
  /** By piece: the first cell down from there in which all of it is in view. */
  ENTRY_CELLS: Table;
  /** By ruleset, then by level: how long a row takes, in 64ths of a ms, which add up exactly. */
  GRAVITY: Table[];

  /** Classic deals the pieces numbered below this. */
  CLASSIC_PIECE_COUNT: number;
  HAS_FLIP: boolean;
  /** By orientation ÷ PIECE_SIZE: the orientation of its mirror image. */
  MIRROR_IMAGES: Table;

  /** Modern's seven pieces follow Classic's. Its I and its T have rules of their own. */
  FIRST_MODERN_PIECE: number;
  MODERN_I_PIECE: number;
  MODERN_T_PIECE: number;
  /** The offsets to try for each turn, in the order of rules/modern/kicks.ts, and where each turn's start. */
  KICKS: Table;
  KICK_STARTS: Table;
  /** By orientation ÷ PIECE_SIZE × STRIDE + the centre's column: the presses that finesse allows. */
  FEWEST_PRESSES: Table;

  /** Whether the bot has the styles that judge a whole pit, and their costs: see bot/levels.ts. */
  CAN_JUDGE_PITS: boolean;
  BOT_COSTS: Table;

  /** Whether the build has the rulesets besides Classic, and the modes besides Marathon. */
  HAS_MODERN: boolean;
  HAS_MODES: boolean;
  HAS_FIGURES: boolean;
  HAS_VERSUS: boolean;
}
