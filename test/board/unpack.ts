/** Runs code that unpacks itself, on the project's Thumb core. */
import { BusError, ThumbCore } from "../../lib/espruino/emulator/thumb/core.ts";
import { type Addresses, holds, type Region } from "./addresses.ts";
import { toBytes } from "./arrays.ts";

const CODE_ADDRESS = 0x0804_0000;
const STACK_ADDRESS = 0x2001_0000;
const STACK_BYTES = 1024;
const MOST_CYCLES = 50_000_000;

/** Unpacking takes most of a board's start, so it is run only once for the same code. */
const results = new Map<string, Uint8Array>();

/** The code may touch only itself, the array and a little stack. Only what it wrote is then kept. */
export function unpack(addresses: Addresses, code: string, to: number): void {
  const written = addresses.regionAt(to);
  addresses.regions = addresses.regions.filter(
    ({ start }) => start !== addresses.latestText?.start,
  );
  if (!results.has(code)) {
    const own = { start: CODE_ADDRESS, bytes: toBytes(code) };
    const regionOf = (address: number, mayBeOwn = true): Region => {
      if (holds(written, address)) return written;
      if (mayBeOwn && holds(own, address)) return own;
      throw new BusError(`The unpacker strays to 0x${address.toString(16)}`);
    };
    const read = (address: number): number => {
      const { start, bytes } = regionOf(address);
      return bytes[address - start];
    };
    const core = new ThumbCore({
      ram: { start: STACK_ADDRESS, bytes: new Uint8Array(STACK_BYTES) },
      rom: { start: CODE_ADDRESS, size: 256 },
      bus: {
        read,
        write(address, size, value) {
          for (let i = 0; i < size; i++) {
            const { start, bytes } = regionOf(address + i, false);
            bytes[address + i - start] = value >> (8 * i);
          }
        },
        fetch: (address) => read(address) | (read(address + 1) << 8),
      },
    });
    core.sp = STACK_ADDRESS + STACK_BYTES;
    core.call(CODE_ADDRESS + 1, [to], MOST_CYCLES);
    results.set(code, written.bytes.slice());
  }
  written.bytes.set(results.get(code));
}
