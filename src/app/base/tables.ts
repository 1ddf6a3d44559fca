/** What lib/tables works out from the config for the app. None of it changes at run time. */
import type { IntArray } from "../../../hal/int-array.ts";
import type { EngineTables, Table } from "../../engine/tables.ts";

export interface PictureTables {
  LED_COUNT: number;
  MATRIX_WIDTH: number;
  MATRIX_HEIGHT: number;
  /** By x × MATRIX_HEIGHT + y: the pixel's place in the chain. */
  LED_OF_PIXEL: Table;
  /** By cell of the pit: its LED. Cells out of sight get the frame's spare entry. */
  LED_OF_CELL: Table;
  /** By LED: its cell, less TOP_CELL. Round the pit that is a wall, and further out an empty cell. */
  CELL_OF_LED: IntArray;

  /** By colour: its entry in the frame. 0 is dark, then come the dim colours, then the same lit. */
  FIRST_PALETTE: IntArray;
  /** One palette for each brightness, in the standard colours and then the colour-blind ones. */
  PALETTES: IntArray;
  /** How many dim colours there are: take this from a lit colour to dim it. */
  DIM_COLOURS: number;
  /** On a monochrome matrix a dim colour looks like a lit one, and has to stay out of the pit. */
  CAN_DIM: boolean;
  WHITE: number;
  ACCENT: number;

  SHOWS_NEXT_PIECE: boolean;
  /** By piece × PIECE_SIZE: the LEDs that show it as the next piece. */
  PREVIEW_LEDS: Table;
  /** The same for the held piece. With no room for it, each is the frame's spare entry. */
  HOLD_LEDS: Table;
  /** The title's picture and an error's red cross, as pairs of an LED and its colour. */
  TITLE_PICTURE: Table;
  FAULT_PICTURE: Table;
  /** The self-test's pattern, as pairs of an LED and the entry from there to the next pair's LED. */
  SELF_TEST_PATTERN: Table;

  /** The space, then "-" to "Z": five bits for each column, leftmost lowest, then a 1. */
  FONT: Table;
  /** How many lines of text fit with a gap between them, and how many without. */
  SPACED_LINES: number;
  PACKED_LINES: number;
}

export interface SettingTables {
  /** By slot: the value that the config gives a setting. */
  DEFAULT_SETTINGS: Table;
  /** By slot: a number that changes whenever that value, or whether the menu offers it, does. */
  CONFIG_HASHES: Table;
  /** Each item's fields, joined by commas: see `ItemField`. */
  MENU_ITEMS: string[];
  DEBOUNCE_MS: number;
  /** By the value of the repeat setting. */
  REPEAT_DELAYS_MS: Table;
  REPEAT_PERIODS_MS: Table;
}

export interface SoundTables {
  /** Each note is its pitch in hertz, or 0 for a rest, above its length. A 0 ends a phrase. */
  NOTES: Table;
  /** The tune is the first phrase. By `Effect`: where each of the others starts. */
  EFFECT_STARTS: Table;
}

export interface FeatureTables {
  HAS_MENU: boolean;
  HAS_SAVES: boolean;
  HAS_SOUND: boolean;
  HAS_DEMO: boolean;
  HAS_SLEEP: boolean;
  HAS_REPLAYS: boolean;
  /** The game options that are not at their defaults, as JSON, and a short hash of them. */
  GAME_OPTIONS: string;
  FINGERPRINT: string;
}

/** The most that each record's text can take. */
export interface RecordTables {
  SETTINGS_BYTES: number;
  SCORES_BYTES: number;
  PAUSED_GAME_BYTES: number;
}

export type AppTables = EngineTables &
  PictureTables &
  SettingTables &
  SoundTables &
  FeatureTables &
  RecordTables;
