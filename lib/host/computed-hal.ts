import CRC32 from "crc-32";
import type { Hal } from "../../hal/hal.ts";
import { fromBase64, toBase64 } from "../common/bytes.ts";

/** The part of a HAL that only computes, and so is the same on every host. */
export const computedHal: Pick<Hal, "lookUpAll" | "checksum" | "toBase64" | "fromBase64"> = {
  lookUpAll(keys, results, table) {
    const count = Math.min(keys.length, results.length);
    for (let i = 0; i < count; i++) results[i] = table[keys[i]];
  },
  // A damaged save may hold any character, which must give a wrong sum rather than an error.
  checksum: (text) => CRC32.bstr(text) >>> 0,
  toBase64,
  fromBase64,
};
