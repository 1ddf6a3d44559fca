/** The board's wiring. The build works it out from flash.config.js: see lib/tables. */

/** The file in drivers/ that stands behind driver.ts. */
export declare const DRIVER: string;

export declare const IS_STM32: boolean;

export declare const DATA_PIN: Pin;
/** Only for drivers that have a clock. */
export declare const CLOCK_PIN: Pin;
/** The hardware SPI port that has the data and clock pins, if one does. */
export declare const SPI_PORT: SpiPort | null;
/** Only for the MAX7219. */
export declare const SELECT_PIN: Pin;
/** By byte sent to the MAX7219s: its place among their rows, which the addresses 1 to 8 follow. */
export declare const MAX7219_SEND_ORDER: IntArray;

/** Every pin that the driver uses. */
export declare const LED_PINS: Pin[];

/** Only with sound. */
export declare const BUZZER_PIN: Pin;
/** Whether a pin switches the LEDs' supply; high is on. */
export declare const HAS_LED_POWER: boolean;
export declare const LED_POWER_PIN: Pin;

/** In the order of `Button`; null where a button is not fitted. */
export declare const BUTTON_PINS: (Pin | null)[];
