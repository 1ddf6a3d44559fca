/** Making syntax nodes, and asking simple questions of them. */
import { KEYS } from "eslint-visitor-keys";
import type * as ES from "estree";
import { parse } from "meriyah";

declare module "estree" {
  interface BaseNodeWithoutComments {
    /** Its offset in the code that it was parsed from. What the build has added has none. */
    start?: number;
  }
}

/** `var f; function f() {}` is legal on Espruino, and meriyah lets it pass unless asked for scopes. */
const SYNTAX = { sourceType: "module", raw: true } as const;

/** Ranges take much memory, and only the analysis of scopes needs them. */
export function parseProgram(code: string, { ranges = false } = {}): ES.Program {
  return parse(code, { ...SYNTAX, ranges: { start: true, range: ranges } }) as ES.Program;
}

/** Parses code that the build adds. It comes from no source file, and must not seem to. */
export function parseAdded(code: string): ES.Program["body"] {
  return (parse(code, SYNTAX) as ES.Program).body;
}

export function tokensIn(code: string): { start: number; text: string }[] {
  const tokens: ReturnType<typeof tokensIn> = [];
  parse(code, {
    ...SYNTAX,
    onToken: (_type, start = 0, end = 0) => tokens.push({ start, text: code.slice(start, end) }),
  });
  return tokens;
}

/** Nodes have so many shapes that reading a field is slow, so the type is passed on once it is read. */
type Visit = (node: ES.Node, parent: ES.Node, type: ES.Node["type"]) => void;

/**
 * Visits a node's parts and then the node, which is the order of evaluation. A fixed property name
 * is no variable, and is passed over.
 */
export function walk(node: ES.Node, visit: Visit, entersFunctions = true, parent = node): void {
  const { type } = node;
  // Most of a build's time is spent here, so the commonest nodes do not go through the list of keys.
  switch (type) {
    case "Identifier":
    case "Literal":
      break;
    case "MemberExpression":
      walk(node.object, visit, entersFunctions, node);
      if (node.computed) walk(node.property, visit, entersFunctions, node);
      break;
    case "BinaryExpression":
    case "AssignmentExpression":
    case "LogicalExpression":
      walk(node.left, visit, entersFunctions, node);
      walk(node.right, visit, entersFunctions, node);
      break;
    case "CallExpression":
      walk(node.callee, visit, entersFunctions, node);
      walkList(node.arguments, visit, entersFunctions, node);
      break;
    case "VariableDeclaration":
      walkList(node.declarations, visit, entersFunctions, node);
      break;
    case "VariableDeclarator":
      walk(node.id, visit, entersFunctions, node);
      if (node.init) walk(node.init, visit, entersFunctions, node);
      break;
    case "ExpressionStatement":
      walk(node.expression, visit, entersFunctions, node);
      break;
    case "BlockStatement":
      walkList(node.body, visit, entersFunctions, node);
      break;
    default:
      if (entersFunctions || !isFunction(node)) walkByKeys(node, visit, entersFunctions);
  }
  visit(node, parent, type);
}

function walkList(list: (ES.Node | null)[], visit: Visit, enters: boolean, parent: ES.Node): void {
  for (let i = 0; i < list.length; i++)
    if (list[i]) walk(list[i] as ES.Node, visit, enters, parent);
}

function walkByKeys(node: ES.Node, visit: Visit, entersFunctions: boolean): void {
  const keys = KEYS[node.type];
  for (let i = 0; i < keys.length; i++) {
    const part = node[keys[i] as never] as ES.Node | (ES.Node | null)[] | null;
    if (Array.isArray(part)) walkList(part, visit, entersFunctions, node);
    else if (part && (keys[i] !== "key" || (node as ES.Property).computed))
      walk(part, visit, entersFunctions, node);
  }
}

/** The nodes that a node is directly made of, leaving out a fixed property name. */
export function partsOf(node: ES.Node): ES.Node[] {
  const parts: ES.Node[] = [];
  for (const key of KEYS[node.type]) {
    const part = node[key as never] as ES.Node | (ES.Node | null)[] | null;
    if (Array.isArray(part)) {
      for (const item of part) if (item) parts.push(item);
    } else if (part && (key !== "key" || (node as ES.Property).computed)) parts.push(part);
  }
  return parts;
}

export function nodesIn(outer: ES.Node): ES.Node[] {
  const nodes: ES.Node[] = [];
  walk(outer, (node) => nodes.push(node));
  return nodes;
}

/** Leaves out the insides of functions: making a function runs none of it. */
export function nodesRunBy(outer: ES.Node): ES.Node[] {
  const nodes: ES.Node[] = [];
  walk(outer, (node) => nodes.push(node), false);
  return nodes;
}

/** Copies a node, with other expressions in place of some names. */
export function copyOf<T>(node: T, values: Map<string, ES.Expression> = new Map()): T {
  if (Array.isArray(node)) return node.map((item) => copyOf(item, values)) as T;
  if (typeof node !== "object" || !node || !("type" in node)) return node;
  const value = node.type === "Identifier" && values.get((node as unknown as ES.Identifier).name);
  if (value) return copyOf(value) as T;
  const copy = {} as typeof node;
  for (const key of Object.keys(node) as (keyof typeof node)[])
    copy[key] = copyOf(node[key], values);
  return copy;
}

