/** What the drivers with a clock wire share. Their chips take mode 0, highest bit first. */
import { board, type SpiPort } from "../board.ts";
import type { WiringTables } from "../tables.ts";

/** This is well under the MAX7219's 10 MHz, to allow for loose wires. */
export const CLOCK_HZ = 2500000;

export function openSpi(tables: WiringTables): { spi: SpiPort; startSpi(): void } {
  const spi = tables.SPI_PORT || new board.SPI();
  const startSpi = (): void =>
    spi.setup({ mosi: tables.DATA_PIN, sck: tables.CLOCK_PIN, baud: CLOCK_HZ });
  return { spi, startSpi };
}
