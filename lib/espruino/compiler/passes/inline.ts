/** Puts the body of a function in place of its calls. */
import type * as ES from "estree";
import { refuseTag, type Tags } from "../stages/tags.ts";
import type { Variable } from "../tree/inventory.ts";
import {
  copyOf,
  isEffect,
  isFunction,
  isPure,
  isSimpleValue,
  literal,
  nodesIn,
  parameterNames,
  returnsAtOnce,
  soleExpression,
  targetOf,
  usesCallDetails,
  voided,
} from "../tree/nodes.ts";
import type { Tree } from "../tree/tree.ts";

/** How the name starts of each function by which native code calls JavaScript. */
export const CALL_OUT = "$callOut$";

/** Whether a body is no longer than its call: a name, a constant, or a call that only passes on. */
function isTrivial(body: ES.Node): boolean {
  if (body.type === "CallExpression") return body.arguments.length === 0 && isTrivial(body.callee);
  return body.type === "Identifier" || isSimpleValue(body);
}

/** A call can change a local only if a closure has it. */
function isSharedWithClosure(tree: Tree, name: string): boolean {
  const home = tree.homeOf(name);
  return tree.usesOf(name).some((use) => tree.routineOf(use) !== home);
}

/** Whether an argument has the same value if the body reads it only when and where it needs it. */
function canDelay(tree: Tree, argument: ES.Node, parameter: string, steps: ES.Node[]): boolean {
  const isRead = (node: ES.Node | undefined): boolean =>
    node?.type === "Identifier" && node.name === parameter;
  const parts = nodesIn(argument);
  if (!isPure(argument) || steps.map(targetOf).some(isRead)) return false;
  const isText = argument.type === "Literal" && typeof argument.value === "string";
  const isOneValue = argument.type === "Identifier" || isText || isSimpleValue(argument);
  if (steps.filter(isRead).length > 1 && !isOneValue) return false;

  const earlierEffects = steps.slice(0, Math.max(steps.findLastIndex(isRead), 0)).filter(isEffect);
  const mayChange = (part: ES.Node, effect: ES.Node): boolean => {
    if (part.type !== "Identifier") return /^(Member|New|Call)Expression$/.test(part.type);
    if (!tree.isEverWritten(part.name)) return false;
    const target = targetOf(effect);
    if (target) return target.type === "Identifier" && target.name === part.name;
    return tree.isGlobal(part.name) || isSharedWithClosure(tree, part.name);
  };
  return !earlierEffects.some((effect) => parts.some((part) => mayChange(part, effect)));
}

/**
 * Inlines the functions that `isWanted` picks, in the top-level statements that `isPlace` does,
 * wherever that keeps the program's meaning.
 */
function inlineWhere(
  tree: Tree,
  isWanted: (name: string, body: ES.Node) => boolean,
  isPlace = (_statement: ES.Node): boolean => true,
): void {
  function bodyToInline({ name, fixedValue: callee }: Variable): ES.Expression | undefined {
    const body = isFunction(callee) ? soleExpression(callee) : undefined;
    return body && isWanted(name, body) ? body : undefined;
  }
  const calls = tree.globalVariables
    .filter(bodyToInline)
    .flatMap(({ name }) => tree.callsOf(name))
    .filter((call) => isPlace(tree.topStatementOf(call)));

  for (const call of tree.inOrder(calls)) {
    const { name } = call.callee as ES.Identifier;
    const callee = tree.fixedValueOf(name) as ES.Function;
    // The body may itself have had a call inlined by now.
    const body = bodyToInline(tree.variableNamed(name) as Variable);
    if (!body || usesCallDetails(callee)) continue;

    const parameters = parameterNames(callee);
    const given = parameters.map(
      (_, i) => (call.arguments[i] as ES.Expression) ?? literal(undefined),
    );
    const steps = nodesIn(body);
    const isSafe =
      call.arguments.every(isPure) &&
      !steps.some(
        (step) => isFunction(step) || (step.type === "Identifier" && step.name === name),
      ) &&
      given.every((argument, i) => canDelay(tree, argument, parameters[i], steps));
    if (!isSafe) continue;
    const copy = copyOf(body, new Map(parameters.map((parameter, i) => [parameter, given[i]])));
    const keepsValue = returnsAtOnce(callee) || tree.fateOf(call) === "dropped";
    tree.replace(call, keepsValue ? copy : voided(copy));
  }
}

