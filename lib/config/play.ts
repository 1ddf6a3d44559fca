/** The sections of flash.config.js that are about playing, not about hardware. */

import { z } from "zod";
import { COLOUR_SETS } from "../tables/colours.ts";
import { gameSchema } from "./game.ts";
import type { Config } from "./schema.ts";
import { choice } from "./words.ts";

/** The strip takes half of a 17 ms frame to write, so a board cannot repeat faster. */
export const FASTEST_REPEAT_MS = 17;

const handlingSchema = z.strictObject({
  debounceMs: z.int().min(1).max(100).default(10),
  repeatDelayMs: z.int().min(FASTEST_REPEAT_MS).max(2000).default(167),
  repeatMs: z.int().min(FASTEST_REPEAT_MS).max(1000).default(33),
  flashing: z.boolean().default(true),
});

const isOn = z.boolean().default(true);

const featuresSchema = z.strictObject({
  modern: isOn,
  modes: isOn,
  menu: isOn,
  saves: isOn,
  sound: isOn,
  demo: isOn,
  sleep: isOn,
  replays: isOn,
});

export const playSections = {
  game: gameSchema.prefault({}),
  handling: handlingSchema.prefault({}),
  picture: z
    .strictObject({
      colours: choice(COLOUR_SETS, { colorblind: "colour-blind" }).default("standard"),
    })
    .prefault({}),
  sound: z.strictObject({ effects: isOn, music: isOn }).prefault({}),
  features: featuresSchema.prefault({}),
};

/** Games that the config asks for, but leaves out of the build. */
export function featureFaults({ game, features }: Config): string[] {
  const faults: string[] = [];
  if (game.rules === "modern" && !features.modern) {
    faults.push(
      'game.rules is "modern", but features.modern is false: use "classic", or set it to true.',
    );
  }
  if (game.mode !== "marathon" && !features.modes) {
    faults.push(
      `game.mode is "${game.mode}", but features.modes is false: use "marathon", or set it to true.`,
    );
  }
  return faults;
}
