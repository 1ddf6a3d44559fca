/**
 * Runs the firmware's busy parts as WebAssembly, which is several times quicker than interpreting
 * them. It counts the same instructions and cycles, and hands back to the interpreter whatever is
 * rare, may fault or writes to a peripheral.
 */
import { fetchEncoding } from "../thumb/code-cache.ts";
import type { Shortcut } from "../thumb/execute.ts";
import { BusError } from "../thumb/fault.ts";
import type { Processor } from "../thumb/processor.ts";
import type { Arena } from "./arena.ts";
import { engine, type Table } from "./engine.ts";
import { Machine, type SharedParts, Word } from "./machine.ts";
import { translateStretch } from "./stretch.ts";
import type { Translations } from "./translations.ts";
import {
  and,
  type Code,
  callInTable,
  forever,
  give,
  int,
  isZero,
  Load,
  load,
  local,
  moduleOf,
  notBelow,
  or,
  subtract,
  when,
} from "./wasm.ts";

/** Nearer than this to the end of a run, most stretches would refuse to start. */
const FEWEST_CYCLES = 64;

/** In a Cortex-M, all below this is memory. */
const PERIPHERALS_START = 0x40000000;

export interface FlashTiming {
  /** The cycles that a miss in either cache costs. */
  waitStates(): number;
  /** Whether someone has to be told of each read, which translated code does not do. */
  isWatched(): boolean;
}

export class Translator implements Shortcut {
  romLine = -1;
  private readonly words: Int32Array;
  /** For each halfword of the ROM, the place in the table of a stretch that starts there, or 0. */
  private readonly entries: Uint16Array;
  private readonly machine: Machine;
  private readonly host: { memory: Arena["memory"]; table: Table; call(address: number): number };
  private readonly runStretches: (pc: number) => number;
  private readonly romStart: number;
  private installedBatches = 0;

  constructor(
    private readonly cpu: Processor,
    arena: Arena,
    parts: SharedParts,
    private translations: Translations,
    private readonly timing: FlashTiming = { waitStates: () => 0, isWatched: () => false },
  ) {
    const { rom } = parts;
    this.romStart = rom.start;
    this.words = arena.take(Int32Array, Word.Count);
    this.entries = arena.take(Uint16Array, rom.size / 2);
    this.machine = new Machine(parts, this.words);
    const table = new engine.Table({ element: "anyfunc", initial: 1 });
    this.host = { memory: arena.memory, table, call: (address) => this.readPeripheral(address) };
    this.runStretches = this.instantiate(new engine.Module(moduleOf([this.dispatcher()], 0)));
  }

  run(pc: number, romLine: number): number {
    const { cpu, words, timing } = this;
    this.romLine = romLine;
    if (cpu.cyclesLeft < FEWEST_CYCLES || timing.isWatched() || !this.isTranslated(pc)) return pc;

    const { flags } = cpu;
    words[Word.CyclesLeft] = cpu.cyclesLeft;
    words[Word.Instructions] = cpu.instructionsInRun;
    words[Word.LastLoad] = cpu.lastLoad;
    words[Word.RomLine] = romLine;
    words[Word.ItState] = 0;
    words[Word.LowestSp] = Math.min(cpu.lowestSp, 0xffffffff);
    words[Word.Ge] = cpu.ge;
    words[Word.Primask] = Number(cpu.primask);
    words[Word.IsInterruptWaiting] = Number(cpu.isInterruptWaiting);
    words[Word.WaitStates] = timing.waitStates();
    words[Word.SteadyAbove] = cpu.cyclesLeft;
    words[Word.Sign] = flags << 28;
    words[Word.NonZero] = ~flags & 4;
    words[Word.Carry] = (flags >> 1) & 1;
    words[Word.Overflow] = flags << 31;

    let next = this.runStretches(pc);
    while (!(next & 1) && this.isTranslated(next)) next = this.runStretches(next);

    cpu.cyclesLeft = words[Word.CyclesLeft];
    cpu.instructionsInRun = words[Word.Instructions];
    cpu.lastLoad = words[Word.LastLoad];
    this.romLine = words[Word.RomLine];
    cpu.itState = words[Word.ItState];
    cpu.lowestSp = words[Word.LowestSp] >>> 0;
    cpu.ge = words[Word.Ge];
    cpu.primask = words[Word.Primask] !== 0;
    cpu.flags =
      ((words[Word.Sign] >> 28) & 8) |
      (words[Word.NonZero] === 0 ? 4 : 0) |
      (words[Word.Carry] << 1) |
      (words[Word.Overflow] >>> 31);
    return next & ~1;
  }

  /** Goes over to the translations of other code, which is now at the same addresses. */
  use(translations: Translations): void {
    if (translations === this.translations) return;
    this.translations = translations;
    this.entries.fill(0);
    this.installedBatches = 0;
  }

  /** Gives where the value that it read now is, or else 0. A narrower load takes its low bytes. */
  private readPeripheral(address: number): number {
    const { cpu, words } = this;
    if (address >= 0 && address < PERIPHERALS_START) return 0;
    cpu.cyclesLeft = words[Word.CyclesLeft] - words[Word.CyclesInStretch];
    try {
      words[Word.PeripheralValue] = cpu.bus.read(address >>> 0, 4);
    } catch (error) {
      if (error instanceof BusError) return 0;
      throw error;
    }
    words[Word.SteadyAddress] = address;
    words[Word.SteadyAbove] = cpu.cyclesLeft - (cpu.bus.steadyCycles?.(address >>> 0) ?? 0);
    return this.machine.peripheralValueAt;
  }

  /** An address that is asked about often enough is translated. */
  private isTranslated(pc: number): boolean {
    const { entries, translations } = this;
    const halfword = (pc - this.romStart) >>> 1;
    if (halfword >= entries.length) return false;
    if (entries[halfword] !== 0) return true;
    if (translations.countVisit(halfword)) this.translateBatch();
    while (this.installedBatches < translations.batches.length) this.installBatch();
    return entries[halfword] !== 0;
  }

  private translateBatch(): void {
    const { machine, cpu, romStart } = this;
    const source = machine.parts.rom.writable ?? cpu;
    const fetch = (address: number): number => fetchEncoding(source, address);
    this.translations.addBatch((halfwords) => [
      machine.findData(),
      ...halfwords.map((halfword) => translateStretch(machine, fetch, romStart + 2 * halfword)),
    ]);
  }

  private installBatch(): void {
    const { module, halfwords, firstIndex } = this.translations.batches[this.installedBatches++];
    const { table } = this.host;
    table.grow(Math.max(0, firstIndex + 1 + halfwords.length - table.length));
    this.instantiate(module);
    for (const [n, halfword] of halfwords.entries()) this.entries[halfword] = firstIndex + 1 + n;
  }

  private instantiate(module: object): (value: number) => number {
    return new engine.Instance(module, { host: this.host }).exports.main;
  }

  /** Runs one stretch after another, until one hands back or leads to where there is none. */
  private dispatcher(): Code {
    const { entries } = this;
    const [pc, offset, index] = [0, 1, 2].map(local);
    const isOutside = notBelow(offset.value, int(entries.byteLength));
    return forever(
      offset.set(subtract(pc.value, int(this.romStart))),
      when(or(isOutside, and(pc.value, int(1))), give(pc.value)),
      index.set(load(Load.half, entries.byteOffset, offset.value)),
      when(isZero(index.value), give(pc.value)),
      pc.set(callInTable(index.value, pc.value)),
    );
  }
}
