import { BUTTON_NAMES, type ButtonName } from "../../../hal/button.ts";
import { INPUTS } from "../../../hal/espruino/inputs/index.ts";
import type { WiringTables } from "../../../hal/espruino/tables.ts";
import { driverOf } from "../../../hal/leds/entries.ts";
import { PinName } from "../../espruino/compiler/passes/pin-name.ts";
import { isEsp32 } from "../config/boards.ts";
import { hasLink, pinsInUse } from "../config/pins.ts";
import type { Config } from "../config/schema.ts";
import { serialPortsFor } from "../config/serial-ports.ts";

/** The desktop has only the names of the board's pins and ports. */
export type Wiring = Record<keyof WiringTables | "DRIVER" | "INPUT", unknown>;

function ifFitted(name: string | null | undefined): PinName | null {
  return name ? new PinName(name) : null;
}

/** An ESP32's hardware port takes its input pin too, so it is used only if that is free. */
function spiPortFor(config: Config): string | undefined {
  const { board, pins } = config;
  const taken = pinsInUse(config).map(({ pin }) => pin);
  return board.spiPorts.find(
    ({ data, clock, claims }) =>
      data.includes(pins.data) &&
      clock.includes(pins.clock) &&
      !claims.some((pin) => taken.includes(pin)),
  )?.name;
}

function inputTables({ pins, buttons, input, joystick }: Config) {
  const { ownButtons = [], table = [], isActiveHigh } = INPUTS[input];
  const bitsOf = (has: (name: ButtonName) => boolean): number =>
    BUTTON_NAMES.reduce((bits, name, i) => bits | (+(buttons[name] !== null && has(name)) << i), 0);
  const pinOf = (name: ButtonName): string | null =>
    ownButtons.includes(name) ? null : buttons[name];
  const wiredNames = BUTTON_NAMES.filter((name) => name !== "rotateHalf" || buttons[name]);
  // A reading runs from 0 to 1, so it can be 0.5 from the centre.
  const stickScale = (isInverted: boolean): number =>
    Number(((isInverted ? -2 : 2) / joystick.deadZone).toFixed(2));
  return {
    INPUT: input,
    BUTTON_PINS: BUTTON_NAMES.map((name) => ifFitted(pinOf(name))),
    FITTED_BUTTONS: bitsOf((name) => !ownButtons.includes(name)),
    // Any pin can stand in for one that is not fitted.
    BUTTON_PINS_BACKWARDS: wiredNames
      .map((name) => ifFitted(pinOf(name) ?? buttons.start))
      .reverse(),
    INPUT_PIN: new PinName(BUTTON_NAMES.map(pinOf).find(Boolean) ?? pins.padData),
    INPUT_PULL: isActiveHigh ? 0 : 1,
    OWN_BUTTONS: bitsOf((name) => ownButtons.includes(name)),
    INPUT_TABLE: Int32Array.from(table),
    STICK_X_PIN: new PinName(pins.stickX),
    STICK_Y_PIN: new PinName(pins.stickY),
    STICK_X_SCALE: stickScale(joystick.invertX),
    STICK_Y_SCALE: stickScale(joystick.invertY),
    PAD_LATCH_PIN: new PinName(pins.padLatch),
    PAD_CLOCK_PIN: new PinName(pins.padClock),
    PAD_DATA_PIN: new PinName(pins.padData),
    PAD_BITS: table.length,
  };
}

export function wiringTables(
  config: Config,
): Wiring & { LED_COUNT: number; HAS_LINK: boolean; IS_NATIVE: boolean } {
  const { board, pins, matrix, features, battery } = config;
  const driver = driverOf(matrix);
  const ledCount = matrix.width * matrix.height;
  // ESP-IDF 4 never connects a strip's pin again once it has been driven. It rests low anyway.
  const lowWires = isEsp32(board) && driver.wires.length === 1 ? [] : driver.wires;
  return {
    ...inputTables(config),
    DRIVER: matrix.driver,
    IS_STM32: board.family === "stm32",
    IS_ESP32: isEsp32(board),
    IS_NATIVE: features.native,
    LED_COUNT: ledCount,
    SKIPPED_LEDS: matrix.skip,
    DATA_PIN: new PinName(pins.data),
    CLOCK_PIN: new PinName(pins.clock),
    SELECT_PIN: new PinName(pins.select),
    LED_PINS: lowWires.map((name) => new PinName(pins[name])),
    SPI_PORT: ifFitted(spiPortFor(config)),
    DRIVER_TABLE: Int32Array.from(driver.table?.(ledCount) ?? []),
    HAS_LED_POWER: pins.ledPower !== null,
    LED_POWER_PIN: ifFitted(pins.ledPower),
    BUZZER_PIN: ifFitted(pins.buzzer),
    BATTERY_PIN: ifFitted(pins.battery),
    BATTERY_FULL_SCALE_MILLIVOLTS: Math.round(1000 * board.analogVolts * battery.divider),
    HAS_LINK: hasLink(config),
    LINK_PORT: ifFitted(serialPortsFor(board, pins.linkOut, pins.linkIn)[0]?.name),
    LINK_OUT_PIN: ifFitted(pins.linkOut),
    LINK_IN_PIN: ifFitted(pins.linkIn),
    LINK_HAS_ONE_PIN: pins.linkIn === null,
  };
}
