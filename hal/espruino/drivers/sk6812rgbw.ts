/** SK6812 RGBW: three colour bytes and a white one for each LED, on one data wire. */
import { packColour, type Rgb } from "../../colour.ts";
import { board } from "../board.ts";
import { COLOUR_STRIP, type LedDriver } from "./driver.ts";
import { connectDataPin } from "./neopixel.ts";

export const sk6812rgbw: LedDriver = {
  ...COLOUR_STRIP,
  title: "SK6812 RGBW",
  wires: ["data"],
  bitsPerLed: 32,

  encode(values, order) {
    const white = Math.min(...values);
    return packColour(values.map((value) => value - white) as Rgb, order) | (white << 24);
  },

  create(tables) {
    const { DATA_PIN, LED_COUNT } = tables;
    const write = board.require("neopixel").write;
    const frame = new Int32Array(LED_COUNT + 1);
    // `neopixel` insists on a multiple of three bytes, so up to two of the spare entry's go too.
    const sentBytes = new Uint8Array(frame.buffer, 0, (((LED_COUNT * 4 + 2) / 3) | 0) * 3);

    /** @inline */
    function sendFrame(): void {
      frame[LED_COUNT] = 0;
      write(DATA_PIN, sentBytes);
    }

    return { frame, sendFrame, start: () => connectDataPin(tables) };
  },
};
