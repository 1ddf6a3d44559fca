/**
 * Works out on the desktop whatever the board would otherwise have to: the values of every
 * constants.ts. Uses nothing of Node's, so the simulator can bake a config too.
 */

import type { Config } from "../config/schema.ts";
import { bakeEngine } from "./engine.ts";
import { bakeHal, bakeWiring } from "./hal.ts";
import { bakeOptions } from "./options.ts";
import { bakePicture } from "./picture.ts";
import { bakeSound } from "./sound.ts";

export type Constants = Record<string, unknown>;

export function bakeConstants(config: Config): Constants {
  const engine = bakeEngine(config.game, config.features);
  return {
    ...engine.constants,
    ...bakePicture(config, engine),
    ...bakeOptions(config, engine),
    ...bakeSound(),
    ...bakeHal(config),
    ...bakeWiring(config),
  };
}
