/**
 * Turns a routine's steps into Thumb, for size. Arguments go in R0 to R3, which any call may change,
 * and a result comes back in R0. Partial results that must outlast a call are pushed.
 */
import { refuse } from "../tree/refusal.ts";
import { branchToFailure, call, Label } from "./assembler.ts";
import type { Changes } from "./changes.ts";
import { Frame } from "./frame.ts";
import { type Line, tidied } from "./jumps.ts";
import { Listing } from "./listing.ts";
import type { Memory } from "./memory.ts";
import {
  byteIn,
  operate,
  scratchFor,
  takesOneRegister,
  testByFlags,
  type Values,
} from "./operators.ts";
import {
  isConstant,
  NOTHING,
  number,
  type Place,
  type Routine,
  type Step,
  type StepOf,
  stepsIn,
} from "./program.ts";
import { type Access, BASE, type Support } from "./support.ts";
import * as t from "./thumb.ts";
import { R0, R1, R2, R3, SP } from "./thumb.ts";
import { fixedArrayOf } from "./word-order.ts";

const ZERO = number(0);
/** A load reaches 1,024 words up the stack, and partial results lie below the locals. */
const MOST_LOCALS = 512;
const CONDITIONS: Record<string, number> = {
  "==": t.EQ,
  "!=": t.NE,
  "<": t.LT,
  "<=": t.LE,
  ">": t.GT,
  ">=": t.GE,
};
/** Whether a step can only give 0 or 1, and gives that by testing. */
const isTest = (step: Step): boolean =>
  step.is === "logical" ? isTest(step.left) && isTest(step.right) : /^(compare|not)$/.test(step.is);

/** What all the routines of a program share. */
export interface Surroundings {
  memory: Memory;
  support: Support;
  changes: Changes;
}

/** A first try, with every local on the stack, shows which of them earn a better place. */
export function generate(routine: Routine, around: Surroundings): Line[] {
  if (routine.locals.length > MOST_LOCALS) {
    refuse(routine.source, "this function has too many variables: split it");
  }
  let generator = new Generator(routine, new Frame(routine), around);
  for (
    let frame: Frame | undefined = generator.frame.improved();
    frame;
    frame = frame.completed()
  ) {
    generator = new Generator(routine, frame, around);
  }
  return generator.code();
}

class Generator implements Values {
  readonly listing = new Listing();
  readonly support: Support;
  /** How many partial results are on the stack. */
  private depth = 0;
  private loop = { break: new Label(), continue: new Label() };
  private failure?: Label;
  /** What a `return` does. */
  private leave = (_result: Step): void => {};

  constructor(
    private readonly routine: Routine,
    readonly frame: Frame,
    private readonly around: Surroundings,
  ) {
    this.support = around.support;
    const { listing } = this;
    const { parameters, locals, body, result } = routine;
    for (const register of parameters.keys()) {
      const place: Place = { is: "local", local: locals[register] };
      if (frame.registerOf(place.local) === undefined) listing.noteCopy(register, place);
      else this.store(place, register);
    }
    this.runBody({ body, matters: result.matters }, (value) => this.value(value));
    listing.add(...frame.closing());
  }

  code(): Line[] {
    const stub = this.failure ? [this.failure, call(this.support.fail)] : [];
    return [this.routine.label, ...this.frame.opening(), ...tidied(this.listing.items), ...stub];
  }

  /** Runs a function's steps, whether they are this one's or have been inlined. */
  private runBody(
    { body, matters }: { body: Step; matters: boolean },
    use: (result: Step) => void,
  ): void {
    const [outer, end] = [this.leave, new Label()];
    this.leave = (result) => {
      if (matters) use(result === NOTHING ? ZERO : result);
      else this.effect(result);
      this.listing.addJump(end);
    };
    this.effect(body);
    this.listing.addLabel(end);
    this.leave = outer;
  }

  failIf(condition: number): void {
    this.failure ??= new Label();
    this.listing.add(branchToFailure(this.failure, condition));
  }

  /** The register that a local lives in, if it has a record's address or, if not, its plain value. */
  private homeOf(step: Step, isAddress = false): number | undefined {
    if (step.is !== "local" || (step.local.kind.form?.is === "record") !== isAddress) return;
    return this.frame.registerOf(step.local);
  }

  private noteSaving(step: Step): void {
    if (step.is === "local") this.frame.noteSaving(step.local);
  }

  /** Whether a step changes nothing, and can be worked out in any one register. */
  private isSimple(step: Step): boolean {
    if (step.is === "element") return !!this.around.memory.nearAddressOf(step);
    if (step.is === "field") return !step.isChecked && this.isSimple(step.record);
    if (step.is !== "operate") return isConstant(step) || /^(local|word)$/.test(step.is);
    const sides = [step.left, step.right];
    const isAtHome = sides.some((side) => this.homeOf(side) !== undefined);
    return takesOneRegister(step, isAtHome) && sides.every((side) => this.isSimple(side));
  }

