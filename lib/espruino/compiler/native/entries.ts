/**
 * How JavaScript calls native functions. A function with an entry of its own is the quickest to call,
 * but that takes a global. The rest are called by number, through one entry.
 */
import type * as ES from "estree";
import type { Tags } from "../stages/tags.ts";
import { declaration, identifier, literal, prefixed, voided } from "../tree/nodes.ts";
import { refuse } from "../tree/refusal.ts";
import type { Fate, Tree } from "../tree/tree.ts";
import { type Item, Label } from "./assembler.ts";
import type { Kind } from "./kinds.ts";
import { PLAIN_SIGNATURE } from "./prelude.ts";
import type { Routine } from "./program.ts";
import { callOf } from "./rewrite.ts";
import { isUndefined } from "./statics.ts";
import { MOST_BY_NUMBER, type Support } from "./support.ts";

const RESULT_TYPES: Record<string, string> = { number: "int", boolean: "bool" };
/** With more calls than this, their numbers would be longer than a declaration. */
const MOST_CALLS_BY_NUMBER = 12;

/** A call of `nativeEntry` that declares a native function in the JavaScript. */
interface Entry {
  made: ES.SimpleCallExpression;
  routine: Routine;
  label: Label;
  name: string;
}

/** Where JavaScript calls a function, as a place in the buffer, and what it gives first, if anything. */
export interface WayIn {
  address: number;
  number?: number;
}

/** Espruino calls Thumb code at an odd address. */
export const oddAddressOf = ({ address }: Label): number => address | 1;

/** A function that can only give undefined must not give JavaScript its 0. */
function givesValue({ form, matters, origins }: Kind): boolean {
  return !!form || (matters && !origins.every(isUndefined));
}

function resultTypeOf({ result, source }: Routine): string {
  const type = givesValue(result) ? RESULT_TYPES[result.form?.is ?? "number"] : "void";
  if (type === undefined)
    refuse(source, "native code can give JavaScript only a number or a boolean: set a variable");
  return type;
}

/** A call by number gives an integer, whatever the function's type. */
function fromInteger(call: ES.Expression, type: string, fate: Fate): ES.Expression {
  if (type === "void" && fate !== "dropped") return voided(call);
  return type === "bool" && fate === "kept" ? prefixed("!", prefixed("!", call)) : call;
}

export class Entries {
  private readonly own: Entry[];
  /** The most called come first, for the shortest numbers. */
  private readonly numbered: Entry[];
  private readonly byNumber = new Label();

  constructor(
    private readonly tree: Tree,
    { hot }: Tags,
    routines: Routine[],
  ) {
    const all = tree.callsOf("nativeEntry").map((made): Entry => {
      const { id } = tree.parentOf(made) as ES.VariableDeclarator;
      const routine = routines[(made.arguments[0] as ES.Literal).value as number];
      return { made, routine, label: new Label(), name: (id as ES.Identifier).name };
    });
    const hotCode = new Set([...hot.keys()].map((name) => tree.variableNamed(name)?.statement));
    const countOf = ({ name }: Entry): number => tree.usesOf(name).length;
    function canGoByNumber(entry: Entry): boolean {
      const takes = entry.routine.usedParameters.length;
      const isColdCall = (use: ES.Node): boolean =>
        (tree.callOf(use)?.arguments.length as number) <= takes &&
        !hotCode.has(tree.topStatementOf(use));
      const isRare = countOf(entry) <= MOST_CALLS_BY_NUMBER;
      return isRare && takes <= MOST_BY_NUMBER && tree.usesOf(entry.name).every(isColdCall);
    }
    this.numbered = all.filter(canGoByNumber).sort((a, b) => countOf(b) - countOf(a));
    this.own = all.filter((entry) => !this.numbered.includes(entry));
  }

  get routines(): Routine[] {
    return [...this.own, ...this.numbered].map(({ routine }) => routine);
  }

  /** This goes in the buffer. */
  code(support: Support): Item[] {
    return [
      ...this.own.flatMap(({ label, routine }) => [
        label,
        ...support.entry(routine.label, routine.usedParameters.length),
      ]),
      this.byNumber,
      ...support.entryByNumber(this.numbered.map(({ routine }) => routine.label)),
    ];
  }

  wayInTo({ label }: Routine): WayIn | undefined {
    const number = this.numbered.findIndex(({ routine }) => routine.label === label);
    if (number >= 0) return { address: oddAddressOf(this.byNumber), number };
    const own = this.own.find(({ routine }) => routine.label === label);
    return own && { address: oddAddressOf(own.label) };
  }

  /** Once the code has its addresses, this mends the JavaScript, and gives what must be declared first. */
  rewrite(): ES.Statement[] {
    const { tree } = this;
    const argumentsFor = (label: Label, type: string, parameters: string[]): ES.Expression[] =>
      [oddAddressOf(label), `${type}(${parameters})`]
        .filter((given) => given !== PLAIN_SIGNATURE)
        .map((given) => literal(given));
    for (const { made, label, routine } of this.own) {
      const parameters = routine.usedParameters.map(() => "JsVar");
      made.arguments = argumentsFor(label, resultTypeOf(routine), parameters);
    }
    for (const [number, { name, routine }] of this.numbered.entries()) {
      for (const call of tree.callsOf(name)) {
        call.callee = { ...identifier("callByNumber"), start: call.start };
        call.arguments.unshift(literal(number));
        const result = fromInteger(call, resultTypeOf(routine), tree.fateOf(call));
        if (result !== call) tree.replace(call, result);
      }
      tree.removeDeclaration(name);
    }
    const parameters = ["int", ...Array(MOST_BY_NUMBER).fill("JsVar")];
    const entry = callOf("nativeEntry", ...argumentsFor(this.byNumber, "int", parameters));
    return [declaration("callByNumber", entry)];
  }
}
