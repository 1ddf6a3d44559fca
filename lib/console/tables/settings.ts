/** What a config makes of the settings' descriptors: their first values, and the menu. */
import { BUTTON_NAMES, Button } from "../../../hal/button.ts";
import { INPUTS } from "../../../hal/espruino/inputs/index.ts";
import { isMonochrome } from "../../../hal/leds/entries.ts";
import type { SettingTables } from "../../../src/app/base/tables.ts";
import { Icon } from "../../../src/app/picture/icons.ts";
import { Command, ItemField } from "../../../src/app/screens/menu.ts";
import {
  DELAY,
  LEVEL,
  MODE,
  OPPONENT,
  REPEAT,
  SETTINGS,
  type Setting,
  SOFT_DROP,
} from "../../../src/app/settings/list.ts";
import { slotOfButton } from "../../../src/app/settings/settings.ts";
import { ACTIONS } from "../../../src/engine/actions.ts";
import { versus } from "../../../src/engine/modes.ts";
import { HASH_BITS } from "../../../src/formats/settings.ts";
import { hasLink } from "../config/pins.ts";
import { SHORTEST_DELAY_MS, USUAL_PERIOD_MS } from "../config/play.ts";
import type { Config } from "../config/schema.ts";
import { spriteOf } from "../picture/tables/sprites.ts";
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

/** A period of 0 in the config chooses "instant", and leaves the other speeds as they usually are. */
function firstChoice(setting: Setting, { handling }: Config): Setting["byDefault"] {
  const isInstant =
    (setting === REPEAT && !handling.repeatMs) || (setting === SOFT_DROP && !handling.softDropMs);
  return isInstant ? "instant" : setting.byDefault;
}

/** Without native code the bot cannot keep the pace of a higher level than this. */
const TOP_LEVEL_IN_JAVASCRIPT = 1;

/** The names of the choices that this board cannot play, unless the config asks for one. */
function withheld(setting: Setting, config: Config): string[] {
  const { features, game } = config;
  if (setting === MODE) return features.versus ? [] : [versus.name];
  if (setting !== OPPONENT) return [];
  const canPlay = (name: string): boolean =>
    name === "link" ? hasLink(config) : features.native || Number(name) <= TOP_LEVEL_IN_JAVASCRIPT;
  return OPPONENT.choices
    .map(({ name }) => name)
    .filter((name) => !canPlay(name) && name !== game.opponent);
}

function slotOf(setting: Setting, config: Config): Slot {
  const { section, key, dependsOn = [], choices } = setting;
  const configured = (name: string): unknown => (config[section] as Record<string, unknown>)[name];
  const first = key ? configured(key) : firstChoice(setting, config);
  const chosen = choices?.find(({ name }) => name === first);
  const source = [key ? first : dependsOn.map(configured), isOffered(setting, config)];
  // A saved choice of the link must not outlast the link.
  if (setting === OPPONENT) source.push(hasLink(config));
  return {
    key: `${section}.${key ?? dependsOn.join(" or ")}`,
    value: chosen?.id ?? (typeof first === "number" ? first - 1 : Number(first)),
    configHash: hashOf(source, HASH_BITS) || 1,
  };
}

export function slotsOf(config: Config): Slot[] {
  // The buttons' actions stand or fall together. Fitting a ninth changes none of them.
  const configHash =
    hashOf(
      BUTTON_NAMES.slice(0, Button.RotateHalf).map((name) => config.buttons[name]),
      HASH_BITS,
    ) || 1;
  const actions = Object.entries(ACTIONS);
  const slots: Slot[] = [];
  BUTTON_NAMES.forEach((name, number) => {
    const [action] = actions.find(([, { button }]) => button === name) ?? [];
    slots[slotOfButton(number)] = { key: "buttons", value: Number(action), configHash };
  });
  for (const setting of SETTINGS) slots[setting.slot] = slotOf(setting, config);
  return slots;
}