  /** Whether a step can as well be worked out after these later ones. */
  private canWait(step: Step, later: Step[]): boolean {
    const spoils = (next: Step): boolean =>
      this.around.changes.affects(next, step) || this.takesRegisterOf(next, step);
    return this.isSimple(step) && !later.some(spoils);
  }

  /** Whether `writer` sets a local that shares its register with one that `reader` reads. */
  private takesRegisterOf(writer: Step, reader: Step): boolean {
    const registerOf = (step: Step) => step.is === "local" && this.frame.registerOf(step.local);
    const read = stepsIn(reader).map(registerOf).filter(Boolean);
    const takes = (step: Step) => step.is === "assign" && read.includes(registerOf(step.place));
    return read.length > 0 && stepsIn(writer).some(takes);
  }

  /** The base and the offset of a variable or a field. For a simple one, this takes only `via`. */
  private addressOf(place: Exclude<Place, { is: "element" }>, via: number): [number, number] {
    const { memory } = this.around;
    if (place.is === "local") return [SP, 4 * (this.depth + this.frame.slotOf(place.local))];
    if (place.is === "word") return this.frame.addressOf(4 * memory.indexOf(place.word));
    const { record, name } = place;
    if (record.is === "record")
      return this.frame.addressOf(4 * memory.indexOf(record.record, name));
    if (place.isChecked) {
      this.value(record);
      this.listing.addWriting(R0, call(this.support.locate));
      return [R0, memory.offsetOf(name)];
    }
    const home = this.homeOf(record, true);
    if (home === undefined) {
      this.noteSaving(record);
      this.listing.addWriting(via, t.adds(via, this.single(record, via), BASE));
    }
    return [home ?? via, memory.offsetOf(name)];
  }

  private store(place: Exclude<Place, { is: "element" }>, from: number): void {
    const { listing } = this;
    const [home, addressHome] = [this.homeOf(place), this.homeOf(place, true)];
    if (addressHome !== undefined) listing.addWriting(addressHome, t.adds(addressHome, from, BASE));
    else if (home !== undefined) this.move(home, from);
    else if (place.is !== "local" || this.frame.slotOf(place.local) >= 0) {
      listing.add(t.str(from, ...this.addressOf(place, from === R1 ? R2 : R1)));
    }
    listing.noteStore(place, from);
  }

  move(to: number, from: number): void {
    if (to !== from) this.listing.addWriting(to, t.movs(to, from));
  }

  /** Works out steps, as if in order, into these registers. */
  operands(steps: Step[], registers = [R0, R1, R2, R3]): void {
    const waits = steps.map((step, i) => this.canWait(step, steps.slice(i + 1)));
    const worked = [...steps.keys()].filter((i) => !waits[i]);
    const kept = worked.slice(0, -1);
    for (const i of kept) {
      this.listing.add(t.push(this.single(steps[i])));
      this.depth++;
    }
    for (const i of worked.slice(-1)) this.value(steps[i], registers[i]);
    for (const i of kept.reverse()) {
      this.listing.addWriting(registers[i], t.pop(registers[i]));
      this.depth--;
    }
    // R0 goes last, as it is the likeliest to hold what another needs.
    const waiting = [...steps.keys()].filter((i) => waits[i]);
    for (const i of waiting.sort((a, b) => registers[b] - registers[a])) {
      this.value(steps[i], registers[i]);
    }
  }

  /** Gives a register that has a step's result, which is `via` if none has it yet. */
  single(step: Step, via = R0): number {
    const register = this.homeOf(step) ?? this.listing.holderOf(step);
    if (register !== undefined) return register;
    if (step.is === "assign") return this.assign(step.place, step.value);
    if (step.is === "sequence" && step !== NOTHING) return this.single(this.lastOf(step), via);
    this.noteSaving(step);
    this.value(step, via);
    return via;
  }

  /** Does the same for two steps, as if in order. */
  pair(left: Step, right: Step, via = R0): [number, number] {
    const beside = (taken: number): number => (taken > R3 ? via : taken === R0 ? R1 : R0);
    const isLeftLast =
      this.canWait(left, [right]) &&
      this.homeOf(right) === undefined &&
      (!this.isSimple(right) || this.listing.holderOf(right) !== undefined);
    if (isLeftLast) {
      const second = this.single(right, via);
      return [this.single(left, beside(second)), second];
    }
    if (this.isSimple(right)) {
      const first = this.single(left, via);
      return [first, this.single(right, beside(first))];
    }
    this.operands([left, right], [R1, R0]);
    return [R1, R0];
  }

