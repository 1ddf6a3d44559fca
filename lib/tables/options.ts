/** The values of src/app/options/constants.ts. */

import type * as OptionConstants from "../../src/app/options/constants.ts";
import { FASTEST_REPEAT_MS } from "../config/play.ts";
import type { Config } from "../config/schema.ts";
import { COLOUR_SETS, coloursFor } from "./colours.ts";
import type { BakedEngine } from "./engine.ts";
import { fingerprintOf, fixedOptions } from "./fingerprint.ts";
import { planLayout } from "./layout.ts";
import { hasSound, initialSettings, menuItems, REPEAT_SPEEDS, settingStamps } from "./menu.ts";
import { BRIGHTNESS_LEVELS, bakePalette } from "./palette.ts";

function everyPalette({ matrix, game }: Config, { inkSet, pieces }: BakedEngine): number[] {
  const layout = planLayout(matrix, game, pieces);
  const levels = Array.from({ length: BRIGHTNESS_LEVELS }, (_, index) => index + 1);
  return COLOUR_SETS.flatMap((set) => {
    const colours = coloursFor(set, inkSet, matrix.gamma);
    return levels.flatMap((brightness) => bakePalette(colours, { ...matrix, brightness }, layout));
  });
}

export function bakeOptions(config: Config, engine: BakedEngine): typeof OptionConstants {
  const { features, game, handling } = config;
  const atEachSpeed = (ms: number, part: number): number[] =>
    Object.values(REPEAT_SPEEDS).map((parts) =>
      Math.max(Math.round(ms * parts[part]), FASTEST_REPEAT_MS),
    );
  return {
    HAS_MENU: features.menu,
    HAS_SAVES: features.saves,
    HAS_SOUND: hasSound(config),
    HAS_DEMO: features.demo,
    HAS_SLEEP: features.sleep,
    HAS_REPLAYS: features.replays,
    SETTINGS: initialSettings(config),
    DEFAULT_SETTINGS: Int32Array.from(initialSettings(config)),
    SETTING_STAMPS: Int32Array.from(settingStamps(config)),
    REPEAT_DELAYS_MS: atEachSpeed(handling.repeatDelayMs, 0),
    REPEAT_PERIODS_MS: atEachSpeed(handling.repeatMs, 1),
    PALETTES: Int32Array.from(everyPalette(config, engine)),
    BRIGHTNESS_LEVELS,
    MENU_ITEMS: menuItems(config),
    GAME_OPTIONS: JSON.stringify(fixedOptions(game)),
    FINGERPRINT: fingerprintOf(game),
  };
}