/** By value: its picture and its name. The level has none, as the menu shows it as a number. */
function valuesOf(setting: Setting, config: Config): unknown[][] {
  const { byDefault, choices, most = 0, firstPicture } = setting;
  if (typeof byDefault === "boolean") {
    return [
      [Icon.Off, "OFF"],
      [Icon.On, "ON"],
    ];
  }
  const listed: { name: string; picture?: Icon }[] =
    choices?.toSorted((a, b) => a.id - b.id) ?? Array(most).fill({ name: "" });
  return listed.map(({ name, picture }, value) =>
    withheld(setting, config).includes(name)
      ? ["", ""]
      : [
          picture ?? (firstPicture ? firstPicture + value : spriteOf(name.toUpperCase())),
          name.toUpperCase(),
        ],
  );
}

function menuItem(
  command: Command,
  icon: Icon,
  label: string,
  slot?: number,
  values: unknown[][] = [],
): string {
  const fields: unknown[] = [];
  fields[ItemField.Command] = command;
  fields[ItemField.Slot] = slot;
  fields[ItemField.Icon] = icon;
  fields[ItemField.Label] = label;
  fields.splice(ItemField.FirstValue, 0, ...values.flat());
  return fields.join();
}

function menuItems(config: Config): string[] {
  const ifSaves = (item: string): string[] => (config.features.saves ? [item] : []);
  const itemOf = (setting: Setting): string => {
    const command = setting.section === "game" ? Command.ChooseGame : Command.ChangeSetting;
    return menuItem(command, setting.icon, setting.label, setting.slot, valuesOf(setting, config));
  };
  const settings = SETTINGS.filter(
    (setting) => isOffered(setting, config) && setting !== OPPONENT,
  ).flatMap((setting) => [
    itemOf(setting),
    ...(setting === LEVEL ? ifSaves(menuItem(Command.ShowScores, Icon.Podium, "SCORES")) : []),
  ]);
  return [
    ...settings,
    menuItem(Command.MapButtons, Icon.Buttons, "BUTTONS"),
    menuItem(Command.ResetSettings, Icon.Reset, "RESET"),
    ...ifSaves(menuItem(Command.EraseScores, Icon.Erase, "ERASE SCORES")),
    ...(config.features.versus ? [itemOf(OPPONENT)] : []),
  ];
}

function atEachSpeed({ choices = [] }: Setting, ms: number, shortestMs: number): Int32Array {
  const times = new Int32Array(choices.length);
  for (const { id, scale = 1 } of choices) {
    times[id] = scale && Math.max(Math.round((ms || USUAL_PERIOD_MS) * scale), shortestMs);
  }
  return times;
}

export function settingTables(config: Config): SettingTables {
  const { debounceMs, repeatDelayMs, repeatMs, softDropMs } = config.handling;
  const slots = slotsOf(config);
  const items = menuItems(config);
  const prompts = Object.values(ACTIONS).map(({ prompt = "" }) => prompt);
  return {
    DEFAULT_SETTINGS: Int32Array.from(slots, (slot) => slot?.value),
    CONFIG_HASHES: Int32Array.from(slots, (slot) => slot?.configHash),
    MENU_ITEMS: items,
    MENU_LENGTH: items.length - +config.features.versus,
    BUTTON_PROMPTS: prompts.slice(0, prompts.findLastIndex(Boolean) + 1),
    BACK_BUTTON: config.buttons.rotateLeft === null ? Button.RotateRight : Button.RotateLeft,
    IS_DROP_ON_CROSS: !!INPUTS[config.input].ownButtons?.includes("drop"),
    DEBOUNCE_MS: debounceMs,
    REPEAT_DELAYS_MS: atEachSpeed(DELAY, repeatDelayMs, SHORTEST_DELAY_MS),
    REPEAT_PERIODS_MS: atEachSpeed(REPEAT, repeatMs, 1),
    SOFT_DROP_PERIODS_MS: atEachSpeed(SOFT_DROP, softDropMs, 1),
  };
}