  /** Goes to `target` if the step's truth is `wanted`. */
  private jumpIf(wanted: boolean, step: Step, target: Label): void {
    const { listing } = this;
    if (step.is === "not") {
      this.jumpIf(!wanted, step.operand, target);
    } else if (step.is === "number") {
      if (!!step.value === wanted) listing.addJump(target);
    } else if (step.is === "logical") {
      const [decidesAt, after] = [step.operator === "||", new Label()];
      this.jumpIf(decidesAt, step.left, decidesAt === wanted ? target : after);
      this.jumpIf(wanted, step.right, target);
      listing.addLabel(after);
    } else if (step.is === "sequence" && step !== NOTHING) {
      this.jumpIf(wanted, this.lastOf(step), target);
    } else if (step.is === "inlined") {
      this.runBody(step, (result) => this.jumpIf(wanted, result, target));
    } else if (step.is === "choice") {
      this.choose(step.test, step.yes, step.no, (arm) => this.jumpIf(wanted, arm, target));
    } else if (step.is === "compare") {
      const [byte, condition] = [byteIn(step.right), CONDITIONS[step.operator] ^ +!wanted];
      if (byte === undefined) listing.add(t.cmp(...this.pair(step.left, step.right)));
      listing.addJump(
        target,
        condition,
        byte === undefined ? byte : [this.single(step.left), byte],
      );
    } else {
      const condition = step.is === "operate" ? testByFlags(this, step) : undefined;
      if (condition !== undefined) listing.addJump(target, condition ^ +!wanted);
      else listing.addJump(target, wanted ? t.NE : t.EQ, [this.single(step), 0]);
    }
  }

  /** Runs all but the last step, and gives that. */
  private lastOf({ steps }: StepOf<"sequence">): Step {
    for (const part of steps.slice(0, -1)) this.effect(part);
    return steps.at(-1) as Step;
  }

  private choose(test: Step, yes: Step, no: Step, run: (arm: Step) => void): void {
    if (no === NOTHING && (yes.is === "break" || yes.is === "continue")) {
      this.jumpIf(true, test, this.loop[yes.is]);
      return;
    }
    const [otherwise, after] = [new Label(), new Label()];
    this.jumpIf(false, test, otherwise);
    run(yes);
    if (no !== NOTHING) this.listing.addJump(after);
    this.listing.addLabel(otherwise);
    run(no);
    this.listing.addLabel(after);
  }

  private repeat({ test, body, update, testsFirst }: StepOf<"loop">): void {
    const { listing } = this;
    const [outer, top, atTest] = [this.loop, new Label(), new Label()];
    this.loop = { break: new Label(), continue: new Label() };
    if (testsFirst) listing.addJump(atTest);
    listing.addOpenLabel(top);
    this.effect(body);
    listing.addLabel(this.loop.continue);
    this.effect(update);
    listing.addLabel(atTest);
    this.jumpIf(true, test, top);
    listing.addLabel(this.loop.break);
    this.loop = outer;
  }

  /** Runs a step whose result is not needed. */
  private effect(step: Step): void {
    switch (step.is) {
      case "sequence":
        for (const part of step.steps) this.effect(part);
        break;
      case "choice":
        this.choose(step.test, step.yes, step.no, (arm) => this.effect(arm));
        break;
      case "logical": {
        const test: Step = step.operator === "&&" ? step.left : { is: "not", operand: step.left };
        this.choose(test, step.right, NOTHING, (arm) => this.effect(arm));
        break;
      }
      case "loop":
        this.repeat(step);
        break;
      case "break":
      case "continue":
        this.listing.addJump(this.loop[step.is]);
        break;
      case "return":
        this.leave(step.value);
        break;
      case "inlined":
        this.runBody(step, (result) => this.effect(result));
        break;
      case "assign":
        this.assign(step.place, step.value);
        break;
      default:
        if (step.is === "operate" || !this.isSimple(step)) this.value(step);
    }
  }

  value(step: Step, to = R0): void {
    const { listing } = this;
    if (listing.holds(to, step)) return;
    const holder = this.homeOf(step) ?? listing.holderOf(step);
    // A byte is as short as a move, and jumps.ts can do more with it.
    if (holder === undefined || byteIn(step) !== undefined) this.workOut(step, to);
    else this.move(to, holder);
    listing.noteCopy(to, step);
  }

