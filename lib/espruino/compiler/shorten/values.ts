/** What the text of an expression shows of its value. */
import type * as ES from "estree";
import { isFunction, prefixed } from "../tree/nodes.ts";

export type Primitive = string | number | boolean | null | undefined;

/** The shortest way to write a value: `!0` for true, and `void 0` for undefined. */
export function constant(value: Primitive, start?: number): ES.Expression {
  if (value === undefined) return prefixed("void", constant(0, start));
  if (typeof value === "boolean") return prefixed("!", constant(Number(!value), start));
  if (value === null) return { type: "Literal", value, raw: "null", start };
  const isNegative = typeof value === "number" && (value < 0 || Object.is(value, -0));
  return isNegative ? prefixed("-", constant(-value, start)) : { type: "Literal", value, start };
}

/** The value of an expression that `constant` could have written. */
export function constantIn(node: ES.Node): { value: Primitive } | undefined {
  if (node.type === "Literal") return "regex" in node ? undefined : (node as ES.SimpleLiteral);
  if (node.type !== "UnaryExpression" || node.argument.type !== "Literal") return undefined;
  const { value } = node.argument;
  if (typeof value !== "number") return undefined;
  if (node.operator === "void") return { value: undefined };
  if (node.operator === "!") return { value: !value };
  return node.operator === "-" ? { value: -value } : undefined;
}

export function isConstant(node: ES.Node, value: Primitive): boolean {
  const known = constantIn(node);
  return !!known && known.value === value;
}

/** The `a` of `!a` or of `void a`. A constant has none. */
export function operandOf(operator: "!" | "void", node: ES.Node): ES.Expression | undefined {
  const isOne = node.type === "UnaryExpression" && node.operator === operator && !constantIn(node);
  return isOne ? node.argument : undefined;
}

/** Whether an expression is truthy, if that is certain. It may still have effects. */
export function truthOf(node: ES.Node): boolean | undefined {
  switch (node.type) {
    case "Literal":
      return "regex" in node || !!node.value;
    case "ArrayExpression":
    case "ObjectExpression":
    case "FunctionExpression":
    case "ArrowFunctionExpression":
      return true;
    case "SequenceExpression":
      return truthOf(node.expressions[node.expressions.length - 1]);
    case "LogicalExpression": {
      const settling = node.operator === "||";
      return truthOf(node.right) === settling ? settling : undefined;
    }
    case "UnaryExpression": {
      if (node.operator === "void" || node.operator === "typeof") return node.operator !== "void";
      if (node.operator !== "!") return constantIn(node) && !!constantIn(node)?.value;
      const truth = truthOf(node.argument);
      return truth === undefined ? undefined : !truth;
    }
  }
  return undefined;
}

export const COMPARISON = /^([=!]==?|[<>]=?|in|instanceof)$/;

/** What `typeof` would give, if that is certain and is not "object" or "function". */
export function typeOf(node: ES.Node): string | undefined {
  const known = constantIn(node);
  if (known) return known.value === null ? "null" : typeof known.value;
  const shared = (a: ES.Node, b: ES.Node) => (typeOf(a) === typeOf(b) ? typeOf(a) : undefined);
  switch (node.type) {
    case "ConditionalExpression":
      return shared(node.consequent, node.alternate);
    case "LogicalExpression":
      return shared(node.left, node.right);
    case "SequenceExpression":
      return typeOf(node.expressions[node.expressions.length - 1]);
    case "AssignmentExpression":
      return node.operator === "=" ? typeOf(node.right) : undefined;
    case "UnaryExpression":
      return TYPE_AFTER[node.operator];
    case "BinaryExpression": {
      if (node.operator !== "+") return COMPARISON.test(node.operator) ? "boolean" : undefined;
      const [left, right] = [typeOf(node.left), typeOf(node.right)];
      return left === "string" || right === "string" ? "string" : left && right && "number";
    }
  }
  return undefined;
}

const TYPE_AFTER: Partial<Record<ES.UnaryOperator, string>> = {
  "!": "boolean",
  "+": "number",
  delete: "boolean",
  typeof: "string",
  void: "undefined",
};

/** Whether `==` and `===` would say the same of these. */
export function areOfOneType(a: ES.Node, b: ES.Node): boolean {
  const type = typeOf(b);
  return !!type && type === typeOf(a);
}

/** Reading any other name that the program does not declare may throw. */
const STANDARD_GLOBAL = /^(Math|JSON|Object|Array|String|Number|Error|(Uint|Int)\d+Array)$/;

function isStandardMember(node: ES.Node): boolean {
  if (node.type !== "MemberExpression" || node.computed) return false;
  const { object } = node;
  return object.type === "Identifier" && !object.binding && STANDARD_GLOBAL.test(object.name);
}

/** Whether an expression can neither throw nor change anything, nor read a field. */
export function isInert(node: ES.Node): boolean {
  switch (node.type) {
    case "Identifier":
      return !!node.binding || STANDARD_GLOBAL.test(node.name);
    case "MemberExpression":
      return isStandardMember(node);
    case "ConditionalExpression":
      return isInert(node.test) && isInert(node.consequent) && isInert(node.alternate);
    case "ArrayExpression":
      return node.elements.every((item) => !item || isInert(item));
    case "ObjectExpression":
      return (node.properties as ES.Property[]).every((one) => !one.computed && isInert(one.value));
    case "SequenceExpression":
      return node.expressions.every(isInert);
    case "LogicalExpression":
      return isInert(node.left) && isInert(node.right);
    case "BinaryExpression": {
      const { operator, left, right } = node;
      const converts = operator !== "===" && operator !== "!==" && !areOfOneType(left, right);
      return !converts && /^[=!<>]=*$/.test(operator) && isInert(left) && isInert(right);
    }
    case "UnaryExpression":
      if (node.operator === "typeof" && node.argument.type === "Identifier") return true;
      return !!constantIn(node) || (/^(!|void)$/.test(node.operator) && isInert(node.argument));
  }
  return node.type === "Literal" || node.type === "ThisExpression" || isFunction(node);
}

/** Whether two expressions are written alike. Some kinds never count as that. */
export function isSame(a: ES.Node, b: ES.Node): boolean {
  if (a.type === "Identifier" && b.type === a.type) return a.name === b.name;
  if (a.type === "Literal" && b.type === a.type) return !("regex" in a) && a.value === b.value;
  if (a.type === "UnaryExpression" && b.type === a.type)
    return a.operator === b.operator && isSame(a.argument, b.argument);
  if (a.type === "UpdateExpression" && b.type === a.type)
    return a.operator === b.operator && a.prefix === b.prefix && isSame(a.argument, b.argument);
  if (a.type === "MemberExpression" && b.type === a.type)
    return a.computed === b.computed && areSame([a.object, a.property], [b.object, b.property]);
  if (a.type === "CallExpression" && b.type === a.type)
    return isSame(a.callee, b.callee) && areSame(a.arguments, b.arguments);
  if (a.type === "SequenceExpression" && b.type === a.type)
    return areSame(a.expressions, b.expressions);
  if (a.type === "ConditionalExpression" && b.type === a.type)
    return areSame([a.test, a.consequent, a.alternate], [b.test, b.consequent, b.alternate]);
  if (!("operator" in a && "left" in a && "operator" in b && "left" in b)) return false;
  return a.operator === b.operator && isSame(a.left, b.left) && isSame(a.right, b.right);
}

export function areSame(a: ES.Node[], b: ES.Node[]): boolean {
  return a.length === b.length && a.every((node, i) => isSame(node, b[i]));
}
