/**
 * Translates a stretch of the ROM: from one address, past any conditional branches, to the first
 * that is always taken. It becomes a function that gives the address to go on from, plus 1 if the
 * instruction there is for the interpreter.
 */
import { decode, isWide } from "../thumb/code-cache.ts";
import { nextItState, Op } from "../thumb/execute.ts";
import type { Instruction } from "../thumb/instruction.ts";
import { PC, SP, ZERO } from "../thumb/processor.ts";
import { ARITHMETIC } from "./arithmetic.ts";
import { BRANCHES } from "./branches.ts";
import { passes } from "./flags.ts";
import { type Machine, Word } from "./machine.ts";
import type { Step } from "./step.ts";
import { TRANSFERS } from "./transfers.ts";
import {
  add,
  atMost,
  below,
  type Code,
  give,
  int,
  local,
  multiply,
  or,
  unequal,
  when,
} from "./wasm.ts";

const TRANSLATIONS = new Map([...ARITHMETIC, ...BRANCHES, ...TRANSFERS]);
const CONDITIONAL_BRANCHES = [Op.BIf, Op.Cbz, Op.Cbnz];
const MOST_INSTRUCTIONS = 48;
const LONGEST_JUMP_CYCLES = 3;

/** The run's count of instructions when the stretch began. */
const instructionsBefore = local(0);

/** What is known at a point of the stretch before it runs. The state hears of it only on leaving. */
interface Progress {
  instructions: number;
  cycles: number;
  itState: number;
}

class Stretch implements Step {
  instruction!: Instruction;
  address = 0;
  setsFlags = false;
  private readonly now: Progress = { instructions: 0, cycles: 0, itState: 0 };
  private beforeInstruction = this.now;
  /** The most that it may cost besides `now.cycles`: in cycles, and in waits for the flash. */
  private readonly mayCost = { cycles: LONGEST_JUMP_CYCLES, waits: 0 };
  private latestLoad: { instructions: number; isCertain: boolean } = {
    instructions: 0,
    isCertain: false,
  };
  private isSpSampled = false;
  private isOver = false;

  constructor(
    readonly machine: Machine,
    private readonly fetch: (address: number) => number,
    public next: number,
  ) {}

  private get isConditional(): boolean {
    return this.beforeInstruction.itState !== 0;
  }

  /** The stretch runs only if the run cannot end inside it, so it need not look at the time. */
  translate(): Code {
    const { machine, now, mayCost, next: start } = this;
    const { rom } = machine.parts;
    const body: Code[] = [];
    while (!this.isOver) {
      const isLong = now.instructions >= MOST_INSTRUCTIONS && now.itState === 0;
      const isAtEnd = this.next + 4 > rom.start + rom.size;
      body.push(isLong || isAtEnd ? this.end(now, this.next | +isAtEnd) : this.translateNext());
    }
    const waits = multiply(int(mayCost.waits), machine.word(Word.WaitStates).value);
    const mostCycles = add(int(now.cycles + mayCost.cycles), waits);
    return [
      when(atMost(machine.word(Word.CyclesLeft).value, mostCycles), give(int(start | 1))),
      instructionsBefore.set(machine.word(Word.Instructions).value),
      body,
    ];
  }

  read(register = ZERO): Code {
    return register === PC ? int(this.address + 4) : this.machine.register(register).value;
  }

  write(register = 0, value: Code = []): Code {
    if (register === SP) this.isSpSampled = false;
    return this.machine.register(register).set(value);
  }

  spend(cycles: number): Code {
    (this.isConditional ? this.mayCost : this.now).cycles += cycles;
    return this.isConditional && cycles ? this.machine.spend(int(cycles)) : [];
  }

  countLoad(): Code {
    const { machine, latestLoad } = this;
    const { instructions } = this.now;
    const lastLoad = machine.word(Word.LastLoad);
    const count = (more: number): Code => add(instructionsBefore.value, int(instructions + more));
    this.latestLoad = { instructions, isCertain: !this.isConditional };
    const note = lastLoad.set(count(0));
    if (latestLoad.instructions !== instructions - 1) return [this.spend(1), note];
    if (latestLoad.isCertain) return note;
    this.mayCost.cycles++;
    return [machine.spend(unequal(lastLoad.value, count(-1))), note];
  }

