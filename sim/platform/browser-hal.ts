/** Implements the game's hardware interface, hal/hal.ts, in a browser. */

import CRC32 from "crc-32";
import { BUTTON_NAMES, type Button } from "../../hal/button.ts";
import type { Hal } from "../../hal/hal.ts";
import { fromBase64, toBase64 } from "../../lib/common/bytes.ts";
import type { Config } from "../../lib/config/schema.ts";
import type { Clock } from "./clock.ts";
import type { Files } from "./store.ts";
import type { Switches } from "./switches.ts";

/** What the simulated board is soldered to. */
export interface Parts {
  clock: Clock;
  switches: Switches;
  files: Files;
  /** Whether presses reach this game. They do not while another game has the matrix. */
  hasButtons(): boolean;
  /** Takes a copy of each frame that is sent, without the spare entry. */
  showFrame(entries: Int32Array): void;
  drawSeed(): number;
  playTone(hertz: number): void;
}

export function isFitted(config: Config, button: Button): boolean {
  return config.buttons[BUTTON_NAMES[button]] !== null;
}

export function createBrowserHal(config: Config, parts: Parts): Hal {
  const { clock, switches } = parts;
  const ledCount = config.matrix.width * config.matrix.height;
  const frame = new Int32Array(ledCount + 1);
  const isWired = (button: Button): boolean => isFitted(config, button) && parts.hasButtons();
  return {
    frame,
    sendFrame: () => parts.showFrame(frame.slice(0, ledCount)),
    lookUpAll(keys, results, table) {
      const count = Math.min(keys.length, results.length);
      for (let i = 0; i < count; i++) results[i] = table[keys[i]];
    },
    watchButtons(onEdge) {
      switches.watch((button, isDown, atMs) => {
        // A release always gets through, so that no button is left down.
        if (isDown ? isWired(button) : isFitted(config, button)) onEdge(button, isDown, atMs);
      });
    },
    isButtonDown: (button) => isWired(button) && switches.isContactClosed(button),
    nowMs: () => clock.nowMs,
    startTimer: (callback, delayMs) => clock.startTimer(callback, delayMs),
    stopTimer: (timer) => clock.stopTimer(timer),
    randomSeed: () => parts.drawSeed(),
    ...parts.files,
    // A damaged save can hold any character. `bstr` takes the low byte of each, and never throws.
    checksum: (text) => CRC32.bstr(text) >>> 0,
    toBase64,
    fromBase64,
    playTone: (hertz) => parts.playTone(hertz),
    // A page has no power to save, and the game has already put the LEDs out.
    sleep: () => {},
    wake: (onReady) => onReady(),
  };
}
