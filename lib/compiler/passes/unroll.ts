import type * as ES from "estree";
import { refuseTag, type Tags } from "../stages/tags.ts";
import {
  copyOf,
  isFunction,
  literal,
  nodesIn,
  parameterNames,
  soleExpression,
} from "../tree/nodes.ts";
import type { Tree } from "../tree/tree.ts";

/** The `count` in a function's `for (…; index < count; …)`, if it is a number by now. */
export function turnCount(loop: ES.Node): number | undefined {
  const test = nodesIn(loop).find((node) => node.type === "ForStatement")?.test;
  const bound = test?.type === "BinaryExpression" && test.operator === "<" ? test.right : undefined;
  return bound?.type === "Literal" ? (bound.value as number) : undefined;
}

function joined(turns: ES.Expression[], operator: string): ES.Expression {
  if (!operator) return { type: "SequenceExpression", expressions: turns };
  return turns.reduce((left, right) => ({
    type: "BinaryExpression",
    operator: operator as "|",
    left,
    right,
  }));
}

/** Writes each call of an `@unroll` function out in full, with its last argument once for each turn. */
export function unrollLoops(tree: Tree, tags: Tags): void {
  for (const call of tree.all("CallExpression")) {
    const name = call.callee.type === "Identifier" ? call.callee.name : "";
    const tag = tags.unroll.get(name);
    if (!tag) continue;
    const count =
      turnCount(tree.declarerOf(name) as ES.Node) ??
      refuseTag(tag, "its loop must count up to a number or to one of the tables' sizes");
    const visit = call.arguments.at(-1);
    const body = isFunction(visit) && soleExpression(visit);
    if (!body)
      refuseTag(tag, "a call of it passes something other than a function of one expression");
    const [index] = parameterNames(visit);
    const turns = Array.from({ length: count }, (_, turn) =>
      copyOf(body, new Map([[index, literal(turn)]])),
    );
    tree.replace(call, joined(turns, tag.detail));
  }
}
