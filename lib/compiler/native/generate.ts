/**
 * Turns a routine's steps into Thumb, for size. Every result comes back in R0, the three most used
 * locals live in registers, and the other locals and all partial results are on the stack.
 */
import { branch, call, compareAndBranch, type Item, Label } from "./assembler.ts";
import type { Memory } from "./memory.ts";
import {
  NOTHING,
  number,
  type Place,
  partsOf,
  type Routine,
  type Slot,
  type Step,
} from "./program.ts";
import { BASE, type Support } from "./support.ts";
import * as t from "./thumb.ts";
import { LR, PC, R0, R1, R2, R3, R4, R5, R6, SP } from "./thumb.ts";

const ZERO = number(0);
const LOCAL_REGISTERS = [R4, R5, R6];
const CONDITIONS: Record<string, number> = {
  "==": t.EQ,
  "!=": t.NE,
  "<": t.LT,
  "<=": t.LE,
  ">": t.GT,
  ">=": t.GE,
};
const BITWISE = { "&": t.ands, "|": t.orrs, "^": t.eors };
const SHIFTS = {
  "<<": [t.lsls, t.lslsBy],
  ">>": [t.asrs, t.asrsBy],
  ">>>": [t.lsrs, t.lsrsBy],
} as const;

const contains = (step: Step, pattern: RegExp): boolean =>
  pattern.test(step.is) || partsOf(step).some((part) => contains(part, pattern));

const byteIn = (step: Step): number | undefined =>
  step.is === "number" && step.value >= 0 && step.value < 256 ? step.value : undefined;

export class Generator {
  private readonly items: Item[] = [];
  private readonly inRegisters: Slot[];
  private readonly onStack: Slot[];
  /** How many partial results are on the stack. */
  private depth = 0;
  private loop = { break: new Label(), continue: new Label() };
  private failure?: Label;
  /** The place that the last instruction copied R0 to, as the instruction that would fetch it. */
  private justStored?: string;

  constructor(
    private readonly routine: Routine,
    private readonly memory: Memory,
    private readonly support: Support,
  ) {
    const byUse = routine.locals.toSorted((a, b) => b.uses - a.uses);
    this.inRegisters = byUse.slice(0, LOCAL_REGISTERS.length);
    this.onStack = byUse.slice(LOCAL_REGISTERS.length);
  }

  generate(): Item[] {
    const { entry, label, parameters, locals, body } = this.routine;
    if (entry) this.add(entry, ...this.support.entry(parameters.length));
    this.add(label, t.push(...this.saved(), LR), ...this.moveSp(-1));
    for (const register of parameters.keys())
      this.store({ is: "local", local: locals[register] }, register);
    this.effect(body);
    const last = body.is === "sequence" ? body.steps.at(-1) : body;
    if (last?.is !== "return") this.effect({ is: "return", value: NOTHING });
    if (this.failure) this.add(this.failure, call(this.support.fail));
    return this.items;
  }

  private add(...items: Item[]): void {
    this.items.push(...items);
    this.justStored = undefined;
  }

  private saved(): number[] {
    return LOCAL_REGISTERS.slice(0, this.inRegisters.length);
  }

  /** One instruction moves SP by at most 127 words. */
  private moveSp(direction: number): Item[] {
    const { length } = this.onStack;
    const count = Math.ceil(length / 127);
    return Array.from({ length: count }, (_, i) =>
      t.addToSp(4 * direction * Math.min(length - 127 * i, 127)),
    );
  }

  private failIf(condition: number): void {
    this.failure ??= new Label();
    this.add(branch(this.failure, condition));
  }

  private registerOf(step: Step): number | undefined {
    return step.is === "local" ? LOCAL_REGISTERS[this.inRegisters.indexOf(step.local)] : undefined;
  }

  /** The base and the offset of a place that needs no working out. */
  private addressOf(step: Step): [number, number] | undefined {
    const { indexOf, fieldIndexes } = this.memory;
    if (step.is === "local") return [SP, 4 * (this.depth + this.onStack.indexOf(step.local))];
    if (step.is === "word") return [BASE, 4 * (indexOf.get(step.word) as number)];
    if (step.is !== "field" || step.record.is !== "record") return undefined;
    return [
      BASE,
      4 * ((indexOf.get(step.record.record) as number) + (fieldIndexes.get(step.name) as number)),
    ];
  }

  /** The instruction that puts a step's value in a register, if one does and needs no other. */
  private fetch(step: Step, to: number): t.Instruction | undefined {
    if (step.is === "number") return t.loadNumber(to, step.value);
    if (step.is === "record")
      return t.loadNumber(to, this.memory.indexOf.get(step.record) as number);
    const [register, address] = [this.registerOf(step), this.addressOf(step)];
    if (register !== undefined) return t.movs(to, register);
    return address && t.ldr(to, ...address);
  }

