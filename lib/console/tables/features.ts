import { driverOf } from "../../../hal/leds/entries.ts";
import type { FeatureTables } from "../../../src/app/base/tables.ts";
import { isEsp32 } from "../config/boards.ts";
import type { Config } from "../config/schema.ts";
import { fingerprintOf, fixedOptions, hashOf } from "./fingerprint.ts";

export function hasSound({ features, pins }: Config): boolean {
  return features.sound && pins.buzzer !== null;
}

/** An ESP32 hears each frame up to 183 ms late. To speak again before the answer is in would spoil that. */
function linkWaits({ board }: Config) {
  return isEsp32(board)
    ? { LINK_SILENCE_MS: 640, LINK_SCATTER_MS: 400 }
    : { LINK_SILENCE_MS: 300, LINK_SCATTER_MS: 160 };
}

export function featureTables(config: Config): Omit<FeatureTables, "HAS_LINK" | "IS_NATIVE"> {
  const { features, game, pins, battery } = config;
  return {
    HAS_MENU: features.menu,
    HAS_SAVES: features.saves,
    HAS_SOUND: hasSound(config),
    HAS_EFFECTS: features.effects,
    HAS_DEMO: features.demo,
    HAS_SLEEP: features.sleep || pins.battery !== null,
    SLEEPS_WHEN_IDLE: features.sleep,
    HAS_REPLAYS: features.replays,
    HAS_BATTERY: pins.battery !== null,
    COMPARES_FRAMES: features.native && !!driverOf(config.matrix).canStopShort,
    PLACES_PER_THOUGHT: features.native ? 4 : 1,
    LOW_MILLIVOLTS: Math.round(1000 * battery.lowVolts),
    EMPTY_MILLIVOLTS: Math.round(1000 * battery.emptyVolts),
    GAME_OPTIONS: JSON.stringify(fixedOptions(game)),
    FINGERPRINT: fingerprintOf(game),
    OPTIONS_HASH: hashOf(fixedOptions(game), 14),
    ...linkWaits(config),
    RECORDER_WORDS: 2048,
    RECORDER_SPARE_WORDS: 512,
  };
}
