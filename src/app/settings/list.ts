/**
 * The settings that a player can change. From each descriptor follow its key in the config, its
 * item in the menu, its control in the simulator and its place in the saves.
 */
import { MODES } from "../../engine/modes.ts";
import { RULESETS } from "../../engine/rules/index.ts";

export interface Setting {
  /** Its place in `values`, and in the saves. Slots 0 to 7 hold the action of each button. */
  slot: number;
  /** Its name in the menu, and that of its control in the simulator. */
  label: string;
  caption?: string;
  /** Where the config gives its first value. One that has no key depends on others of the section. */
  section: "game" | "matrix" | "handling" | "picture" | "sound";
  key?: string;
  dependsOn?: readonly string[];
  /** A switch is held as 0 or 1, a number as one less than itself, and a name as its choice's id. */
  byDefault: boolean | number | string;
  choices?: readonly { id: number; name: string; aliases?: readonly string[] }[];
  /** The largest that a number may be. The level has none, because that depends on the rules. */
  most?: number;
  /** The menu offers it only if the build has this. */
  needs?: "modes" | "modern" | "sound" | "colour";
}

export const MODE = {
  slot: 8,
  label: "MODE",
  caption: "Mode",
  section: "game",
  key: "mode",
  byDefault: "marathon",
  choices: MODES,
  needs: "modes",
} as const satisfies Setting;

export const RULES = {
  slot: 9,
  label: "RULES",
  caption: "Rules",
  section: "game",
  key: "rules",
  byDefault: "classic",
  choices: RULESETS,
  needs: "modern",
} as const satisfies Setting;

export const LEVEL = {
  slot: 10,
  label: "LEVEL",
  caption: "First level",
  section: "game",
  key: "startLevel",
  byDefault: 1,
} as const satisfies Setting;

export const BRIGHTNESS = {
  slot: 11,
  label: "BRIGHT",
  caption: "Brightness",
  section: "matrix",
  key: "brightness",
  byDefault: 5,
  most: 5,
} as const satisfies Setting;

export const REPEAT = {
  slot: 12,
  label: "REPEAT",
  section: "handling",
  dependsOn: ["repeatDelayMs", "repeatMs"],
  byDefault: "normal",
  choices: [
    { id: 0, name: "slow" },
    { id: 1, name: "normal" },
    { id: 2, name: "fast" },
    { id: 3, name: "fastest" },
  ],
} as const satisfies Setting;

/** Each speed's delay and period, as parts of the config's. */
export const REPEAT_SPEEDS = {
  slow: { delay: 1.5, period: 2 },
  normal: { delay: 1, period: 1 },
  fast: { delay: 0.8, period: 0.75 },
  fastest: { delay: 0.6, period: 0.5 },
};

export const FLASHING = {
  slot: 13,
  label: "FLASH",
  caption: "Full rows flash",
  section: "handling",
  key: "flashing",
  byDefault: true,
} as const satisfies Setting;

export const COLOURS = {
  slot: 14,
  label: "COLOURS",
  caption: "Colours",
  section: "picture",
  key: "colours",
  byDefault: "standard",
  choices: [
    { id: 0, name: "standard" },
    { id: 1, name: "colour-blind", aliases: ["colorblind"] },
  ],
  needs: "colour",
} as const satisfies Setting;

export const EFFECTS = {
  slot: 15,
  label: "SOUND",
  caption: "Effects",
  section: "sound",
  key: "effects",
  byDefault: true,
  needs: "sound",
} as const satisfies Setting;

export const MUSIC = {
  slot: 16,
  label: "MUSIC",
  caption: "Music",
  section: "sound",
  key: "music",
  byDefault: true,
  needs: "sound",
} as const satisfies Setting;

/** The menu shows them in this order. */
export const SETTINGS = [MODE, RULES, LEVEL, BRIGHTNESS, REPEAT, FLASHING, COLOURS, EFFECTS, MUSIC];
