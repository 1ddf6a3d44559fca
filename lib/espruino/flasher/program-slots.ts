/**
 * Programs appended to raw flash, each in a slot: a mark of 16 bytes, the length and then the seal
 * as eight hex digits each, and the contents. A program's seal is its CRC-32, and is written last.
 */
import { crc32, fromLatin1 } from "../../common/bytes.ts";
import { once } from "../../common/once.ts";
import { UserError } from "../../common/user-error.ts";
import { Job } from "./job.ts";
import { loaderOf } from "./loader.ts";
import {
  CHUNK_BYTES,
  couldBeTorn,
  type Memory,
  matches,
  type OnProgress,
  partOf,
  type Region,
  rawMemory,
  readAll,
  roundUp,
  send,
} from "./memory.ts";
import { type Candidate, hex, type ProgramStore, type StoredProgram } from "./program-store.ts";
import type { Repl } from "./repl.ts";
import { sendChanges } from "./send-changes.ts";

const MARK = "Tetruino slot 1 ";
const SEAL_AT = 24;
const HEAD_BYTES = 32;
const SEAL_BYTES = HEAD_BYTES - SEAL_AT;
const ALIGNMENT = 8;
/** `E.memoryArea` gives no longer a string. */
export const LONGEST_SLOT_BYTES = 65_535;

/** A function for the board. It lists each slot's address, length and seal, the latest first. */
const LIST_SLOTS = `function(at,end){var slots=[],head,n;
while(at+${HEAD_BYTES}<end&&(head=E.memoryArea(at,${HEAD_BYTES})).slice(0,16)=="${MARK}"&&
(n=parseInt(head.slice(16,${SEAL_AT}),16))>0&&n<=${LONGEST_SLOT_BYTES}&&(at+=${HEAD_BYTES})+n<=end){
slots.unshift([at,n,parseInt(head.slice(${SEAL_AT}),16)]);at+=n+7&-8}return slots}`;
/** A slot with no seal is passed over without summing it. */
const IS_PROGRAM = "function(s){return s[2]>=0&&E.CRC32(E.memoryArea(s[0],s[1]))==s[2]}";
/**
 * Data that is parked in a slot starts with a blank byte, as no program does, and has its CRC-32
 * inverted for a seal, so the loader never runs it.
 */
const IS_PARKED =
  'function(s){return E.memoryArea(s[0],1)=="\\xff"&&E.CRC32(E.memoryArea(s[0],s[1]))+s[2]==0xffffffff}';

/**
 * A function for the board. Flash is blank if its first byte is, and each byte equals the next.
 * Comparing it with itself in place is four times as fast as copying it out.
 */
const IS_BLANK = `function(at,end){for(var n,is=at==end||E.memoryArea(at,1)=="\\xff";
is&&(n=Math.min(end-at-1,${LONGEST_SLOT_BYTES}))>0;at+=n)is=E.memoryArea(at,n)==E.memoryArea(at+1,n);return is}`;

type Slot = [address: number, bytes: number, seal: number | null];

/** Flash that should be there does not keep what is written to it. */
export class FlashAbsent extends UserError {
  constructor(readonly region: Region) {
    super(`The board's flash at 0x${hex(region.address)} does not keep what is written to it.`);
  }
}

export function slotBytes(contentBytes: number): number {
  return HEAD_BYTES + roundUp(contentBytes, ALIGNMENT);
}

function slotsIn({ address, bytes }: Region): string {
  return `(${LIST_SLOTS})(0x${hex(address)},0x${hex(address + bytes)})`;
}

/** It is as long for any region. */
export function slotsLoader(region: Region): Uint8Array {
  return loaderOf(
    `at ${[region.address, region.bytes, region.pageBytes].map(hex).join(" ")}`,
    `(function(s){return s?E.memoryArea(s[0],s[1]):""})(${slotsIn(region)}.find(${IS_PROGRAM}))`,
  );
}

