import { BUTTON_NAMES } from "../../hal/button.ts";
import type { Config } from "../config/schema.ts";
import { fingerprintOf } from "../tables/fingerprint.ts";
import { menuSettings, settingStamps } from "../tables/menu.ts";
import { sealRecord } from "./records.ts";
import { PLACES, TABLE_COUNT } from "./shapes.ts";

/** What a config asks of a board's saves, as plain JSON. */
export interface SaveNeeds {
  fingerprint: string;
  /** By `Setting`: its key in the config, and the stamp that a saved value needs in order to count. */
  settings: { key: string; stamp: number }[];
  /** The most that the settings, and this config's scores and paused game, can take. */
  mostBytes: number;
}

/** Ten digits: more points than anyone scores, and 115 days in milliseconds. */
const HUGE = 9_999_999_999;
const LARGEST_STAMPED_SETTING = 2 ** 21 - 1;
const ROWS_KEPT_ABOVE_PIT = 3;
const CHECKSUM_DIGITS = 10;

/** For a record whose every number is at its longest. */
function mostBytesOf(value: unknown): number {
  const sealed = sealRecord(value);
  return CHECKSUM_DIGITS + sealed.length - sealed.indexOf("[".charCodeAt(0));
}

function mostBytes({ game }: Config, settingCount: number): number {
  const settings = Array(settingCount).fill(LARGEST_STAMPED_SETTING);
  const scores = ["AAA", Array(TABLE_COUNT).fill(Array(PLACES).fill([HUGE, "AAA"]))];
  const cells = btoa("x".repeat((game.width + 1) * (game.height + ROWS_KEPT_ABOVE_PIT)));
  const progress = [30, HUGE, 9_999_999, 999, HUGE, -999_999];
  const modern = [[-1, false], Array(7).fill(6), [999, false], [999, false], [-999, 15]];
  const pausedGame = [1, 3, HUGE, -HUGE, 999, 999, progress, cells, modern];
  return mostBytesOf(settings) + mostBytesOf(scores) + mostBytesOf(pausedGame);
}

export function saveNeeds(config: Config): SaveNeeds {
  const keys = [...BUTTON_NAMES.map(() => "buttons"), ...menuSettings(config).map((s) => s.key)];
  const settings = settingStamps(config).map((stamp, setting) => ({ key: keys[setting], stamp }));
  return {
    fingerprint: fingerprintOf(config.game),
    settings,
    mostBytes: mostBytes(config, settings.length),
  };
}