export function identifier(name: string): ES.Identifier {
  return { type: "Identifier", name };
}

export function literal(value: string | number | boolean | null | undefined): ES.Expression {
  const isNegative = typeof value === "number" && value < 0;
  if (value !== undefined && !isNegative) return { type: "Literal", value };
  const argument = literal(isNegative ? -value : 0);
  return { type: "UnaryExpression", operator: isNegative ? "-" : "void", prefix: true, argument };
}

export function declaration(name: string, init?: ES.Expression): ES.VariableDeclaration {
  const declarator = { type: "VariableDeclarator", id: identifier(name), init } as const;
  return { type: "VariableDeclaration", kind: "var", declarations: [declarator] };
}

export function isFunction(node?: ES.Node): node is ES.Function {
  const type = node?.type;
  return (
    type === "FunctionDeclaration" ||
    type === "FunctionExpression" ||
    type === "ArrowFunctionExpression"
  );
}

/** Whether a node is a whole number, a boolean, null or undefined, however it is written. */
export function isSimpleValue(node: ES.Node): boolean {
  if (node.type === "UnaryExpression") return isSimpleValue(node.argument);
  if (node.type !== "Literal" || "regex" in node) return false;
  return Number.isInteger(node.value) || typeof node.value === "boolean" || node.value === null;
}

/** The fixed name in `a.name`, `a["name"]` or `{ name: 1 }`. */
export function propertyName(node: ES.Node): string | undefined {
  if (!("computed" in node)) return undefined;
  const key = node.type === "MemberExpression" ? node.property : node.key;
  if (!node.computed && key.type === "Identifier") return key.name;
  return key.type === "Literal" && typeof key.value === "string" ? key.value : undefined;
}

/** What an assignment, `++`, `--` or `delete` changes. */
export function targetOf(node: ES.Node): ES.Node | undefined {
  if (node.type === "AssignmentExpression") return node.left;
  if (node.type === "UnaryExpression" && node.operator === "delete") return node.argument;
  return node.type === "UpdateExpression" ? node.argument : undefined;
}

/**
 * These calls only make a value: a typed array or a table. No variable of the program's has such a
 * name, as each has been numbered, and no field of its own may be named `subarray`.
 */
const HARMLESS_CALLEE =
  /^((Ui|I)nt\d+Array|\$packedTable|toBytes|nativeEntry|shared(Array|Record)|unpack|unpackAfterRun|atob)$/;

/** Whether running this one node, apart from its operands, can change anything. */
export function isEffect(node: ES.Node): boolean {
  if (node.type !== "CallExpression" && node.type !== "NewExpression")
    return !!targetOf(node) || node.type === "TaggedTemplateExpression";
  const { callee } = node;
  return callee.type === "Identifier"
    ? !HARMLESS_CALLEE.test(callee.name)
    : propertyName(callee) !== "subarray";
}

/** Whether an expression can be left out if its value is not needed. */
export function isPure(expression: ES.Node): boolean {
  return isFunction(expression) || (!isEffect(expression) && partsOf(expression).every(isPure));
}

/** A function's body, if that is one expression, whether returned or not. */
export function soleExpression({ body }: ES.Function): ES.Expression | undefined {
  if (body.type !== "BlockStatement") return body;
  const [statement, more] = body.body;
  if (!statement) return literal(undefined);
  if (more) return undefined;
  if (statement.type === "ReturnStatement") return statement.argument ?? undefined;
  return statement.type === "ExpressionStatement" ? statement.expression : undefined;
}

/** Whether a function gives the value of its sole expression, and does not just run it. */
export function returnsAtOnce({ body }: ES.Function): boolean {
  return body.type !== "BlockStatement" || body.body[0]?.type === "ReturnStatement";
}

export function prefixed(operator: ES.UnaryOperator, argument: ES.Expression): ES.Expression {
  return { type: "UnaryExpression", operator, prefix: true, argument, start: argument.start };
}

export function called(callee: ES.Expression, ...given: ES.Expression[]): ES.SimpleCallExpression {
  return { type: "CallExpression", callee, arguments: given, optional: false };
}

export function voided(argument: ES.Expression): ES.Expression {
  return { type: "UnaryExpression", operator: "void", prefix: true, argument };
}

export function isLoop(node: ES.Node): boolean {
  return /^(For|ForIn|ForOf|While|DoWhile)Statement$/.test(node.type);
}

export function parameterNames({ params }: ES.Function): string[] {
  return params.map((param) => (param as ES.Identifier).name);
}

/** Whether a function depends on how it is called, and so cannot be moved or have its parameters changed. */
export function usesCallDetails(callee: ES.Function): boolean {
  return (
    !!(callee.async || callee.generator || (callee.type === "FunctionExpression" && callee.id)) ||
    callee.params.some(({ type }) => type !== "Identifier") ||
    nodesIn(callee.body).some(
      (node) =>
        node.type === "ThisExpression" ||
        node.type === "Super" ||
        (node.type === "Identifier" && node.name === "arguments"),
    )
  );
}
