/** APA102: 32 zero bits, then a header byte and three colour bytes for each LED. */
import { packColour, unpackColour } from "../../colour.ts";
import { COLOUR_STRIP, type LedDriver } from "./driver.ts";
import { openSpi } from "./spi.ts";

/** The header is three ones, then the five-bit dimmer, which flickers unless it is full. */
const HEADER = 0xff;

export const apa102: LedDriver = {
  ...COLOUR_STRIP,
  title: "APA102",
  aliases: ["sk9822"],
  wires: ["data", "clock"],
  bitsPerLed: 32,
  defaults: { ...COLOUR_STRIP.defaults, colourOrder: "BGR" },
  encode: (values, order) => (packColour(values, order) << 8) | HEADER,
  decode: (entry, order) => unpackColour(entry >>> 8, order),

  create(tables) {
    const { LED_COUNT } = tables;
    const { spi, startSpi } = openSpi(tables);
    const frame = new Int32Array(LED_COUNT + 1);
    const ledBytes = new Uint8Array(frame.buffer, 0, LED_COUNT * 4);
    const startFrame = new Uint8Array(4);
    // Each LED delays the data by half a clock, so more clocks must follow. They carry zeros, which
    // cannot light an LED past the end, and which the SK9822, a common copy, needs 32 of to update.
    const endFrame = new Uint8Array(4 + ((LED_COUNT + 15) >> 4));

    /** @inline */
    function sendFrame(): void {
      spi.write(startFrame, ledBytes, endFrame);
    }

    return { frame, sendFrame, start: startSpi };
  },
};
