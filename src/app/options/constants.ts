/** The player's options. The build takes them from flash.config.js: see lib/tables. */
import type { IntArray } from "../../../hal/int-array.ts";

export declare const HAS_MENU: boolean;
export declare const HAS_SAVES: boolean;
export declare const HAS_SOUND: boolean;
export declare const HAS_DEMO: boolean;
export declare const HAS_SLEEP: boolean;
export declare const HAS_REPLAYS: boolean;

/** By `Setting`. Only the menu changes them; without it, the build folds each into the code. */
export declare const SETTINGS: number[];
export declare const DEFAULT_SETTINGS: IntArray;
/** By `Setting`: changes whenever the config's value, or the choice on offer, does. */
export declare const SETTING_STAMPS: IntArray;

/** By the repeat setting. */
export declare const REPEAT_DELAYS_MS: number[];
export declare const REPEAT_PERIODS_MS: number[];
/** One PALETTE for each brightness, in the standard colours and then the colour-blind ones. */
export declare const PALETTES: IntArray;
export declare const BRIGHTNESS_LEVELS: number;

/** Each is a `Setting` or a `Command`, its label and the names of its values, joined by commas. */
export declare const MENU_ITEMS: string[];

/** The game options that are not at their defaults, as JSON, and a short hash of them. */
export declare const GAME_OPTIONS: string;
export declare const FINGERPRINT: string;
