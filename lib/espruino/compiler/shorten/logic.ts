/** Makes sequences, negations, `&&`, `||` and choices, each in its shortest form. */
import type * as ES from "estree";
import { prefixed } from "../tree/nodes.ts";
import {
  areSame,
  constant,
  isConstant,
  isInert,
  isSame,
  operandOf,
  truthOf,
  typeOf,
} from "./values.ts";

type Expression = ES.Expression;

/** `a, b, c`, which is nothing if all the parts are. */
export function sequence(...parts: [...(Expression | undefined)[], Expression]): Expression;
export function sequence(...parts: (Expression | undefined)[]): Expression | undefined;
export function sequence(...parts: (Expression | undefined)[]): Expression | undefined {
  const expressions: Expression[] = [];
  for (const part of parts) {
    if (part?.type === "SequenceExpression") expressions.push(...part.expressions);
    else if (part) expressions.push(part);
  }
  if (expressions.length < 2) return expressions[0];
  return { type: "SequenceExpression", expressions, start: expressions[0].start };
}

/** A sequence as all that comes first, and its last part. */
function split({ expressions }: ES.SequenceExpression): [Expression, Expression] {
  return [sequence(...expressions.slice(0, -1)) as Expression, expressions.at(-1) as Expression];
}

/** Applies an operator to a first operand. `(a, b) + c` needs no brackets as `a, b + c`. */
export function onLast(operand: Expression, apply: (last: Expression) => Expression): Expression {
  if (operand.type !== "SequenceExpression") return apply(operand);
  const [first, last] = split(operand);
  return sequence(first, apply(last));
}

export function logical(operator: "&&" | "||", first: Expression, right: Expression): Expression {
  return onLast(first, (left) =>
    right.type === "LogicalExpression" && right.operator === operator
      ? logical(operator, logical(operator, left, right.left), right.right)
      : { type: "LogicalExpression", operator, left, right, start: left.start },
  );
}

const OPPOSITES: Partial<Record<ES.BinaryOperator, ES.BinaryOperator>> = {
  "==": "!=",
  "!=": "==",
  "===": "!==",
  "!==": "===",
};

export function not(operand: Expression): Expression {
  return onLast(operand, (node) => {
    const truth = truthOf(node);
    if (truth !== undefined && isInert(node)) return constant(!truth, node.start);
    const negated = operandOf("!", node);
    if (negated && typeOf(negated) === "boolean") return negated;
    const operator = node.type === "BinaryExpression" && OPPOSITES[node.operator];
    return operator ? { ...node, operator } : prefixed("!", node);
  });
}

/** For a place where all that matters of an expression is whether it is truthy. */
export function asTest(node: Expression): Expression {
  const negated = operandOf("!", node);
  if (negated) {
    const twiceNegated = operandOf("!", negated);
    return twiceNegated ? asTest(twiceNegated) : prefixed("!", asTest(negated));
  }
  if (node.type === "LogicalExpression") {
    const [left, right] = [asTest(node.left), asTest(node.right)];
    return isConstant(right, node.operator === "&&") ? left : { ...node, left, right };
  }
  if (node.type === "ConditionalExpression") {
    const { test } = node;
    const [yes, no] = [asTest(node.consequent), asTest(node.alternate)];
    if (isConstant(yes, true)) return logical("||", test, no);
    if (isConstant(yes, false)) return logical("&&", not(test), no);
    if (isConstant(no, true)) return logical("||", not(test), yes);
    if (isConstant(no, false)) return logical("&&", test, yes);
    return { ...node, consequent: yes, alternate: no };
  }
  const truth = truthOf(node);
  return truth !== undefined && isInert(node) ? constant(truth, node.start) : node;
}

