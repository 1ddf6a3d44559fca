/** The keys of flash.config.js that have a control of their own. The schema judges their values. */
import { COLOUR_ORDERS, DRIVERS } from "../../hal/colour.ts";
import { CORNERS, DIRECTIONS, ROTATIONS } from "../../hal/led-map.ts";
import { MODES, RULES } from "../../lib/config/game.ts";
import type { Config } from "../../lib/config/schema.ts";
import { COLOUR_SETS } from "../../lib/tables/colours.ts";

export type Section = "game" | "handling" | "picture" | "sound" | "matrix" | "features";

export interface Field {
  label: string;
  /** A switch, a number in steps of this size, or a list to choose from. */
  control: "switch" | number | readonly (string | number)[];
}

type Sections = { [Name in Section]: { [Key in keyof Config[Name]]?: Field } };

export const FIELDS: Sections = {
  game: {
    rules: { label: "Rules", control: RULES },
    mode: { label: "Mode", control: MODES },
    width: { label: "Pit width", control: 1 },
    height: { label: "Pit height", control: 1 },
    shapes: { label: "Shapes", control: ["tetrominoes", "pentominoes"] },
    startLevel: { label: "First level", control: 1 },
    startRows: { label: "Random rows", control: 1 },
    spawnRow: { label: "Spawn row", control: 1 },
    preview: { label: "Show the next piece", control: "switch" },
    flip: { label: "Flip", control: "switch" },
  },
  handling: {
    debounceMs: { label: "Debounce, ms", control: 1 },
    repeatDelayMs: { label: "Repeat after, ms", control: 1 },
    repeatMs: { label: "Repeat each, ms", control: 1 },
    flashing: { label: "Full rows flash", control: "switch" },
  },
  picture: {
    colours: { label: "Colours", control: COLOUR_SETS },
  },
  sound: {
    effects: { label: "Effects", control: "switch" },
    music: { label: "Music", control: "switch" },
  },
  matrix: {
    driver: { label: "Driver", control: DRIVERS },
    width: { label: "Matrix width", control: 1 },
    height: { label: "Matrix height", control: 1 },
    firstLed: { label: "First LED", control: CORNERS },
    direction: { label: "Direction", control: DIRECTIONS },
    serpentine: { label: "Serpentine", control: "switch" },
    rotation: { label: "Rotation", control: ROTATIONS },
    colourOrder: { label: "Colour order", control: COLOUR_ORDERS },
    gamma: { label: "Gamma", control: 0.1 },
    brightness: { label: "Brightness", control: 1 },
    limitMilliamps: { label: "Current limit, mA", control: 1 },
  },
  features: {
    modern: { label: "Modern rules", control: "switch" },
    modes: { label: "Sprint, Ultra and Dig", control: "switch" },
    menu: { label: "Menu", control: "switch" },
    saves: { label: "Saves", control: "switch" },
    sound: { label: "Sound", control: "switch" },
    demo: { label: "Demo", control: "switch" },
    sleep: { label: "Sleep", control: "switch" },
    replays: { label: "Replays", control: "switch" },
  },
};