/** Inlines the `@inline` functions, and the trivial ones. */
export function inlineTagged(tree: Tree, tags: Tags): void {
  inlineWhere(
    tree,
    (name, body) => tags.inline.has(name) || (isTrivial(body) && !tags.hot.has(name)),
  );
}

/** A function that does nothing, or only gives back its argument, is not called, whatever it is given. */
export function dropIdleCalls(tree: Tree): void {
  const calls = tree.all("FunctionDeclaration").flatMap(({ id, params, body: { body } }) => {
    const result = body[0]?.type === "ReturnStatement" ? body[0].argument : undefined;
    const isEcho =
      result?.type === "Identifier" && result.name === (params[0] as ES.Identifier)?.name;
    if ((body.length > 0 && !isEcho) || !id || !tree.fixedValueOf(id.name)) return [];
    return tree.callsOf(id.name).filter((call) => !isEcho || call.arguments.length === 1);
  });
  for (const call of tree.inOrder(calls)) {
    const { body } = tree.fixedValueOf(
      (call.callee as ES.Identifier).name,
    ) as ES.FunctionDeclaration;
    const given = call.arguments as ES.Expression[];
    const expressions = body.body.length > 0 ? given : [...given, literal(undefined)];
    tree.replace(
      call,
      expressions.length > 1 ? { type: "SequenceExpression", expressions } : expressions[0],
    );
  }
}

export function checkInlined(tree: Tree, tags: Tags): void {
  for (const [name, tag] of tags.inline) {
    if (tree.callsOf(name).length === 0) continue;
    refuseTag(
      tag,
      soleExpression(tree.fixedValueOf(name) as ES.Function)
        ? "a call's argument has to be worked out first, so put that in a constant"
        : "the function is more than one expression, so take out its variables and loops",
    );
  }
}

/** Saves the bytes of a function that is called once. A hot caller would pay for skipping its code. */
export function inlineSingleCalls(tree: Tree, tags: Tags): void {
  const hotFunctions = new Set(
    [...tags.hot.keys()].map((name) => tree.declarerOf(name) as ES.Node),
  );
  inlineWhere(
    tree,
    (name) => tree.usesOf(name).length === 1 && !tags.hot.has(name),
    (statement) => !hotFunctions.has(statement),
  );
}

/** A hot call out is nothing but a call, so a hot function that it calls takes its place. */
export function inlineIntoCallOuts(tree: Tree, { hot }: Tags): void {
  const callOuts = [...hot.keys()].filter((name) => name.startsWith(CALL_OUT));
  const statements = new Set(callOuts.map((name) => tree.variableNamed(name)?.statement));
  inlineWhere(
    tree,
    (name) => hot.has(name),
    (statement) => statements.has(statement),
  );
}

/** One operator and its two operands take no more machine code than a call does. */
const MOST_NODES_IN_PLACE = 3;

/** A native function that is called once, or is tiny, is smaller in its native callers. */
export function inlineNativeCalls(tree: Tree, { native, unroll }: Tags): void {
  const callers = new Set([...native].map((name) => tree.variableNamed(name)?.statement));
  inlineWhere(
    tree,
    (name, body) =>
      native.has(name) &&
      !unroll.has(name) &&
      (tree.usesOf(name).length === 1 || nodesIn(body).length <= MOST_NODES_IN_PLACE),
    (statement) => callers.has(statement),
  );
}