/** For a place where an expression's value is not used. One with no effects gives nothing. */
export function effectsOf(node: Expression | null | undefined): Expression | undefined {
  if (!node) return undefined;
  switch (node.type) {
    case "SequenceExpression":
      return sequence(...node.expressions.map(effectsOf));
    case "ArrayExpression":
      return sequence(...(node.elements as Expression[]).map(effectsOf));
    case "ObjectExpression": {
      const properties = node.properties as ES.Property[];
      if (properties.some(({ computed }) => computed)) return node;
      return sequence(...properties.map(({ value }) => effectsOf(value as Expression)));
    }
    case "ConditionalExpression": {
      const [yes, no] = [effectsOf(node.consequent), effectsOf(node.alternate)];
      if (yes && no) return { ...node, consequent: yes, alternate: no };
      const either = yes ?? no;
      return either ? logical(yes ? "&&" : "||", node.test, either) : effectsOf(node.test);
    }
    case "LogicalExpression": {
      const [left, right] = [asTest(node.left), effectsOf(node.right)];
      return right ? { ...node, left, right } : effectsOf(left);
    }
    case "BinaryExpression":
      if (node.operator !== "===" && node.operator !== "!==") break;
      return sequence(effectsOf(node.left as Expression), effectsOf(node.right));
    case "UnaryExpression":
      if (node.operator === "!" || node.operator === "void") return effectsOf(node.argument);
      break;
    case "CallExpression": {
      const body = bodyRunBy(node);
      if (body?.type !== "BlockStatement") return body ? effectsOf(body) : node;
      const [only, more] = body.body;
      if (!only) return undefined;
      return only.type === "ExpressionStatement" && !more ? only.expression : node;
    }
  }
  return isInert(node) ? undefined : node;
}

/** The `body` of `(() => body)()`. */
export function bodyRunBy(call: ES.CallExpression): Expression | ES.BlockStatement | undefined {
  const { callee } = call;
  const isBare = callee.type === "ArrowFunctionExpression" && callee.params.length === 0;
  return isBare && call.arguments.length === 0 ? callee.body : undefined;
}

export function choice(condition: Expression, yes: Expression, no: Expression): Expression {
  return onLast(condition, (last) => {
    const negated = operandOf("!", last);
    return negated ? plainChoice(negated, no, yes) : plainChoice(last, yes, no);
  });
}

function plainChoice(test: Expression, yes: Expression, no: Expression): Expression {
  if (isSame(yes, no)) return isInert(test) ? yes : sequence(test, yes);
  if (isConstant(yes, true) && isConstant(no, false)) return not(not(test));
  if (isConstant(yes, false) && isConstant(no, true)) return not(test);
  if (test.type === "Identifier" && isSame(test, yes)) return logical("||", test, no);
  if (test.type === "Identifier" && isSame(test, no)) return logical("&&", test, yes);
  return sharingPart(test, yes, no) ?? conditional(test, yes, no);
}

function conditional(test: Expression, consequent: Expression, alternate: Expression): Expression {
  return { type: "ConditionalExpression", test, consequent, alternate, start: test.start };
}

/** Writes only once what both branches have, as `a && b ? c : d` does for `a ? (b ? c : d) : d`. */
function sharingPart(test: Expression, yes: Expression, no: Expression): Expression | undefined {
  if (yes.type === "ConditionalExpression" && isSame(yes.alternate, no))
    return conditional(logical("&&", test, yes.test), yes.consequent, no);
  if (no.type === "ConditionalExpression" && isSame(yes, no.consequent))
    return conditional(logical("||", test, no.test), yes, no.alternate);
  if (no.type === "SequenceExpression" && isSame(yes, split(no)[1]))
    return sequence(logical("||", test, split(no)[0]), yes);
  if (yes.type === "SequenceExpression" && isSame(split(yes)[1], no))
    return sequence(logical("&&", test, split(yes)[0]), no);
  if (yes.type === "LogicalExpression" && yes.operator === "||" && isSame(yes.right, no))
    return logical("||", logical("&&", test, yes.left), no);
  if (no.type === "LogicalExpression" && no.operator === "&&" && isSame(yes, no.right))
    return logical("&&", logical("||", test, no.left), yes);
  if (yes.type !== "CallExpression" || no.type !== "CallExpression") return undefined;

  const [[first, ...rest], [other, ...otherRest]] = [yes.arguments, no.arguments] as Expression[][];
  const isOneCall = first && other && isSame(yes.callee, no.callee) && areSame(rest, otherRest);
  // The callee is then read before the test.
  if (!isOneCall || !isInert(test) || !isInert(yes.callee)) return undefined;
  return { ...yes, arguments: [choice(test, first, other), ...rest] };
}
