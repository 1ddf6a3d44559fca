import type { IntArray } from "../int-array.ts";
import type { Pin, SerialPort, SpiPort } from "./board.ts";

/** The board's wiring, which lib/console/tables works out from the config. */
export interface WiringTables {
  IS_STM32: boolean;
  IS_ESP32: boolean;
  /** Whether the hot code is compiled to Thumb. */
  IS_NATIVE: boolean;
  LED_COUNT: number;
  /** How many LEDs come before the matrix in the chain, and stay dark. */
  SKIPPED_LEDS: number;

  DATA_PIN: Pin;
  /** These two are only for drivers that have such a wire. */
  CLOCK_PIN: Pin;
  SELECT_PIN: Pin;
  /** The driver's pins that have to be driven low while the LEDs have no power. */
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
  /** The cell's voltage at which its pin reads 1. A build with no such pin reads neither. */
  BATTERY_FULL_SCALE_MILLIVOLTS: number;
  BATTERY_PIN: Pin;

  /** A build with no link reads none of the other four. */
  HAS_LINK: boolean;
  LINK_PORT: SerialPort;
  LINK_OUT_PIN: Pin;
  LINK_IN_PIN: Pin;
  /** Whether the port also listens on its sending pin, and has no other. */
  LINK_HAS_ONE_PIN: boolean;

  /** By `Button`: its pin, or null where it has none. */
  BUTTON_PINS: (Pin | null)[];
  /** A bit for each button that has a pin, and the pins from the last button to the first. */
  FITTED_BUTTONS: number;
  BUTTON_PINS_BACKWARDS: Pin[];
  /** One of the device's inputs, and the level that it is pulled to. */
  INPUT_PIN: Pin;
  INPUT_PULL: number;
  /** A bit for each button that is the input device's own. */
  OWN_BUTTONS: number;
  /** What the device's own `table` gave. */
  INPUT_TABLE: IntArray;

  /** Each scale turns a reading's distance from the centre into dead zones, rightwards or downwards. */
  STICK_X_PIN: Pin;
  STICK_Y_PIN: Pin;
  STICK_X_SCALE: number;
  STICK_Y_SCALE: number;
  PAD_LATCH_PIN: Pin;
  PAD_CLOCK_PIN: Pin;
  PAD_DATA_PIN: Pin;
  PAD_BITS: number;
}