/** The region that a loader with this first line starts its programs from, if it has one. */
export function regionOfLoader(title = ""): Region | undefined {
  const numbers = / at (\w{8}) (\w{8}) (\w{8})$/.exec(title)?.slice(1);
  const [address, bytes, pageBytes] = numbers?.map((digits) => Number(`0x${digits}`)) ?? [];
  return address && bytes && pageBytes ? { address, bytes, pageBytes } : undefined;
}

const headOf = (bytes: Uint8Array, seal = ""): Uint8Array =>
  fromLatin1(MARK + hex(bytes.length) + seal);

export class ProgramSlots implements ProgramStore {
  readonly loader: Uint8Array;
  readonly memory: Memory;

  constructor(
    private readonly repl: Repl,
    readonly region: Region,
  ) {
    this.loader = slotsLoader(region);
    this.memory = rawMemory(region);
  }

  async current(): Promise<StoredProgram | undefined> {
    const slot = await this.find(IS_PROGRAM);
    return slot && this.programIn(slot);
  }

  /**
   * Whether the region holds anything that is neither a slot, nor what a power cut leaves of one.
   * A cut erase may have reached only its start, which is believed if the loader uses this region.
   */
  async holdsOtherData(isLoaders: boolean): Promise<boolean> {
    const end = this.endOf(await this.list());
    const rest = partOf(this.memory, end, this.region.bytes - end);
    if (await this.isBlank(end, rest.bytes)) return false;
    const start = await readAll(this.repl, { ...rest, bytes: Math.min(rest.bytes, MARK.length) });
    const isHalfErased = end === 0 && start.every((byte) => byte === 0xff);
    return isHalfErased ? !isLoaders : !couldBeTorn(start, fromLatin1(MARK));
  }

  /** Reading back is the proof that the flash is there. If it fails, that is tried once more, erased. */
  async add(image: Uint8Array, onProgress: OnProgress): Promise<Candidate | undefined> {
    const slots = await this.list();
    const checksum = crc32(image);
    const findProgram = once(() => this.find(IS_PROGRAM));
    if (slots.some(([, , seal]) => seal === checksum)) {
      const slot = await findProgram();
      if (slot?.[2] === checksum) return this.programIn(slot);
    }
    for (let attempt = 0; attempt < 2; attempt++) {
      const bytes = slotBytes(image.length);
      const isRoom = attempt === 0 && (await this.hasRoom(slots, bytes));
      const before = isRoom
        ? slots
        : await this.eraseFor(bytes, attempt === 0 ? findProgram() : undefined);
      if (!before) return undefined;
      const offset = this.endOf(before);
      if (!(await this.writeChecked(offset, headOf(image)))) continue;
      const program = this.programIn([
        this.region.address + offset + HEAD_BYTES,
        image.length,
        null,
      ]);
      // Another block may share a block's sum, so the second try copies nothing.
      const model = attempt === 0 ? before.find(([, , seal]) => seal !== null) : undefined;
      await (model
        ? sendChanges(this.repl, program.memory, image, this.programIn(model).memory, onProgress)
        : send(this.repl, program.memory, image, onProgress));
      if (!(await matches(this.repl, program.text, image))) continue;
      const seal = async (): Promise<void> => {
        const isSealed = await this.writeChecked(offset + SEAL_AT, fromLatin1(hex(checksum)));
        if (!isSealed) throw new FlashAbsent(this.region);
      };
      const unseal = (): Promise<void> =>
        send(
          this.repl,
          partOf(this.memory, offset + SEAL_AT, SEAL_BYTES),
          new Uint8Array(SEAL_BYTES),
        );
      const hasOlder = slots.some(([, , older]) => older !== null);
      return { ...program, seal, unseal: hasOlder ? unseal : undefined };
    }
    throw new FlashAbsent(this.region);
  }

  replace(job: Job, image: Uint8Array): void {
    job.add(this.memory.erase());
    this.writeSlot(job, 0, image, crc32(image));
  }

  /** Erases all but the current program. */
  async clear(): Promise<void> {
    await this.eraseFor(0);
  }