  private store(place: Place, from: number): void {
    const register = this.registerOf(place);
    if (register !== undefined) this.add(t.movs(register, from));
    else this.add(t.str(from, ...(this.addressOf(place) as [number, number])));
    if (from === R0) this.justStored = `${this.fetch(place, R0)}`;
  }

  private load(step: Step, to: number): void {
    const fetch = this.fetch(step, to) as t.Instruction;
    if (`${fetch}` !== this.justStored) this.add(fetch);
  }

  /** Works out steps in order, into these registers. One that nothing later can change waits. */
  private operands(steps: Step[], registers = [R0, R1, R2, R3]): void {
    const waits = steps.map((step, i) => {
      const changers = step.is === "local" ? /assign/ : /assign|call/;
      const isFixed = /number|record/.test(step.is) || (step.is === "word" && step.word.isFixed);
      const isSafe = isFixed || !steps.slice(i + 1).some((later) => contains(later, changers));
      return isSafe && !!this.fetch(step, R0);
    });
    const worked = [...steps.keys()].filter((i) => !waits[i]);
    for (const i of worked) {
      this.value(steps[i]);
      if (i !== worked.at(-1)) this.add(t.push(R0));
      else if (registers[i] !== R0) this.add(t.movs(registers[i], R0));
      if (i !== worked.at(-1)) this.depth++;
    }
    for (const i of worked.slice(0, -1).reverse()) {
      this.add(t.pop(registers[i]));
      this.depth--;
    }
    for (const [i, step] of steps.entries()) if (waits[i]) this.load(step, registers[i]);
  }

  /** Works out two operands, and gives the registers that have them. A local stays in its own. */
  private pair(left: Step, right: Step): [number, number] {
    const [inLeft, inRight] = [this.registerOf(left), this.registerOf(right)];
    if (inRight !== undefined) return [this.single(left), inRight];
    if (inLeft !== undefined && !contains(right, /assign/)) return [inLeft, this.single(right)];
    const registers: [number, number] = this.fetch(right, R0) ? [R0, R1] : [R1, R0];
    this.operands([left, right], registers);
    return registers;
  }

  private single(step: Step): number {
    if (this.registerOf(step) === undefined) this.value(step);
    return this.registerOf(step) ?? R0;
  }

  /** Goes to `target` if the step's truth is `wanted`. */
  private jumpIf(wanted: boolean, step: Step, target: Label): void {
    if (step.is === "not") {
      this.jumpIf(!wanted, step.operand, target);
    } else if (step.is === "number") {
      if (!!step.value === wanted) this.add(branch(target));
    } else if (step.is === "logical") {
      const [decidesAt, after] = [step.operator === "||", new Label()];
      this.jumpIf(decidesAt, step.left, decidesAt === wanted ? target : after);
      this.jumpIf(wanted, step.right, target);
      this.add(after);
    } else {
      const { left, right, operator } =
        step.is === "compare" ? step : { left: step, right: ZERO, operator: "!=" };
      const [byte, condition] = [byteIn(right), CONDITIONS[operator] ^ +!wanted];
      if (byte === undefined) this.add(t.cmp(...this.pair(left, right)), branch(target, condition));
      else this.add(compareAndBranch(this.single(left), byte, condition, target));
    }
  }

  private choose(test: Step, yes: () => void, no?: () => void): void {
    const [otherwise, after] = [new Label(), new Label()];
    this.jumpIf(false, test, otherwise);
    yes();
    if (no) this.add(branch(after));
    this.add(otherwise);
    no?.();
    this.add(after);
  }

  private effect(step: Step): void {
    if (step.is === "sequence") {
      for (const part of step.steps) this.effect(part);
    } else if (step.is === "choice") {
      const hasElse = step.no.is !== "sequence" || step.no.steps.length > 0;
      this.choose(
        step.test,
        () => this.effect(step.yes),
        hasElse ? () => this.effect(step.no) : undefined,
      );
    } else if (step.is === "logical") {
      const test: Step = step.operator === "&&" ? step.left : { is: "not", operand: step.left };
      this.choose(test, () => this.effect(step.right));
    } else if (step.is === "loop") {
      const [outer, top, test] = [this.loop, new Label(), new Label()];
      this.loop = { break: new Label(), continue: new Label() };
      this.add(...(step.testsFirst ? [branch(test)] : []), top);
      this.effect(step.body);
      this.add(this.loop.continue);
      this.effect(step.update);
      this.add(test);
      this.jumpIf(true, step.test, top);
      this.add(this.loop.break);
      this.loop = outer;
    } else if (step.is === "break" || step.is === "continue") {
      this.add(branch(this.loop[step.is]));
    } else if (step.is === "return") {
      this.value(step.value === NOTHING && this.routine.result.matters ? ZERO : step.value);
      this.add(...this.moveSp(1), t.pop(...this.saved(), PC));
    } else if (step.is === "assign" && this.registerOf(step.place) && this.fetch(step.value, R0)) {
      this.load(step.value, this.registerOf(step.place) as number);
    } else if (!this.fetch(step, R0)) {
      this.value(step);
    }
  }

