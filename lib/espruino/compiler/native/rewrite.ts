/** Rewrites the JavaScript that is left, so that it shares its state with the native code. */
import type * as ES from "estree";
import {
  called,
  copyOf,
  declaration,
  identifier,
  isFunction,
  literal,
  nodesIn,
  parseAdded,
  prefixed,
} from "../tree/nodes.ts";
import { refuse } from "../tree/refusal.ts";
import type { Tree } from "../tree/tree.ts";
import type { Boundary } from "./boundary.ts";
import { type FunctionForm, isReference, type Kind } from "./kinds.ts";
import type { Memory } from "./memory.ts";
import type { CallOut } from "./program.ts";
import { isArrayMaker } from "./statics.ts";

/** A call of one of the functions in prelude.ts. */
export function callOf(name: string, ...given: (ES.Node | number)[]): ES.SimpleCallExpression {
  const nodes = given.map((part) => (typeof part === "number" ? literal(part) : part));
  return called(identifier(name), ...(nodes as ES.Expression[]));
}

/** An expression from its text, with a value in place of `$`. */
export function filled(text: string, value?: ES.Expression): ES.Expression {
  const { expression } = parseAdded(text)[0] as ES.ExpressionStatement;
  return value ? copyOf(expression, new Map([["$", value]])) : expression;
}

const wordAt = (index: number): ES.Expression => filled(`nativeWords[${index}]`);

/** Undefined would arrive as 0, but NaN throws. */
function nanIfUndefined(value: ES.Node): ES.Expression {
  return prefixed("+", value as ES.Expression);
}

/** What JavaScript holds in place of a native function, if it may call that with too little. */
function guardFor(boundary: Boundary, name: string): ES.Expression | undefined {
  const { params } = boundary.unit.routine(name).source;
  if (!params.some((param) => boundary.needsCheck(param))) return undefined;
  const names = params.map((_, i) => `${name}$$${i}`);
  const given = params.map((param, i) => (boundary.needsCheck(param) ? "+" : "") + names[i]);
  return filled(`(${names}) => ${name}(${given})`);
}

/** The JavaScript value that a word stands for. */
function fromWord(word: ES.Expression, { form }: Kind): ES.Expression {
  if (form?.is === "boolean") return filled("!!$", word);
  if (form?.is === "record") return filled("nativeShared[$]", word);
  return form?.is === "array" ? callOf("arrayFromWord", word) : word;
}

/** The arrow function that a call out runs. It gives a number or a boolean, unless it throws. */
export function wrapperFor(boundary: Boundary, { callee, constants, kind }: CallOut, name: string) {
  const { unit, sources } = boundary;
  const { parameters, result } = kind.form as FunctionForm;
  const params = parameters.map((_, i) => identifier(`${name}$${i}`));
  const passed = parameters.map((parameter, i) => fromWord(copyOf(params[i]), parameter));
  const given = [...constants.map((constant) => copyOf(constant) ?? passed.shift()), ...passed];
  const call = { ...callOf("call", ...(given as ES.Node[])), callee: copyOf(callee) };
  let toNumber = "$ || 0";
  if (unit.neverUndefined.has(callee))
    toNumber = sources.doubtsOfResult(callee).isFromOutside ? "+$" : "$";
  const body = filled(result.matters ? toNumber : "($, 0)", call);
  const { start } = callee;
  return declaration(name, {
    type: "ArrowFunctionExpression",
    params,
    body,
    expression: true,
    start,
  });
}

/** `!f()` is shorter than `(f(), 0)`. The passes have been left the second, which shows them more. */
export function shortenWrapper(tree: Tree, name: string): void {
  const wrapper = tree.fixedValueOf(name);
  if (!isFunction(wrapper) || wrapper.body.type !== "SequenceExpression") return;
  const [first, last, more] = wrapper.body.expressions;
  if (first.type === "CallExpression" && last.type === "Literal" && !more)
    wrapper.body = prefixed("!", first);
}

/** The kinds of all that JavaScript may be given by native code, or may read from its memory. */
function kindsHandedOut({ unit, mentions }: Boundary): Kind[] {
  return [
    ...new Set([...mentions.values()].map(({ slot }) => slot.kind)),
    ...[...unit.callOuts.values()].flatMap(({ kind }) => (kind.form as FunctionForm).parameters),
  ].filter(({ form }) => form?.is === "record");
}

