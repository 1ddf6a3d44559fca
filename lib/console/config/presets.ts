/** Configs for the parts that makers most often have. docs/presets.md has a recipe for each. */
import { once } from "../../common/once.ts";
import { SIZE_KEYS } from "./case.ts";
import { type KeyPath, valueAt, withSetting, withSettings } from "./edits.ts";
import type { Section } from "./literal.ts";
import { type ConfigFile, parseConfig } from "./schema.ts";

export interface Preset {
  title: string;
  /** Another board may be chosen in its place. */
  board: string;
  /** Only what differs from the defaults. */
  sections: Pick<ConfigFile, "matrix" | "game" | "case">;
  /** A circuit board's copper fixes its pins, so a preset with these takes no other board or input. */
  wiring?: Pick<ConfigFile, "pins" | "buttons">;
}

export const PRESETS = {
  pcb: {
    title: "The handheld, on a circuit board that a factory assembles",
    board: "pico",
    sections: { matrix: { led: "sk6805-ec15" }, case: { leds: "pcb" } },
    // Start gives up A6, since the cell's divider needs a pin that can read a voltage.
    wiring: { pins: { ledPower: "B14", battery: "A6" }, buttons: { start: "B13" } },
  },
  carrier: {
    title: "A 16×16 panel, on a circuit board that you solder",
    board: "pico",
    sections: {
      matrix: { width: 16, height: 16 },
      game: { height: 16 },
      case: { leds: "pcb", pcb: "carrier" },
    },
    wiring: { pins: { ledPower: null, battery: null } },
  },
  handheld: { title: "The handheld, wired by hand from strip", board: "pico", sections: {} },
  "esp32-16x16": {
    title: "An ESP32 with a 16×16 panel",
    board: "esp32",
    sections: { matrix: { width: 16, height: 16 }, game: { height: 16 }, case: { leds: "panel" } },
  },
  "panel-8x32": {
    title: "An 8×32 panel, upright",
    board: "esp32",
    sections: {
      matrix: { width: 8, height: 32 },
      game: { width: 8, height: 24 },
      case: { leds: "panel" },
    },
  },
  max7219: {
    title: "Four MAX7219 modules, upright",
    board: "esp32",
    sections: {
      matrix: { driver: "max7219", width: 8, height: 32 },
      game: { width: 8, height: 24 },
    },
  },
  table: {
    title: "A table of 12 mm pixels",
    board: "esp32",
    sections: { matrix: { driver: "ws2811", limitMilliamps: 2500 }, case: { leds: "pixels" } },
  },
} satisfies Record<string, Preset>;

export type PresetName = keyof typeof PRESETS;

function settingsIn(sections: Record<string, object>): [KeyPath, unknown][] {
  return Object.entries(sections).flatMap(([section, keys]) =>
    Object.entries(keys).map(([key, value]): [KeyPath, unknown] => [`${section}.${key}`, value]),
  );
}

/** Pins are a maker's own, unless the file has every one of a preset's settings. */
function pathsSetBy({ sections, wiring }: Preset, file: Section): KeyPath[] {
  const all = settingsIn({ ...sections, ...wiring });
  const isChosen = all.every(([path, value]) => valueAt(file, path) === value);
  return (isChosen ? all : settingsIn(sections)).map(([path]) => path);
}

const defaults = once(() => parseConfig({}));

/** The keys of `matrix` that tell one preset's display from another's. */
export function matrixOf({ sections }: Preset): Section {
  const { driver, width, height } = { ...defaults().matrix, ...sections.matrix };
  return { driver, width, height };
}

/** Puts a preset in place of any other. The rest of the file stays. */
export function withPreset(file: Section, { board, sections, wiring }: Preset): Section {
  // Whatever another preset sets goes back to its default.
  let plain = withSetting(file, "board", board);
  for (const path of Object.values<Preset>(PRESETS).flatMap((other) => pathsSetBy(other, file))) {
    const written = valueAt(plain, path);
    if (written && written !== valueAt(defaults(), path))
      plain = withSetting(plain, path, undefined);
  }
  // The sizes of one kind of LEDs are not those of another.
  const isOnCarrier = valueAt(file, "case.pcb") === "carrier";
  const isSameKind =
    sections.case?.leds === valueAt(file, "case.leds") &&
    isOnCarrier === (sections.case?.pcb === "carrier");
  if (sections.case?.leds && !isSameKind) {
    for (const key of SIZE_KEYS) plain = withSetting(plain, `case.${key}`, undefined);
  }
  if (wiring && file.input !== undefined) plain = withSetting(plain, "input", "buttons");
  return withSettings(plain, { ...sections, ...wiring });
}
