/** The settings that the menu offers, and where in the config each gets its default. */
import { BUTTON_NAMES } from "../../hal/button.ts";
import { isMonochrome } from "../../hal/colour.ts";
import { Command, Setting } from "../../src/app/options/setting.ts";
import { MODES, RULES } from "../config/game.ts";
import type { Config } from "../config/schema.ts";
import { COLOUR_SETS } from "./colours.ts";
import { hashOf } from "./fingerprint.ts";
import { BRIGHTNESS_LEVELS } from "./palette.ts";

export interface MenuSetting {
  setting: Setting;
  label: string;
  /** Of its values. The level has none: it is shown as a number, up to the rules' top level. */
  names: string[];
  isOffered: boolean;
  /** The config's key for it, and what the config has there. */
  key: string;
  configured: unknown;
  initial: number;
}

/** Each speed's delay and period, as parts of the config's. */
export const REPEAT_SPEEDS = {
  SLOW: [1.5, 2],
  NORMAL: [1, 1],
  FAST: [0.8, 0.75],
  FASTEST: [0.6, 0.5],
};

export function hasSound({ features, pins }: Config): boolean {
  return features.sound && pins.buzzer !== null;
}

export function menuSettings(config: Config): MenuSetting[] {
  const { game, matrix, handling, picture, sound, features } = config;
  const oneOf = (values: readonly string[], configured: string) => ({
    names: values.map((name) => name.toUpperCase()),
    configured,
    initial: values.indexOf(configured),
  });
  const toggle = (configured: boolean) => ({
    names: ["OFF", "ON"],
    configured,
    initial: Number(configured),
  });
  const fromOne = (count: number, configured: number) => ({
    names: Array.from({ length: count }, (_, index) => `${index + 1}`),
    configured,
    initial: configured - 1,
  });
  const repeat = {
    ...oneOf(Object.keys(REPEAT_SPEEDS), "NORMAL"),
    configured: [handling.repeatDelayMs, handling.repeatMs],
  };
  const table: [
    Setting,
    string,
    string,
    Pick<MenuSetting, "names" | "configured" | "initial">,
    boolean?,
  ][] = [
    [Setting.Mode, "MODE", "game.mode", oneOf(MODES, game.mode), features.modes],
    [Setting.Rules, "RULES", "game.rules", oneOf(RULES, game.rules), features.modern],
    [Setting.Level, "LEVEL", "game.startLevel", fromOne(0, game.startLevel)],
    [
      Setting.Brightness,
      "BRIGHT",
      "matrix.brightness",
      fromOne(BRIGHTNESS_LEVELS, matrix.brightness),
    ],
    [Setting.Repeat, "REPEAT", "handling.repeatDelayMs or repeatMs", repeat],
    [Setting.Flashing, "FLASH", "handling.flashing", toggle(handling.flashing)],
    [
      Setting.Colours,
      "COLOURS",
      "picture.colours",
      oneOf(COLOUR_SETS, picture.colours),
      !isMonochrome(matrix),
    ],
    [Setting.Effects, "SOUND", "sound.effects", toggle(sound.effects), hasSound(config)],
    [Setting.Music, "MUSIC", "sound.music", toggle(sound.music), hasSound(config)],
  ];
  return table.map(([setting, label, key, values, isOffered = true]) => ({
    setting,
    label,
    key,
    isOffered,
    ...values,
  }));
}

/** By `Setting`. Each button starts with its own action. */
export function initialSettings(config: Config): number[] {
  return [...BUTTON_NAMES.keys(), ...menuSettings(config).map(({ initial }) => initial)];
}

/** By `Setting`, and never 0, which is what a missing value has. The buttons stand or fall together. */
export function settingStamps(config: Config): number[] {
  const buttons = BUTTON_NAMES.map((name) => config.buttons[name]);
  const sources = [
    ...BUTTON_NAMES.map(() => buttons),
    ...menuSettings(config).map(({ configured, isOffered }) => [configured, isOffered]),
  ];
  return sources.map((source) => hashOf(source, 16) || 1);
}

/** As MENU_ITEMS in src/app/options/constants.ts describes them. */
export function menuItems(config: Config): string[] {
  const settings = menuSettings(config)
    .filter(({ isOffered }) => isOffered)
    .map(({ setting, label, names }) => [setting, label, ...names]);
  const ifSaves = (...item: (string | number)[]) => (config.features.saves ? [item] : []);
  const afterLevel = settings.findIndex(([setting]) => setting === Setting.Level) + 1;
  const confirmation = [">", "SURE?", "DONE"];
  return [
    ...settings.slice(0, afterLevel),
    ...ifSaves(Command.Scores, "SCORES", ">"),
    ...settings.slice(afterLevel),
    [Command.Buttons, "BUTTONS", ">"],
    [Command.ResetSettings, "RESET", ...confirmation],
    ...ifSaves(Command.ResetScores, "ERASE SCORES", ...confirmation),
  ].map(String);
}