  private value(step: Step): void {
    const { support, memory } = this;
    if (this.fetch(step, R0)) {
      this.load(step, R0);
    } else if (step.is === "field") {
      this.value(step.record);
      this.add(
        call(support.locate),
        t.ldr(R0, R0, 4 * (memory.fieldIndexes.get(step.name) as number)),
      );
    } else if (step.is === "element") {
      this.operands([step.array, step.index], [R1, R0]);
      this.add(call(step.isLenient ? support.loadOrZero : support.load));
    } else if (step.is === "assign") {
      this.assign(step.place, step.value);
    } else if (step.is === "operate") {
      this.operate(step);
    } else if (step.is === "call" && step.target instanceof Label) {
      this.operands(step.given);
      this.add(call(step.target));
    } else if (step.is === "call") {
      this.operands([step.target as Step, ...step.given], [R3, R0, R1, R2]);
      this.add(call(support.callValue));
    } else if (step.is === "logical") {
      const after = new Label();
      this.value(step.left);
      this.add(compareAndBranch(R0, 0, step.operator === "&&" ? t.EQ : t.NE, after));
      this.value(step.right);
      this.add(after);
    } else if (step.is === "choice") {
      this.choose(
        step.test,
        () => this.value(step.yes),
        () => this.value(step.no),
      );
    } else if (step.is === "sequence") {
      for (const [i, part] of step.steps.entries())
        this[i < step.steps.length - 1 ? "effect" : "value"](part);
    } else if (step.is === "compare" || step.is === "not") {
      this.choose(
        step,
        () => this.add(t.movsByte(R0, 1)),
        () => this.add(t.movsByte(R0, 0)),
      );
    } else {
      this.effect(step);
    }
  }

  private assign(place: Place, value: Step): void {
    if (place.is === "element") {
      this.operands([place.array, place.index, value], [R2, R1, R0]);
      this.add(call(this.support.store));
    } else if (place.is === "field" && !this.addressOf(place)) {
      const offset = 4 * (this.memory.fieldIndexes.get(place.name) as number);
      this.operands([place.record, value]);
      this.add(call(this.support.locate), t.str(R1, R0, offset), t.movs(R0, R1));
    } else {
      this.value(value);
      this.store(place, R0);
    }
  }

  private operate({ operator, left, right, wraps }: Step & { is: "operate" }): void {
    const byte = byteIn(right);
    if (operator === "+" || operator === "-") {
      const [withByte, withRegister] =
        operator === "+" ? [t.addsByte, t.adds] : [t.subsByte, t.subs];
      if (byte !== undefined) this.value(left);
      this.add(
        byte === undefined ? withRegister(R0, ...this.pair(left, right)) : withByte(R0, byte),
      );
      if (!wraps) this.failIf(t.VS);
    } else if (operator === "*") {
      this.operands([left, right]);
      this.add(call(this.support.multiply));
    } else if (operator === "/") {
      // Dividing by 0 gives 0, as `(a / 0) | 0` does.
      this.add(t.sdiv(R0, ...this.pair(left, right)));
    } else if (operator in SHIFTS) {
      const [byRegister, byCount] = SHIFTS[operator as keyof typeof SHIFTS];
      const count = right.is === "number" ? right.value & 31 : undefined;
      if (count === undefined) this.operands([left, right]);
      // JavaScript takes five bits of a count, and ARM eight.
      if (count === undefined) this.add(t.ubfx(R1, R1, 0, 5), byRegister(R0, R1));
      else this.add((count ? byCount : t.lslsBy)(R0, this.single(left), count));
      if (operator === ">>>" && !count && !wraps) this.failIf(t.MI);
    } else if (operator === "|" && byte === 0) {
      this.value(left);
    } else {
      const [lower, higher] = this.pair(left, right).sort();
      if (lower !== R0) this.add(t.movs(R0, lower));
      this.add(BITWISE[operator as keyof typeof BITWISE](R0, higher));
    }
  }
}
