import type { IntArray } from "../int-array.ts";
import type { Pin, SpiPort } from "./board.ts";

/** The board's wiring, which lib/tables works out from the config. */
export interface WiringTables {
  IS_STM32: boolean;
  /** Whether the hot code is compiled to Thumb. */
  IS_NATIVE: boolean;
  LED_COUNT: number;

  DATA_PIN: Pin;
  /** These two are only for drivers that have such a wire. */
  CLOCK_PIN: Pin;
  SELECT_PIN: Pin;
  /** Every pin that the driver uses. */
  LED_PINS: Pin[];
  /** The hardware SPI port that has the data and clock pins, if one does. */
  SPI_PORT: SpiPort | null;
  /** What the driver's own `table` gave. */
  DRIVER_TABLE: IntArray;

  /** Whether a pin switches the LEDs' supply; high is on. */
  HAS_LED_POWER: boolean;
  LED_POWER_PIN: Pin;
  /** A build with no buzzer has no sound, and never reads this. */
  BUZZER_PIN: Pin;
  /** By `Button`: its pin, or null where it is not fitted. */
  BUTTON_PINS: (Pin | null)[];
  /** A bit for each button that is fitted, and the pins from the last button to the first. */
  FITTED_BUTTONS: number;
  BUTTON_PINS_BACKWARDS: Pin[];
}