  tellTime(): Code {
    return this.machine.word(Word.CyclesInStretch).set(int(this.now.cycles));
  }

  handBack(): Code {
    return this.leave(this.beforeInstruction, int(this.address | 1));
  }

  jump(target: Code, cycles: number): Code {
    this.isOver = !this.isConditional && !CONDITIONAL_BRANCHES.includes(this.instruction.op);
    const { now } = this;
    // A stretch cannot begin inside an IT block.
    const to = now.itState ? or(target, int(1)) : target;
    return this.leave({ ...now, cycles: now.cycles + cycles }, to);
  }

  private leave({ instructions, cycles, itState }: Progress, to: Code): Code {
    const { machine } = this;
    return [
      machine.spend(int(cycles)),
      machine.word(Word.Instructions).set(add(instructionsBefore.value, int(instructions))),
      itState ? machine.word(Word.ItState).set(int(itState)) : [],
      give(to),
    ];
  }

  private end(progress: Progress, to: number): Code {
    this.isOver = true;
    return this.leave(progress, int(to));
  }

  private translateNext(): Code {
    const { now, next: address } = this;
    const encoding = this.fetch(address);
    this.next += isWide(encoding) ? 4 : 2;
    const isNewLine = now.instructions === 0 || address >>> 4 !== this.address >>> 4;
    let entry: Code = [];
    if (this.machine.parts.rom.writable) entry = this.fetchAfresh(address);
    else if (isNewLine) entry = this.enterLine(address >>> 4);
    this.address = address;
    this.instruction = decode(encoding);
    this.beforeInstruction = { ...now };
    now.instructions++;
    now.cycles++;
    now.itState = nextItState(now.itState);
    return [entry, this.translateInstruction() ?? this.end(this.beforeInstruction, address | 1)];
  }

  private translateInstruction(): Code | undefined {
    const { instruction, isConditional } = this;
    const { op, setsFlags, immediate = 0 } = instruction;
    if (isConditional && (op === Op.It || op === Op.BIf)) return undefined;
    if (op === Op.It) {
      this.now.itState = immediate;
      return [];
    }
    this.setsFlags = setsFlags === "outside IT" ? !isConditional : Boolean(setsFlags);
    if (TRANSFERS.has(op)) this.mayCost.waits++;
    const code = TRANSLATIONS.get(op)?.(this);
    if (code === undefined) return undefined;
    if (isConditional) return when(passes(this.machine, this.beforeInstruction.itState >> 4), code);
    return code;
  }

  /** What the interpreter does when the code moves on to another line of 16 bytes. */
  private enterLine(line: number): Code {
    const { machine } = this;
    const romLine = machine.word(Word.RomLine);
    const code = [this.sampleSp(), romLine.set(int(line)), this.fetchLine(line)];
    if (this.now.instructions === 0) return when(unequal(romLine.value, int(line)), code);
    this.isSpSampled = true;
    return code;
  }

  /** What it does before each instruction of writable code, which may lie across two lines. */
  private fetchAfresh(address: number): Code {
    const code = [this.sampleSp()];
    this.isSpSampled = true;
    if (this.now.instructions === 0 || address % 16 === 0) code.push(this.fetchLine(address >>> 4));
    if (address % 16 === 14 && this.next > address + 2) code.push(this.fetchLine(this.next >>> 4));
    return code;
  }

  private sampleSp(): Code {
    const [sp, lowestSp] = [this.read(SP), this.machine.word(Word.LowestSp)];
    return this.isSpSampled ? [] : when(below(sp, lowestSp.value), lowestSp.set(sp));
  }

  private fetchLine(line: number): Code {
    this.mayCost.waits++;
    return this.machine.passThrough("codeCache", line << 4);
  }
}

/** `fetch` gives the encoding of the instruction at an address. */
export function translateStretch(
  machine: Machine,
  fetch: (address: number) => number,
  start: number,
): Code {
  return new Stretch(machine, fetch, start).translate();
}
