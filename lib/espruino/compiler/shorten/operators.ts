/** Works out the operators whose operands are constants, where the result is no longer to write. */
import type * as ES from "estree";
import { numberText } from "../stages/literals.ts";
import { identifier, prefixed } from "../tree/nodes.ts";
import { asTest, choice, effectsOf, logical, not, onLast, sequence } from "./logic.ts";
import {
  areOfOneType,
  constant,
  constantIn,
  isConstant,
  isInert,
  isSame,
  type Primitive,
  truthOf,
  typeOf,
} from "./values.ts";

type Expression = ES.Expression;

export function unary(operator: ES.UnaryOperator, operand: Expression): Expression {
  if (operator === "!") return not(asTest(operand));
  if (operator === "void" && isInert(operand)) return constant(undefined, operand.start);
  const known = constantIn(operand);
  if (operator === "delete") return prefixed(operator, operand);
  if (operator === "typeof")
    return known ? constant(typeof known.value, operand.start) : prefixed(operator, operand);
  const number = known && typeof known.value !== "string" ? Number(known.value) : Number.NaN;
  if (Number.isNaN(number)) return onLast(operand, (last) => prefixed(operator, last));
  return constant(operator === "-" ? -number : operator === "~" ? ~number : number, operand.start);
}

const isWhole = (most: number, ...values: number[]): boolean =>
  values.every((value) => Number.isInteger(value) && Math.abs(value) <= most);

function unlessLonger(result: number, a: number, operator: string, b: number): number | undefined {
  const [whole, ...parts] = [result, a, b].map((value) => numberText(value).length);
  return whole <= parts[0] + operator.length + parts[1] ? result : undefined;
}

/** Fractions are left to the board, whose last digits differ from ours. */
const ON_NUMBERS: Partial<Record<ES.BinaryOperator, (a: number, b: number) => Primitive>> = {
  "+": (a, b) => (isWhole(0xffffffff, a, b) ? a + b : undefined),
  "-": (a, b) => (isWhole(0xffffffff, a, b) ? a - b : undefined),
  "*": (a, b) => (isWhole(0xff, a, b) ? a * b : undefined),
  "/": (a, b) => (isWhole(0xffff, a, b, a / b) ? a / b : undefined),
  "&": (a, b) => a & b,
  "|": (a, b) => a | b,
  "^": (a, b) => a ^ b,
  ">>": (a, b) => a >> b,
  "<<": (a, b) => unlessLonger(a << b, a, "<<", b),
  ">>>": (a, b) => unlessLonger(a >>> b, a, ">>>", b),
  "<": (a, b) => a < b,
  ">": (a, b) => a > b,
  "<=": (a, b) => a <= b,
  ">=": (a, b) => a >= b,
};

export function binary(
  operator: ES.BinaryOperator,
  left: Expression,
  right: Expression,
): Expression {
  const [a, b] = [constantIn(left)?.value, constantIn(right)?.value];
  const result =
    typeof a === "number" && typeof b === "number" ? ON_NUMBERS[operator]?.(a, b) : undefined;
  if (result !== undefined) return constant(result, left.start);
  if (operator[1] === "=" && (operator[0] === "=" || operator[0] === "!"))
    return equality(operator, left, right);
  return (operator === "+" && joinedText(left, right)) || plain(operator, left, right);
}

function plain(operator: ES.BinaryOperator, first: Expression, right: Expression): Expression {
  return onLast(first, (left) => ({
    type: "BinaryExpression",
    operator,
    left,
    right,
    start: left.start,
  }));
}

function equality(operator: ES.BinaryOperator, left: Expression, right: Expression): Expression {
  const [a, b] = [constantIn(left), constantIn(right)];
  if (a && !b) return equality(operator, right, left);
  const [isEqual, loose] = [operator[0] === "=", operator.slice(0, 2) as ES.BinaryOperator];
  if (a && b) {
    // biome-ignore lint/suspicious/noDoubleEquals: it is the program's own operator
    const areEqual = operator === loose ? a.value == b.value : a.value === b.value;
    return constant(areEqual === isEqual, left.start);
  }
  if (typeof b?.value === "boolean" && typeOf(left) === "boolean")
    return b.value === isEqual ? left : not(left);
  if (operator === loose && isConstant(right, undefined))
    return plain(loose, left, constant(null, right.start));
  return plain(areOfOneType(left, right) ? loose : operator, left, right);
}

