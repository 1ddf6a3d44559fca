/** `E.getAddressOf`: where arrays and strings lie, and for how long they stay there. */
import { toBytes, toText } from "./arrays.ts";
import type { FlashMap } from "./flash-map.ts";

const FIRST_ADDRESS = 0x2000_1230;
/** Nothing is mapped here, as a string in RAM or in Storage may move at any time. */
const MOVABLE_STRING = 0x0802_0020;
/** An access that runs off the end of one array must not land in the next. */
const GAP_BYTES = 64;

export interface Region {
  start: number;
  bytes: Uint8Array;
  isInFlash?: boolean;
  isLocked?: boolean;
  /** What `E.toString` last gave for it. On Espruino that string is the array's own memory. */
  backing?: string;
}

function holds({ start, bytes }: Region, address: number): boolean {
  return (address - start) >>> 0 < bytes.length;
}

export class Addresses {
  /** Makes `E.getAddressOf` give 0, as it does for an array that is not in one piece. */
  isFragmented = false;
  /** This is a new list after each change. */
  regions: Region[] = [];
  /** The string whose address was last asked for, which stays there for a moment. */
  latestText?: { start: number; text: string };
  private nextAddress = FIRST_ADDRESS;
  /** The strings that `E.memoryArea` has made of free flash, by their addresses. */
  private readonly areas = new Map<number, string>();

  constructor(private readonly flash?: FlashMap) {}

  reset(): void {
    this.regions = [];
    this.nextAddress = FIRST_ADDRESS;
    this.areas.clear();
  }

  /** These join `E`. */
  builtIns() {
    return {
      getAddressOf: (value: Uint8Array | string, isOfData: boolean) => {
        if (!isOfData) return MOVABLE_STRING;
        if (typeof value !== "string") return this.addressOfArray(value);
        this.latestText = { start: this.addressOfText(value), text: value };
        return this.latestText.start;
      },
      memoryArea: (address: number, length: number) => {
        const text = this.flash.builtIns().memoryArea(address, length);
        const free = this.flash.module(globalThis).getFree();
        const isFree = free.some((one) => address >= one.addr && address < one.addr + one.length);
        if (isFree) this.areas.set(address, text);
        return text;
      },
      toString: (...values) => {
        const text = toText(values);
        const region = values.length === 1 && this.regions.find(({ bytes }) => bytes === values[0]);
        if (region && region.bytes.length === region.bytes.buffer.byteLength) region.backing = text;
        return text;
      },
    };
  }

  regionAt(address: number): Region | undefined {
    return this.regions.find((region) => holds(region, address));
  }

  /** A lock on an array does not hold its bytes in place. Only one on the string behind it does. */
  lock(value: unknown): void {
    for (const region of this.regions) region.isLocked ||= !!value && region.backing === value;
  }

  /** Espruino may do this between any two pieces of a program, so the virtual board always does. */
  defragment(): void {
    const stays = ({ isLocked, isInFlash }: Region) => isLocked || isInFlash;
    if (!this.regions.every(stays)) this.regions = this.regions.filter(stays);
  }

  /** A raw string in a tokenised program points into that program. */
  private addressOfText(text: string): number {
    for (const [address, area] of this.areas) {
      if (!area.includes(text)) continue;
      const start = address + area.indexOf(text);
      this.regions = [...this.regions, { start, bytes: toBytes(text), isInFlash: true }];
      return start;
    }
    return MOVABLE_STRING;
  }

  private addressOfArray(bytes: Uint8Array): number {
    if (this.isFragmented || !bytes) return 0;
    const known = this.regions.find((region) => region.bytes === bytes);
    if (known) return known.start;
    const start = this.nextAddress;
    this.nextAddress += (bytes.length + GAP_BYTES) & ~15;
    this.regions = [...this.regions, { start, bytes }];
    return start;
  }
}
