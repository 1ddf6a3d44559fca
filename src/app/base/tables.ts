/** What lib/console/tables works out from the config for the app. None of it changes at run time. */
import type { IntArray } from "../../../hal/int-array.ts";
import type { EngineTables, Table } from "../../engine/tables.ts";

export interface PictureTables {
  LED_COUNT: number;
  MATRIX_WIDTH: number;
  MATRIX_HEIGHT: number;
  /** By x × MATRIX_HEIGHT + y: the pixel's place in the chain. */
  LED_OF_PIXEL: Table;
  /** The same the other way round. */
  PIXEL_OF_LED: Table;

  /** Whether the matrix is laid out for more than one playfield, and how wide each is. */
  SHARES_MATRIX: boolean;
  PLAYFIELD_WIDTH: number;

  // The places of the pit, and of all that is round it, are for a playfield with its origin at 0.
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
  /** The sprite of a low cell, which that of an empty one follows; its badge, and whether that can show. */
  BATTERY_ICON: number;
  BATTERY_BADGE: number;
  WARNS_IN_PLAY: boolean;

  /** Whether the pieces have a maker's own colours. A paused game stores the usual ones, by these tables. */
  HAS_OWN_COLOURS: boolean;
  STORED_COLOURS: IntArray;
  SHOWN_COLOURS: Table;

  /** How many of the coming pieces are shown, and how many of those whole. The rest are one LED each. */
  NEXT_COUNT: number;
  NEXT_BOX_COUNT: number;
  /** The top right pixel of each of them, and of the box for the held piece. */
  NEXT_PIXELS: Table;
  HOLD_PIXEL: number;
  SHOWS_HELD_PIECE: boolean;
  /** Whether the boxes are in the pit's corners. The next piece's can move left as far as this. */
  HAS_PREVIEWS_IN_PIT: boolean;
  LAST_NEXT_PIXEL: number;
  BOX_HEIGHT: number;
  /** By piece × PIECE_SIZE: its pixels in a box, counted from that corner. */
  PREVIEW_OFFSETS: Table;
  /** The same for the first of the coming pieces, in its usual box, as LEDs. */
  NEXT_LEDS: Table;

  /** The characters that the readout has room for, if any; its top left pixel; and 10 to that power. */
  READOUT_SLOTS: number;
  READOUT_PIXEL: number;
  READOUT_LIMIT: number;

  /** The bar for what is left of a race or a time limit, from the end that goes last. */
  METER_LEDS: Table;
  METER_COLOUR: number;
  SPENT_METER_COLOUR: number;
  /** These take that colour while the stack reaches above that cell. */
  DANGER_LEDS: Table;
  DANGER_COLOUR: number;
  DANGER_CELL: number;
  /** In versus: the LEDs of the garbage's bar and of the rival's mark, from the floor up, and their colours. */
  GARBAGE_LEDS: Table;
  RIVAL_LEDS: Table;
  IS_BAR_IN_PIT: boolean;
  WAITING_COLOUR: number;
  MARK_COLOUR: number;
  BARE_BAR_COLOUR: number;
  BARE_MARK_COLOUR: number;
  /** A monochrome matrix with a small pit has only their sounds. */
  SHOWS_BANNERS: boolean;
  /** What shows behind the pit is centred in this many columns, and starts in this row. */
  BADGE_SPAN: number;
  BADGE_TOP: number;

  /** Each sprite is its width and then its layers: a colour, and a byte for each column. */
  SPRITES: Table;
  /** By sprite: where it starts. One more entry marks the end of the last. */
  SPRITE_STARTS: Table;
  /** The row in which a card's icon starts, if the matrix has room for all that is below it. */
  CARD_TOP: number;
  /** The title's name, in the font's own characters. */
  TITLE_NAME: string;
  /** The title's pieces in the order in which they fall: a colour, then four pixels. */
  TITLE_PILE: Table;
  /** How many rows each of them falls. */
  TITLE_FALL: number;
  /** The LEDs of an error's red cross. */
  FAULT_LEDS: Table;
  /** The self-test's pattern, as pairs of an LED and the entry from there to the next pair's LED. */
  SELF_TEST_PATTERN: Table;
}

export interface SettingTables {
  /** By slot: the value that the config gives a setting. */
  DEFAULT_SETTINGS: Table;
  /** By slot: a number that changes whenever that value, or whether the menu offers it, does. */
  CONFIG_HASHES: Table;
  /** Each item's fields, joined by commas: see `ItemField`. Each use of this makes the list anew. */
  MENU_ITEMS: string[];
  /** The opponent's item comes after these, and takes the level's place in versus. */
  MENU_LENGTH: number;
  /** By action: what asks for its button, or nothing if it keeps the one that it has. */
  BUTTON_PROMPTS: string[];
  /** The button that goes back a letter in the initials. */
  BACK_BUTTON: number;
  /** Whether the drop button is the top of a cross, where a thumb can roll onto it. */
  IS_DROP_ON_CROSS: boolean;
  DEBOUNCE_MS: number;
  /** These are by their settings' values. A period of 0 is instant. */
  REPEAT_DELAYS_MS: Table;
  REPEAT_PERIODS_MS: Table;
  SOFT_DROP_PERIODS_MS: Table;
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
  HAS_EFFECTS: boolean;
  HAS_DEMO: boolean;
  /** An empty cell puts a console to sleep, even one that never sleeps when it is left alone. */
  HAS_SLEEP: boolean;
  SLEEPS_WHEN_IDLE: boolean;
  HAS_REPLAYS: boolean;
  HAS_BATTERY: boolean;
  HAS_LINK: boolean;
  /** Native code does without the short cuts that the interpreter needs, and so saves their bytes. */
  IS_NATIVE: boolean;
  /** Whether each frame of play is compared with the last, to send no more LEDs than have changed. */
  COMPARES_FRAMES: boolean;
  /** How many places the bot tries before it lets a press in. */
  PLACES_PER_THOUGHT: number;
  LOW_MILLIVOLTS: number;
  EMPTY_MILLIVOLTS: number;
  /** The game options that are not at their defaults, as JSON, and a short hash of them. */
  GAME_OPTIONS: string;
  FINGERPRINT: string;
  /** The link's greeting has 14 bits of that hash. */
  OPTIONS_HASH: number;
  /** How long the link waits for an answer: this, and a random part of that. */
  LINK_SILENCE_MS: number;
  LINK_SCATTER_MS: number;
  /** The room for a replay in RAM, and the least that a new game has beside a finished one. */
  RECORDER_WORDS: number;
  RECORDER_SPARE_WORDS: number;
}

export type AppTables = EngineTables & PictureTables & SettingTables & SoundTables & FeatureTables;
