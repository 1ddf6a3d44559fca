/** The `pins` and `buttons` sections, and whether the board can do what they ask. */

import { z } from "zod";
import { BUTTON_NAMES } from "../../hal/button.ts";
import type { DriverName } from "../../hal/espruino/drivers/index.ts";
import { INPUTS, type InputName } from "../../hal/espruino/inputs/index.ts";
import { driverOf } from "../../hal/leds/entries.ts";
import { type Board, pinName } from "./boards.ts";
import { anyOf, nearest, quote } from "./words.ts";

const needed = pinName.optional();
const optional = pinName.nullish();

export const pinsSchema = z.strictObject({
  data: needed,
  clock: needed,
  select: needed,
  buzzer: optional,
  ledPower: optional,
});

export const buttonsSchema = z.strictObject({
  left: needed,
  right: needed,
  down: optional,
  drop: needed,
  rotateRight: needed,
  rotateLeft: optional,
  hold: optional,
  start: needed,
});

export interface Pinout {
  pins: Required<z.output<typeof pinsSchema>>;
  buttons: Required<z.output<typeof buttonsSchema>>;
}

const PICO_PINOUT: Pinout = {
  pins: { data: "B15", clock: "B13", select: "B14", buzzer: "A5", ledPower: null },
  buttons: {
    left: "B3",
    right: "B4",
    down: "B5",
    drop: "A8",
    rotateRight: "B10",
    rotateLeft: "B1",
    hold: "A7",
    start: "A6",
  },
};

const ESP32_PINOUT: Pinout = {
  pins: { data: "D23", clock: "D18", select: "D19", buzzer: "D4", ledPower: null },
  buttons: {
    left: "D32",
    right: "D33",
    down: "D25",
    drop: "D26",
    rotateRight: "D27",
    rotateLeft: "D14",
    hold: "D13",
    start: "D21",
  },
};

type Given = { [Section in keyof Pinout]: Partial<Pinout[Section]> };

/** Fills in the pins that were left out, which depend on the board. */
export function withDefaultPins(board: Board, { pins, buttons }: Given): Pinout {
  const defaults = board.boardIds.includes("ESP32") ? ESP32_PINOUT : PICO_PINOUT;
  const given = (section: object): object =>
    Object.fromEntries(Object.entries(section).filter(([, pin]) => pin !== undefined));
  return {
    pins: { ...defaults.pins, ...given(pins) },
    buttons: { ...defaults.buttons, ...given(buttons) },
  };
}

interface Wired extends Pinout {
  board: Board;
  input: InputName;
  matrix: { driver: DriverName };
}

export interface PinUse {
  /** Its key in the config, such as "buttons.left". */
  key: string;
  pin: string;
}

/** Every pin that has a wire on it. */
export function pinsInUse({ pins, buttons, matrix }: Wired): PinUse[] {
  const outputs = [...driverOf(matrix).wires, "buzzer", "ledPower"] as const;
  return [
    ...outputs.map((name) => ({ key: `pins.${name}`, pin: pins[name] })),
    ...BUTTON_NAMES.map((name) => ({ key: `buttons.${name}`, pin: buttons[name] })),
  ].filter((use): use is PinUse => use.pin !== null);
}

function isButton({ key }: PinUse): boolean {
  return key.startsWith("buttons.");
}

/** Why the board cannot use this pin for this job, beside the `others`. */
function objection(
  use: PinUse,
  others: PinUse[],
  { board, input, matrix }: Wired,
): string | undefined {
  const { key, pin } = use;
  if (!board.pins.includes(pin)) return `the ${board.name} has no such pin to spare`;

  const sharer = others.find((other) => other.pin === pin);
  if (sharer) return `${sharer.key} has that pin too`;

  const isStm32 = board.family === "stm32";
  if (isButton(use) && INPUTS[input].usesInterrupts) {
    if (board.noButtonPins.includes(pin)) return `the ${board.name} cannot watch that pin`;
    const rival = others.find((other) => isButton(other) && other.pin.slice(1) === pin.slice(1));
    if (isStm32 && rival) {
      return `it shares interrupt line ${pin.slice(1)} with ${rival.key}, on ${rival.pin}`;
    }
  }
  if (key === "pins.buzzer" && board.noBuzzerPins.includes(pin)) {
    return "that pin has no hardware PWM for a buzzer";
  }
  const isStrip = key === "pins.data" && !driverOf(matrix).wires.includes("clock");
  const isSpiData = board.spiPorts.some(({ data }) => data.includes(pin));
  if (isStrip && isStm32 && board.spiPorts.length > 0 && !isSpiData) {
    return `the ${board.name} can drive a strip only from an SPI data (MOSI) pin`;
  }
  return undefined;
}

function advice(use: PinUse, others: PinUse[], config: Wired): string {
  const free = config.board.pins.filter((pin) => !objection({ ...use, pin }, others, config));
  if (free.length === 0) return "No suitable pin is free: move another wire, or set it to null";
  if (free.length === 1) return `Use ${quote(free[0])}`;
  return `The nearest that would work is ${quote(nearest(use.pin, free))}; use ${anyOf(free)}`;
}

export function pinFaults(config: Wired): string[] {
  const uses = pinsInUse(config);
  return uses.flatMap((use, index) => {
    // Against earlier pins only, so that a clash is reported once.
    const reason = objection(use, uses.slice(0, index), config);
    if (!reason) return [];
    const others = uses.filter((other) => other !== use);
    return [`${use.key} is ${quote(use.pin)}: ${reason}. ${advice(use, others, config)}.`];
  });
}
