/** Runs code that unpacks itself, on the project's Thumb core. */
import { BusError, ThumbCore } from "../../lib/espruino/emulator/thumb/core.ts";
import { REGISTER_COUNT } from "../../lib/espruino/emulator/thumb/processor.ts";
import { Arena } from "../../lib/espruino/emulator/translator/arena.ts";
import { Translations } from "../../lib/espruino/emulator/translator/translations.ts";
import { Translator } from "../../lib/espruino/emulator/translator/translator.ts";
import type { Addresses } from "./addresses.ts";
import { toBytes } from "./arrays.ts";

const ARRAY_ADDRESS = 0x2000_0000;
const UNPACKER_BYTES = 256;
const STACK_BYTES = 1024;
const MOST_CYCLES = 50_000_000;

/** Unpacking takes most of a board's start, so it is run only once for the same code. */
const results = new Map<string, Uint8Array>();

function stray(address: number): never {
  throw new BusError(`The unpacker strays to 0x${address.toString(16)}`);
}

/** The code lies between the array and its stack, so it is what an overrun of either would change. */
function unpacked(code: Uint8Array, size: number): Uint8Array {
  const codeOffset = (size + 15) & ~15;
  const arena = new Arena();
  const registers = arena.take(Int32Array, REGISTER_COUNT);
  const bytes = arena.take(Uint8Array, codeOffset + ((code.length + 15) & ~15) + STACK_BYTES);
  bytes.set(code, codeOffset);
  const fenceOf = () => Buffer.from(bytes.subarray(size, -STACK_BYTES));
  const fence = fenceOf();

  const rom = { start: ARRAY_ADDRESS + codeOffset, size: UNPACKER_BYTES };
  const parts = { registers, rom, ram: { start: ARRAY_ADDRESS, bytes } };
  const fetch = (address) => code[address - rom.start] | (code[address - rom.start + 1] << 8);
  const core = new ThumbCore({ ...parts, bus: { read: stray, write: stray, fetch } });
  core.shortcut = new Translator(core, arena, parts, new Translations(rom.size));
  core.sp = ARRAY_ADDRESS + bytes.length;
  core.call(rom.start + 1, [ARRAY_ADDRESS], MOST_CYCLES);
  if (!fenceOf().equals(fence)) throw new BusError("The unpacker overruns its array or its stack");
  return bytes.slice(0, size);
}

export function unpack(addresses: Addresses, code: string, to: number): void {
  const { bytes } = addresses.regionAt(to);
  addresses.regions = addresses.regions.filter(
    ({ start }) => start !== addresses.latestText?.start,
  );
  if (!results.has(code)) results.set(code, unpacked(toBytes(code), bytes.length));
  bytes.set(results.get(code));
}
