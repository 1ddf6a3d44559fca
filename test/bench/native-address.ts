import { fromBase64 } from "../../lib/common/bytes.ts";
import type { Firmware } from "../../lib/compiler/firmware.ts";
import type { ThumbCore } from "../../lib/emulator/thumb/core.ts";

/** Finds a running game's native memory by its code, which is the part that never changes. */
export function nativeAddressIn({ ram, ramStart }: ThumbCore, firmware: Firmware): number {
  const [{ address }] = firmware.nativeFunctions();
  const code = fromBase64(firmware.nativeCheck.codeBase64).subarray(address);
  const offset = Buffer.from(ram.buffer, ram.byteOffset, ram.byteLength).indexOf(code);
  if (offset < 0) throw new Error("The native code is not in RAM as it was built.");
  return ramStart + offset - address;
}
