/** The settings as they stand. */
import { Button } from "../../../hal/button.ts";
import type { Action } from "../../engine/actions.ts";
import { listOf } from "../../formats/records.ts";
import {
  hashInSetting,
  type StoredSettings,
  storedSetting,
  valueInSetting,
} from "../../formats/settings.ts";
import type { AppTables } from "../base/tables.ts";
import type { Canvas } from "../picture/canvas.ts";
import { BRIGHTNESS, COLOURS, DELAY, NINTH_BUTTON_SLOT, REPEAT } from "./list.ts";

export interface Settings {
  /** By slot: see list.ts. Only the menu changes them. */
  values: Uint8Array;
  /** What a button does in play. */
  actionOf(button: Button): Action;
  buttonFor(action: Action): Button;
  /** Gives the canvas the palette for the brightness and the colours that are set. */
  applyPalette(): void;
  /** Takes up stored values. One that is missing, or that the config has since changed, is reset. */
  adopt(stored: StoredSettings): void;
  toStored(): StoredSettings;
}

/**
 * @native
 * @inline
 */
export function slotOfButton(button: Button): number {
  return button < Button.RotateHalf ? button : NINTH_BUTTON_SLOT;
}

export function createSettings(tables: AppTables, canvas: Canvas): Settings {
  const { CONFIG_HASHES, DEFAULT_SETTINGS, DIM_COLOURS, PALETTES } = tables;
  const values = new Uint8Array(DEFAULT_SETTINGS);

  /**
   * @native
   * @inline
   */
  function actionOf(button: Button): Action {
    return values[slotOfButton(button)];
  }

  /** @native */
  function buttonFor(action: Action): Button {
    return values[NINTH_BUTTON_SLOT] === action ? Button.RotateHalf : values.indexOf(action);
  }

  /** @native */
  function applyPalette(): void {
    const size = 1 + 2 * DIM_COLOURS;
    const start = (values[COLOURS.slot] * BRIGHTNESS.most + values[BRIGHTNESS.slot]) * size;
    canvas.palette = PALETTES.subarray(start, start + size);
  }

  /** @native */
  function adoptIfCurrent(stored: number, slot: number): void {
    if (slot < values.length && hashInSetting(stored) === CONFIG_HASHES[slot]) {
      values[slot] = valueInSetting(stored);
    }
  }

  function adopt(stored: StoredSettings): void {
    // Settings that were saved with no delay of their own had it in the repeat's speed.
    stored[DELAY.slot] ||= stored[REPEAT.slot];
    values.set(DEFAULT_SETTINGS);
    stored.forEach((each, slot) => {
      adoptIfCurrent(each | 0, slot);
    });
    applyPalette();
  }

  function toStored(): StoredSettings {
    return listOf(values, values.length).map((value, slot) =>
      storedSetting(CONFIG_HASHES[slot], value),
    );
  }

  return { values, actionOf, buttonFor, applyPalette, adopt, toStored };
}
