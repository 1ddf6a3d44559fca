/** The LEDs' power switch, and the board's deep sleep. */
import type { Hal } from "../hal.ts";
import { board } from "./board.ts";
import type { Clock } from "./clock.ts";
import type { Input, Leds } from "./devices.ts";
import { createShortNaps } from "./short-naps.ts";
import type { WiringTables } from "./tables.ts";

/** The switch needs this long to close, and the LEDs to start. */
const POWER_UP_MS = 30;

/** Switches the LEDs on. Loading the rest of the firmware then takes longer than they need. */
export function powerUp(
  tables: WiringTables,
  clock: Clock,
  leds: Leds,
  input: Input,
): Pick<Hal, "sleep" | "wake"> {
  const { HAS_LED_POWER, LED_PINS, LED_POWER_PIN } = tables;
  if (HAS_LED_POWER) board.digitalWrite(LED_POWER_PIN, 1);
  const allowDeepSleep = board.global.setDeepSleep || (() => 0);
  const shortNaps = createShortNaps(tables);
  shortNaps.start();

  /** Data goes low first, or it would feed the unpowered LEDs through their inputs. */
  function sleep(): void {
    if (HAS_LED_POWER) {
      LED_PINS.forEach((pin) => {
        board.pinMode(pin, "output");
        board.digitalWrite(pin, 0);
      });
      board.digitalWrite(LED_POWER_PIN, 0);
    }
    shortNaps.stop();
    input.setAsleep?.(true);
    clock.sleep();
    allowDeepSleep(true);
  }

  function wake(onReady: () => void): void {
    allowDeepSleep(false);
    clock.wake();
    input.setAsleep?.(false);
    shortNaps.start();
    if (HAS_LED_POWER) {
      board.digitalWrite(LED_POWER_PIN, 1);
      board.setTimeout(() => {
        leds.start();
        onReady();
      }, POWER_UP_MS);
    } else {
      onReady();
    }
  }

  return { sleep, wake };
}
