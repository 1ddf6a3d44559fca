/** What the drivers of one-wire strips share. */
import { board } from "../board.ts";
import type { WiringTables } from "../tables.ts";

/**
 * On an STM32, `neopixel` connects the pin to its SPI port once and trusts it to stay so. But
 * `load()` disconnects it, as does driving it low, and the strip would freeze until power-off.
 */
export function connectDataPin(tables: WiringTables): void {
  if (tables.IS_STM32) board.pinMode(tables.DATA_PIN, "af_output");
}