  private workOut(step: Step, to: number): void {
    const { listing } = this;
    const { memory, support } = this.around;
    const home = this.homeOf(step, true);
    switch (step.is) {
      case "number":
        listing.addWriting(to, t.loadNumber(to, step.value));
        break;
      case "record": {
        const word = memory.wordOf(step.record);
        const base = this.frame.baseAt(word);
        listing.addWriting(to, base ? t.subs(to, base, BASE) : t.loadNumber(to, word));
        break;
      }
      case "local":
        if (home === undefined) this.frame.needed.add(step.local);
        listing.addWriting(
          to,
          home === undefined ? t.ldr(to, ...this.addressOf(step, to)) : t.subs(to, home, BASE),
        );
        break;
      case "word":
      case "field":
        listing.addWriting(to, t.ldr(to, ...this.addressOf(step, scratchFor(to))));
        break;
      case "element": {
        const near = memory.nearAddressOf(step);
        const load = near?.isByte ? t.ldrb : t.ldr;
        if (near) listing.addWriting(to, load(to, ...this.frame.addressOf(near.address)));
        else this.access(step.isLenient ? support.loadOrZero : support.load, step);
        this.move(to, near ? to : R0);
        break;
      }
      case "assign":
        this.move(to, this.assign(step.place, step.value));
        break;
      case "operate":
        operate(this, step, to);
        break;
      case "call":
        this.call(step);
        this.move(to, R0);
        break;
      case "choice":
        this.choose(step.test, step.yes, step.no, (arm) => this.value(arm, to));
        break;
      case "sequence":
        if (step !== NOTHING) this.value(this.lastOf(step), to);
        break;
      case "inlined":
        this.runBody(step, (result) => this.value(result, to));
        break;
      case "not":
        this.negate(step.operand, to);
        break;
      case "compare":
        this.truthOf(step, to);
        break;
      case "logical":
        if (isTest(step)) this.truthOf(step, to);
        else this.either(step, to);
    }
  }

  private call({ target, given }: StepOf<"call">): void {
    const { listing, support } = this;
    if (!(target instanceof Label)) {
      this.operands([target, ...given], [R3, R0, R1, R2]);
      listing.addCall(call(support.callValue));
      return;
    }
    const callOut = this.around.memory.callOutNumbers.get(target);
    this.operands(given);
    if (callOut) listing.addCall(t.loadNumber(R3, callOut), call(support.callOut));
    else listing.addCall(call(target));
  }

  private truthOf(test: Step, to: number): void {
    this.choose(test, number(1), ZERO, (arm) => this.value(arm, to));
  }

  private either({ operator, left, right }: StepOf<"logical">, to: number): void {
    if (isTest(left)) {
      const [yes, no] = operator === "&&" ? [right, ZERO] : [number(1), right];
      this.choose(left, yes, no, (arm) => this.value(arm, to));
      return;
    }
    const after = new Label();
    this.value(left);
    this.listing.addJump(after, operator === "&&" ? t.EQ : t.NE, [R0, 0]);
    this.value(right);
    this.listing.addLabel(after);
    this.move(to, R0);
  }

  /** The carry of `0 - n` is `!n`, and that of `n - 1` is `!!n`. The second instruction leaves only that. */
  private negate(operand: Step, to: number): void {
    const isTwice = operand.is === "not";
    const tested = isTwice ? operand.operand : operand;
    if (isTest(tested) || tested.is === "logical") {
      this.truthOf({ is: "not", operand }, to);
      return;
    }
    this.value(tested);
    this.listing.addWriting(R1, isTwice ? t.subsSmall(R1, R0, 1) : t.negs(R1, R0));
    this.listing.addWriting(R0, (isTwice ? t.sbcs : t.adcs)(R0, R1));
    this.move(to, R0);
  }

  /** Reads an element, or writes one. The result is in R0. */
  private access(routines: Access, element: StepOf<"element">, value?: Step): void {
    const word = fixedArrayOf(element);
    const at = word && this.around.memory.indexOf(word);
    const isByNumber = at !== undefined && at < 256;
    const steps = [isByNumber ? number(at) : element.array, element.index];
    if (value) this.operands([...steps, value], [R1, R0, R2]);
    else this.operands(steps, [R1, R0]);
    this.listing.addCall(call(isByNumber ? routines.byNumber : routines.byWord));
  }

  /** Gives a register that has the value. */
  private assign(place: Place, value: Step): number {
    if (place.is === "element") {
      const near = this.around.memory.nearAddressOf(place);
      const from = near ? this.single(value) : R0;
      const store = near?.isByte ? t.strb : t.str;
      if (near) this.listing.add(store(from, ...this.frame.addressOf(near.address)));
      else this.access(this.support.store, place, value);
      return from;
    }
    if (place.is === "field" && (place.isChecked || !this.canWait(place.record, [value]))) {
      const { memory, support } = this.around;
      this.operands([place.record, value]);
      this.listing.addCall(call(support.locate), t.str(R1, R0, memory.offsetOf(place.name)));
      return R1;
    }
    const home = this.homeOf(place);
    if (home !== undefined) this.value(value, home);
    const from = home ?? this.single(value);
    this.noteSaving(place);
    this.store(place, from);
    return from;
  }
}
