import { BUTTON_NAMES } from "../../hal/button.ts";
import type { WiringTables } from "../../hal/espruino/tables.ts";
import { driverOf } from "../../hal/leds/entries.ts";
import type { Config } from "../config/schema.ts";

/** This reaches the firmware as the board's own global of this name, rather than as text. */
export class PinName {
  constructor(readonly name: string) {}
}

/** The desktop has only the names of the board's pins and ports. */
export type Wiring = Record<keyof WiringTables | "DRIVER" | "INPUT", unknown>;

function ifFitted(name: string | null | undefined): PinName | null {
  return name ? new PinName(name) : null;
}

export function wiringTables({
  board,
  pins,
  input,
  buttons,
  matrix,
  features,
}: Config): Wiring & { LED_COUNT: number } {
  const driver = driverOf(matrix);
  const ledCount = matrix.width * matrix.height;
  const spiPort = board.spiPorts.find(
    ({ data, clock }) => data.includes(pins.data) && clock.includes(pins.clock),
  );
  return {
    DRIVER: matrix.driver,
    INPUT: input,
    IS_STM32: board.family === "stm32",
    IS_NATIVE: features.native,
    LED_COUNT: ledCount,
    DATA_PIN: new PinName(pins.data),
    CLOCK_PIN: new PinName(pins.clock),
    SELECT_PIN: new PinName(pins.select),
    LED_PINS: driver.wires.map((name) => new PinName(pins[name])),
    SPI_PORT: ifFitted(spiPort?.name),
    DRIVER_TABLE: Int32Array.from(driver.table?.(ledCount) ?? []),
    HAS_LED_POWER: pins.ledPower !== null,
    LED_POWER_PIN: ifFitted(pins.ledPower),
    BUZZER_PIN: ifFitted(pins.buzzer),
    BUTTON_PINS: BUTTON_NAMES.map((name) => ifFitted(buttons[name])),
    FITTED_BUTTONS: BUTTON_NAMES.reduce((bits, name, i) => bits | (+!!buttons[name] << i), 0),
    // Any pin can stand in for one that is not fitted.
    BUTTON_PINS_BACKWARDS: BUTTON_NAMES.map((name) =>
      ifFitted(buttons[name] ?? buttons.start),
    ).reverse(),
  };
}
