/** The entries of the HAL's `frame`, for whichever driver a config names. */
import type { ColourOrder, Rgb } from "../colour.ts";
import type { LedDriver } from "../espruino/drivers/driver.ts";
import { DRIVERS, type DriverName } from "../espruino/drivers/index.ts";

/** What decides the form of an entry. */
export interface LedFormat {
  driver: DriverName;
  colourOrder: ColourOrder;
}

export function driverOf({ driver }: { driver: DriverName }): LedDriver {
  return DRIVERS[driver];
}

export function isMonochrome(format: { driver: DriverName }): boolean {
  return driverOf(format).isMonochrome === true;
}

export function encodeEntry(format: LedFormat, values: Rgb): number {
  return driverOf(format).encode(values, format.colourOrder);
}

/** The light that an entry gives, as the values that `encodeEntry` took. */
export function decodeEntry(format: LedFormat, entry: number): Rgb {
  const [red, green, blue, white] = driverOf(format).decode(entry, format.colourOrder);
  return [red + white, green + white, blue + white];
}
