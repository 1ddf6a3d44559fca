/** The values of hal/constants.ts and hal/espruino/constants.ts. */

import { BUTTON_NAMES } from "../../hal/button.ts";
import type * as HalConstants from "../../hal/constants.ts";
import { DRIVER_PINS } from "../config/pins.ts";
import type { Config } from "../config/schema.ts";

/** Reaches the firmware as the board's own global of this name, rather than as text. */
export class PinName {
  constructor(readonly name: string) {}
}

export function bakeHal({ matrix, handling }: Config): typeof HalConstants {
  return { LED_COUNT: matrix.width * matrix.height, DEBOUNCE_MS: handling.debounceMs };
}

function ifFitted(name: string | null | undefined): PinName | null {
  return name ? new PinName(name) : null;
}

/** What is sent first is pushed furthest along the chain, so the last chip leads. */
function max7219SendOrder(chipCount: number): number[] {
  const order: number[] = [];
  for (let digit = 0; digit < 8; digit++) {
    for (let chip = chipCount - 1; chip >= 0; chip--) {
      order.push(chipCount * 8 + digit, chip * 8 + digit);
    }
  }
  return order;
}

export function bakeWiring({ board, pins, buttons, matrix }: Config): Record<string, unknown> {
  const spiPort = board.spiPorts.find(
    ({ data, clock }) => data.includes(pins.data) && clock.includes(pins.clock),
  );
  return {
    DRIVER: matrix.driver,
    IS_STM32: board.family === "stm32",
    DATA_PIN: new PinName(pins.data),
    CLOCK_PIN: new PinName(pins.clock),
    SPI_PORT: ifFitted(spiPort?.name),
    SELECT_PIN: new PinName(pins.select),
    MAX7219_SEND_ORDER: Int32Array.from(max7219SendOrder((matrix.width * matrix.height) >> 6)),
    LED_PINS: DRIVER_PINS[matrix.driver].map((name) => new PinName(pins[name])),
    HAS_LED_POWER: pins.ledPower !== null,
    BUZZER_PIN: ifFitted(pins.buzzer),
    LED_POWER_PIN: ifFitted(pins.ledPower),
    BUTTON_PINS: BUTTON_NAMES.map((name) => ifFitted(buttons[name])),
  };
}