  /** Adds to a job the steps that park data in a slot, if there can be room for one. */
  async park(job: Job, data: Uint8Array): Promise<void> {
    const [slots, bytes] = [await this.list(), slotBytes(data.length)];
    const before = (await this.hasRoom(slots, bytes)) ? slots : await this.eraseFor(bytes);
    if (before) this.writeSlot(job, this.endOf(before), data, ~crc32(data) >>> 0);
  }

  /** Adds the step that clears the seal of all parked data. */
  withdrawParked(job: Job): void {
    const clear = `require("Flash").write(new Uint8Array(${SEAL_BYTES}),s[0]-${SEAL_BYTES})`;
    job.add(`${slotsIn(this.region)}.filter(${IS_PARKED}).forEach(function(s){${clear}})`);
  }

  async hasParked(): Promise<boolean> {
    return !!(await this.find(IS_PARKED));
  }

  async parked(): Promise<Uint8Array | undefined> {
    const slot = await this.find(IS_PARKED);
    return slot && readAll(this.repl, this.programIn(slot).memory);
  }

  private find(test: string): Promise<Slot | undefined> {
    return this.repl.evaluate(`${slotsIn(this.region)}.find(${test})`);
  }

  private list(): Promise<Slot[]> {
    return this.repl.evaluate(slotsIn(this.region));
  }

  /** Its slices are not copied out, so they are quick to compare, but do not outlast an erase. */
  private programIn([address, bytes]: Slot): StoredProgram {
    const slice: Memory["slice"] = (offset, length) =>
      `E.memoryArea(${address}+${offset},${length})`;
    const memory = { ...partOf(this.memory, address - this.region.address, bytes), slice };
    return { memory, text: slice(0, bytes) };
  }

  /** The offset of all that follows these slots. */
  private endOf([last]: Slot[]): number {
    return last ? last[0] - this.region.address + roundUp(last[1], ALIGNMENT) : 0;
  }

  private isBlank(offset: number, bytes: number): Promise<boolean> {
    const address = this.region.address + offset;
    return this.repl.evaluate(`(${IS_BLANK})(${address},${address + bytes})`);
  }

  /** Whether this much blank flash follows the slots. */
  private async hasRoom(slots: Slot[], bytes: number): Promise<boolean> {
    const end = this.endOf(slots);
    return end + bytes <= this.region.bytes && this.isBlank(end, bytes);
  }

  /**
   * The board takes its program into RAM, erases the region and writes the program back, all in one
   * request. Gives the slots that are left, or does nothing if this much would not fit after them.
   */
  private async eraseFor(
    bytes: number,
    program = this.find(IS_PROGRAM),
  ): Promise<Slot[] | undefined> {
    const { repl, region, memory } = this;
    const slot = await program;
    const keptBytes = slot ? slotBytes(slot[1]) : 0;
    if (keptBytes + bytes > region.bytes) return undefined;
    const kept = partOf(memory, slot ? slot[0] - HEAD_BYTES - region.address : 0, keptBytes);
    const job = new Job(repl);
    job.add(
      `(function(all,o){for(;o<${keptBytes};o+=${CHUNK_BYTES})all.push(${kept.slice("o", `Math.min(${CHUNK_BYTES},${keptBytes}-o)`)});` +
        `${memory.erase()};all.forEach(function(d,n){${memory.write(`n*${CHUNK_BYTES}`, "d")}})})([],0)`,
    );
    await job.run();
    return slot ? [[region.address + HEAD_BYTES, slot[1], slot[2]]] : [];
  }

  private writeSlot(job: Job, offset: number, contents: Uint8Array, seal: number): void {
    job.write(this.memory, offset, headOf(contents));
    job.write(this.memory, offset + HEAD_BYTES, contents);
    job.write(this.memory, offset + SEAL_AT, fromLatin1(hex(seal)));
  }

  private writeChecked(offset: number, bytes: Uint8Array): Promise<boolean> {
    const part = partOf(this.memory, offset, bytes.length);
    const isThere = `${part.slice(0, bytes.length)}===data`;
    return this.repl.evaluate(`${isThere}||(${part.write(0, "data")},${isThere})`, { data: bytes });
  }
}