/** Takes the native functions and their state out of the program. */
export function rewrite(boundary: Boundary, memory: Memory): void {
  const { unit, tree, inputs, mentions } = boundary;
  const usesOfMoved = new Set<ES.Node>(
    [...boundary.moved.keys()].flatMap((name) => tree.usesOf(name)),
  );

  const handedOut = new Set(kindsHandedOut(boundary).flatMap(({ origins }) => origins));

  /** These may not be 32-bit integers. An argument is checked on arrival, and one that is stored by `setWord`. */
  const unproven = new Set<ES.Node>();

  /** The word for a JavaScript value. */
  function toWord(node: ES.Node, rewritten: ES.Node, { form }: Kind): ES.Node {
    const value = unit.statics.valueOf(node);
    if (value.is === "scalar") return rewritten;
    if (node.type === "AssignmentExpression" && boundary.assignments.has(node)) {
      return {
        type: "SequenceExpression",
        expressions: [rewritten as ES.Expression, copyOf(node.left as ES.Identifier)],
      };
    }
    if (value.is === "record") return literal(memory.wordOf(value));
    if (value.is === "array" || value.is === "function") {
      return wordAt(memory.indexOf(unit.constant(value, node)));
    }
    if (form?.is === "function") {
      refuse(node, "give native code a function by its name, not through a variable");
    }
    const isChecked = boundary.needsCheck(node);
    const number = isChecked ? nanIfUndefined(rewritten) : rewritten;
    const word = isReference(form) ? callOf(`${form?.is}ToWord`, rewritten) : number;
    if (isChecked || form?.is !== "boolean") unproven.add(word);
    return word;
  }

  function stored(index: number, word: ES.Expression): ES.Expression {
    if (unproven.has(word)) return callOf("setWord", index, word);
    return { ...(filled(`nativeWords[${index}] = 0`) as ES.AssignmentExpression), right: word };
  }

  const guards = new Map<string, ES.Expression>();
  function guarded(use: ES.Identifier): ES.Node {
    const [name, guard] = [`${use.name}$$guard`, guardFor(boundary, use.name)];
    if (!guard) return use;
    guards.set(name, guard);
    return identifier(name);
  }

  function shared(node: ES.Node): ES.Node {
    if (node.type === "Identifier" && boundary.callbacks.has(node)) return guarded(node);
    const [mention, value] = [mentions.get(node), unit.statics.madeBy.get(node)];
    if (node.type === "AssignmentExpression" && boundary.assignments.has(node)) {
      const index = (node.left as ES.MemberExpression).property as ES.Literal;
      return { ...stored(index.value as number, node.right), start: node.start };
    }
    if (mention) {
      const [index, { kind }] = [memory.indexOf(mention.owner, mention.field), mention.slot];
      if (tree.isWritten(node) || tree.isTested(node)) return wordAt(index);
      return kind.form?.is === "record" ? callOf("recordIn", index) : fromWord(wordAt(index), kind);
    }
    // All that still names a record that has moved is a list which JavaScript never reads.
    if (usesOfMoved.has(node)) return literal(undefined);
    if (isArrayMaker(node, value) && unit.constants.has(value)) {
      return callOf("sharedArray", memory.indexOf(unit.constant(value, node)));
    }
    const isRecord = value?.is === "record" && node.type === "ObjectExpression";
    if (!isRecord || !memory.has(value)) return node;
    // The passes drop a call of this that nothing uses, but never an assignment.
    if (!handedOut.has(value)) return callOf("sharedRecord", memory.wordOf(value), node);
    const assignment = filled(`nativeShared[${memory.wordOf(value)}] = 0`);
    return { ...(assignment as ES.AssignmentExpression), right: node };
  }

  const statements = tree.program.body.filter((top) => boundary.isInJavaScript(top));
  for (const node of statements.flatMap(nodesIn)) {
    const kind = inputs.get(node);
    const final = kind ? toWord(node, shared(node), kind) : shared(node);
    if (final !== node) tree.replace(node, final);
  }
  for (const [name, word] of unit.globals) {
    const declarer = tree.declarerOf(name) as ES.VariableDeclarator;
    if (word.isSetByJavaScript) {
      const expression = stored(memory.indexOf(word), declarer.init as ES.Expression);
      tree.replace(tree.topStatementOf(declarer), { type: "ExpressionStatement", expression });
    } else {
      tree.removeDeclaration(name);
    }
  }
  for (const name of [...boundary.moved.keys(), ...unit.nativeNames]) tree.removeDeclaration(name);
  tree.program.body.unshift(...[...guards].map(([name, guard]) => declaration(name, guard)));
}