/** Text that is added to a constant, or to a sum that ends in text. */
function joinedText(left: Expression, right: Expression): Expression | undefined {
  const [a, b] = [constantIn(left), constantIn(right)];
  const isExact = (value: Primitive): boolean =>
    typeof value !== "number" || isWhole(2 ** 31, value);
  if (a && b) {
    const isText = typeof a.value === "string" || typeof b.value === "string";
    const canJoin = isText && isExact(a.value) && isExact(b.value);
    return canJoin ? constant(`${a.value}${b.value}`, left.start) : undefined;
  }
  if (a?.value === "" && typeOf(right) === "string") return right;
  if (b?.value === "" && typeOf(left) === "string") return left;
  if (!b || left.type !== "BinaryExpression" || left.operator !== "+") return undefined;
  if (typeof b.value === "string" && isConstant(left.left, ""))
    return binary("+", left.right, right);
  const joined = typeof constantIn(left.right)?.value === "string" && joinedText(left.right, right);
  return joined ? { ...left, right: joined } : undefined;
}

/** `getRight` is not called if that side never runs, so that its names do not count as used. */
export function shortCircuit(
  operator: "&&" | "||",
  left: Expression,
  getRight: () => Expression,
): Expression {
  const truth = truthOf(left);
  if (truth === (operator === "||")) return left;
  const right = getRight();
  if (truth !== undefined && isInert(left)) return right;
  return nullTest(operator, left, right) ?? logical(operator, left, right);
}

/** `a === null || a === undefined` is `a == null`. */
function nullTest(operator: "&&" | "||", ...sides: Expression[]): Expression | undefined {
  const [a, b] = sides;
  const [strict, loose] = operator === "||" ? (["===", "=="] as const) : (["!==", "!="] as const);
  if (a.type !== "BinaryExpression" || b.type !== "BinaryExpression") return undefined;
  const covers = (value: Primitive) => isConstant(a.right, value) || isConstant(b.right, value);
  const isPair =
    a.operator === strict && b.operator === strict && covers(null) && covers(undefined);
  if (!isPair || a.left.type !== "Identifier" || !isSame(a.left, b.left)) return undefined;
  return plain(loose, a.left, constant(null, a.start));
}

/** As with `shortCircuit`, a branch that never runs is not asked for. */
export function ternary(
  condition: Expression,
  getYes: () => Expression,
  getNo: () => Expression,
): Expression {
  const test = asTest(condition);
  const truth = truthOf(test);
  if (truth === undefined) return choice(test, getYes(), getNo());
  return sequence(effectsOf(test), truth ? getYes() : getNo());
}

const NAME = /^[a-z_$][\w$]*$/i;

/** A key that is text needs no quotes if it is a name or a whole number. */
export function bareKey(key: Expression): ES.Identifier | ES.Literal | undefined {
  if (key.type !== "Literal" || typeof key.value !== "string") return undefined;
  if (NAME.test(key.value)) return { ...identifier(key.value), start: key.start };
  return /^(0|[1-9]\d{0,8})$/.test(key.value) ? { ...key, value: Number(key.value) } : undefined;
}

export function member(object: Expression, key: Expression, isComputed: boolean): Expression {
  const bare = isComputed ? bareKey(key) : undefined;
  const [property, computed] = [bare ?? key, isComputed && bare?.type !== "Identifier"];
  const { start } = object;
  if (object.type === "Literal" && typeof object.value === "string") {
    const index = computed ? constantIn(property)?.value : (property as ES.Identifier).name;
    const part = (index === "length" || typeof index === "number") && object.value[index];
    if (part || part === 0) return constant(part, start);
  }
  return { type: "MemberExpression", object, property, computed, optional: false, start };
}
