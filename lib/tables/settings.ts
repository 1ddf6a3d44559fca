/** What a config makes of the settings' descriptors: their first values, and the menu. */
import { BUTTON_NAMES } from "../../hal/button.ts";
import { isMonochrome } from "../../hal/leds/entries.ts";
import type { SettingTables } from "../../src/app/base/tables.ts";
import { Command, ItemField } from "../../src/app/screens/menu.ts";
import {
  LEVEL,
  REPEAT,
  REPEAT_SPEEDS,
  SETTINGS,
  type Setting,
} from "../../src/app/settings/list.ts";
import { ACTIONS } from "../../src/engine/actions.ts";
import { HASH_BITS } from "../../src/formats/settings.ts";
import { FASTEST_REPEAT_MS } from "../config/play.ts";
import type { Config } from "../config/schema.ts";
import { hasSound } from "./features.ts";
import { hashOf } from "./fingerprint.ts";

/** One place in the list of settings, as a config fills it. */
export interface Slot {
  /** The config's key for it, as a message would name it. */
  key: string;
  value: number;
  /** This is never 0, which is what a missing value has. */
  configHash: number;
}

function isOffered({ needs }: Setting, config: Config): boolean {
  const { features, matrix } = config;
  return !needs || { ...features, sound: hasSound(config), colour: !isMonochrome(matrix) }[needs];
}

function slotOf(setting: Setting, config: Config): Slot {
  const { section, key, dependsOn = [], choices } = setting;
  const configured = (name: string): unknown => (config[section] as Record<string, unknown>)[name];
  const first = key ? configured(key) : setting.byDefault;
  const chosen = choices?.find(({ name }) => name === first);
  const source = [key ? first : dependsOn.map(configured), isOffered(setting, config)];
  return {
    key: `${section}.${key ?? dependsOn.join(" or ")}`,
    value: chosen?.id ?? (typeof first === "number" ? first - 1 : Number(first)),
    configHash: hashOf(source, HASH_BITS) || 1,
  };
}

export function slotsOf(config: Config): Slot[] {
  // The buttons' actions stand or fall together.
  const configHash =
    hashOf(
      BUTTON_NAMES.map((name) => config.buttons[name]),
      HASH_BITS,
    ) || 1;
  const actions = Object.entries(ACTIONS);
  const slots = BUTTON_NAMES.map((name): Slot => {
    const [action] = actions.find(([, { button }]) => button === name) ?? [];
    return { key: "buttons", value: Number(action), configHash };
  });
  for (const setting of SETTINGS) slots[setting.slot] = slotOf(setting, config);
  return slots;
}

/** By value. The level has no names: the menu shows it as a number, up to the rules' top level. */
function namesOf({ byDefault, choices, most = 0 }: Setting): string[] {
  if (choices) return choices.toSorted((a, b) => a.id - b.id).map(({ name }) => name.toUpperCase());
  if (typeof byDefault === "boolean") return ["OFF", "ON"];
  return Array.from({ length: most }, (_, index) => `${index + 1}`);
}

function menuItem(command: Command, label: string, names: string[], slot?: number): string {
  const fields: unknown[] = [];
  fields[ItemField.Command] = command;
  fields[ItemField.Slot] = slot;
  fields[ItemField.Label] = label;
  fields.splice(ItemField.FirstName, 0, ...names);
  return fields.join();
}

function menuItems(config: Config): string[] {
  const ifSaves = (item: string): string[] => (config.features.saves ? [item] : []);
  const confirmation = [">", "SURE?", "DONE"];
  const settings = SETTINGS.filter((setting) => isOffered(setting, config)).flatMap((setting) => [
    menuItem(Command.ChangeSetting, setting.label, namesOf(setting), setting.slot),
    ...(setting === LEVEL ? ifSaves(menuItem(Command.ShowScores, "SCORES", [">"])) : []),
  ]);
  return [
    ...settings,
    menuItem(Command.MapButtons, "BUTTONS", [">"]),
    menuItem(Command.ResetSettings, "RESET", confirmation),
    ...ifSaves(menuItem(Command.EraseScores, "ERASE SCORES", confirmation)),
  ];
}

export function settingTables(config: Config): SettingTables {
  const { debounceMs, repeatDelayMs, repeatMs } = config.handling;
  const slots = slotsOf(config);
  const atEachSpeed = (ms: number, part: "delay" | "period"): Int32Array => {
    const times = new Int32Array(REPEAT.choices.length);
    for (const { id, name } of REPEAT.choices) {
      times[id] = Math.max(Math.round(ms * REPEAT_SPEEDS[name][part]), FASTEST_REPEAT_MS);
    }
    return times;
  };
  return {
    DEFAULT_SETTINGS: Int32Array.from(slots, (slot) => slot?.value),
    CONFIG_HASHES: Int32Array.from(slots, (slot) => slot?.configHash),
    MENU_ITEMS: menuItems(config),
    DEBOUNCE_MS: debounceMs,
    REPEAT_DELAYS_MS: atEachSpeed(repeatDelayMs, "delay"),
    REPEAT_PERIODS_MS: atEachSpeed(repeatMs, "period"),
  };
}
