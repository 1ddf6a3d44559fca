/** Works out at build time what the program's globals start as. Native code allocates nothing. */
import type * as ES from "estree";
import { packingOf } from "../passes/tables.ts";
import { TABLE_CALLEE } from "../tree/built-in-calls.ts";
import { isFunction, parameterNames, propertyName, soleExpression } from "../tree/nodes.ts";
import type { Trace } from "../tree/trace.ts";
import { append, type Tree } from "../tree/tree.ts";

/** An element type's place in this list is its width less one, plus 4 if it is signed. */
export const ARRAY_TYPES = [
  "Uint8",
  "Uint16",
  "Uint24",
  "Uint32",
  "Int8",
  "Int16",
  "",
  "Int32",
].map((type) => type && `${type}Array`);
export const widthOf = (type: number): number => (type & 3) + 1;

/** The bytes behind one or more arrays. With no items it starts as zeroes. */
export interface Block {
  is: "block";
  size: number;
  type: number;
  items?: Value[];
  /** Whether it is a plain array or a table. A typed array may not keep the items that it starts with. */
  isFixed?: boolean;
}

export interface StaticArray {
  is: "array";
  block: Block;
  type: number;
  byteOffset: number;
  length: number;
  /** Whether it was written as `[a, b]`. JavaScript then keeps a copy, and neither may change. */
  isPlain?: boolean;
}

export interface StaticRecord {
  is: "record";
  fields: Map<string, Value>;
}

export type Value =
  | { is: "scalar"; value: number | boolean | undefined }
  | StaticArray
  | Block
  | StaticRecord
  | { is: "function" | "builtIn"; name: string }
  | { is: "unknown"; node: ES.Node };

export const scalar = (value?: number | boolean): Value => ({ is: "scalar", value });

export const isUndefined = (value: Value): boolean =>
  value.is === "scalar" && value.value === undefined;

/** Whether a node makes a typed array, and does not just name one. */
export const isArrayMaker = (node: ES.Node, value?: Value): value is StaticArray =>
  value?.is === "array" && (node.type === "NewExpression" || node.type === "CallExpression");

export const numberIn = (value?: Value): number | undefined =>
  value?.is === "scalar" && typeof value.value === "number" ? value.value : undefined;

const ARITHMETIC: Record<string, (a: number, b: number) => number> = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => a / b,
  "|": (a, b) => a | b,
  "<<": (a, b) => a << b,
  ">>": (a, b) => a >> b,
};

function arrayHolding(items: Value[], type: number): StaticArray {
  const block: Block = { is: "block", size: items.length * widthOf(type), type, items };
  return { is: "array", block, type, byteOffset: 0, length: items.length };
}

/** An array that is only read, in the narrowest type that holds it. */
function packed(items: Value[]): StaticArray {
  const { type } = packingOf(items.map((item) => numberIn(item) ?? 2 ** 31 - 1));
  const array = arrayHolding(items, ARRAY_TYPES.indexOf(type));
  array.block.isFixed = true;
  return array;
}

const isCount = (value: number): boolean => Number.isInteger(value) && value >= 0;

/** Whatever JavaScript would round, cut short or refuse is left to it. */
function viewOf(block: Block, type: number, byteOffset: number, length: number): Value | undefined {
  const fits =
    isCount(byteOffset) && isCount(length) && byteOffset + length * widthOf(type) <= block.size;
  return fits ? { is: "array", block, type, byteOffset, length } : undefined;
}

/** An argument that is given but not known is NaN. */
const numbersIn = (given: Value[]): number[] => given.map((value) => numberIn(value) ?? Number.NaN);

function typedArray(type: number, [source, ...rest]: Value[]): Value | undefined {
  const width = widthOf(type);
  if (source?.is === "block") {
    const [byteOffset = 0, length = Math.floor((source.size - byteOffset) / width)] =
      numbersIn(rest);
    return viewOf(source, type, byteOffset, length);
  }
  if (source?.is !== "array") {
    const length = numberIn(source) ?? Number.NaN;
    return viewOf({ is: "block", size: length * width, type }, type, 0, length);
  }
  const { block, byteOffset, length } = source;
  const items = numbersIn(block.items ?? [])
    .slice(byteOffset / widthOf(block.type))
    .slice(0, length);
  if (!block.isFixed || source.type !== block.type || items.some(Number.isNaN)) return undefined;
  return arrayHolding(
    items.map((item) => scalar(item | 0)),
    type,
  );
}

function subarray(
  { block, type, byteOffset, length }: StaticArray,
  given: Value[],
): Value | undefined {
  const [start = 0, end = length] = numbersIn(given);
  if (!isCount(start) || end > length) return undefined;
  return viewOf(block, type, byteOffset + start * widthOf(type), end - start);
}

type Scope = Map<string, Value> | undefined;

export class Statics {
  /** What each expression gave that is worked out only once, and so has one value. */
  readonly madeBy = new Map<ES.Node, Value>();
  /** Every array and record that an expression gave, however often it was worked out. */
  readonly objectsFrom = new Map<ES.Node, Value[]>();
  readonly records: StaticRecord[] = [];

  constructor(
    private readonly tree: Tree,
    private readonly trace: Trace,
    private readonly tables: Int32Array[],
  ) {
    for (const name of tree.globals) this.startOf(name);
  }

  hasField(name: string): boolean {
    return this.records.some(({ fields }) => fields.has(name));
  }

  /** What a global holds at first. */
  startOf(name: string): Value {
    const declarer = this.tree.declarerOf(name) as ES.FunctionDeclaration | ES.VariableDeclarator;
    if (isFunction(declarer) || isFunction(this.tree.fixedValueOf(name)))
      return { is: "function", name };
    return declarer.init ? this.valueOf(declarer.init) : scalar();
  }

  /** `scope` has the arguments of the function that is being run, if any. */
  valueOf(node: ES.Node, scope?: Scope): Value {
    const known = !scope && this.madeBy.get(node);
    if (known) return known;
    const value = this.workOut(node, scope) ?? { is: "unknown", node };
    if (!scope) this.madeBy.set(node, value);
    if (value.is === "array" || value.is === "record") append(this.objectsFrom, node, value);
    return value;
  }

  private workOut(node: ES.Node, scope: Scope): Value | undefined {
    const of = (part: ES.Node): Value => this.valueOf(part, scope);
    switch (node.type) {
      case "Literal":
        return /number|boolean/.test(typeof node.value) ? scalar(node.value as number) : undefined;
      case "Identifier":
        if (!this.tree.isDeclared(node.name)) return { is: "builtIn", name: node.name };
        return this.tree.isFixedGlobal(node as ES.Node)
          ? this.startOf(node.name)
          : scope?.get(node.name);
      case "UnaryExpression": {
        const operand = numberIn(of(node.argument));
        if (operand === undefined) return undefined;
        return { "-": scalar(-operand), "!": scalar(!operand), void: scalar() }[
          node.operator as string
        ];
      }
      case "BinaryExpression": {
        const [a, b] = [node.left, node.right].map(of).map(numberIn);
        const isKnown = a !== undefined && b !== undefined && node.operator in ARITHMETIC;
        return isKnown ? scalar(ARITHMETIC[node.operator](a, b)) : undefined;
      }
      case "MemberExpression": {
        const [owner, name] = [of(node.object), propertyName(node)];
        if (owner.is === "builtIn") return { is: "builtIn", name: `${owner.name}.${name}` };
        if (owner.is === "record" && name && !this.mayRepeat(node) && this.isFixedField(node, name))
          return owner.fields.get(name);
        if (owner.is !== "array" || owner.isPlain) return undefined;
        if (name === "length") return scalar(owner.length);
        return name === "buffer" ? owner.block : undefined;
      }
      case "ArrayExpression":
        return {
          ...packed(node.elements.map((item) => (item ? of(item) : scalar()))),
          isPlain: true,
        };
    }
    // Inside a function or a loop, the rest would make a new object each time.
    if (!scope && this.mayRepeat(node)) return undefined;
    if (node.type === "ObjectExpression") return this.object(node, of);
    if (node.type === "NewExpression") {
      const maker = of(node.callee);
      const type = maker.is === "builtIn" ? ARRAY_TYPES.indexOf(maker.name) : -1;
      const [source] = node.arguments;
      // A plain array that has a name may have been changed by now.
      const isStale = source?.type === "Identifier" && (of(source) as StaticArray).isPlain;
      return type < 0 || isStale ? undefined : typedArray(type, node.arguments.map(of));
    }
    if (node.type === "CallExpression") return this.result(node.callee, node.arguments.map(of), of);
    return undefined;
  }

  private isFixedField({ object }: ES.MemberExpression, name: string): boolean {
    const { tree, trace } = this;
    const uses = tree.byPropertyName("MemberExpression").get(name) ?? [];
    const isPlain = trace.thingsAt(object)?.every(({ keyedAt }) => !keyedAt);
    return !!isPlain && !uses.some((use) => tree.isWritten(use));
  }

  private mayRepeat(node: ES.Node): boolean {
    const parent = this.tree.parentOf(node);
    if (parent === this.tree.program) return false;
    return /Function|For|While/.test(parent.type) || this.mayRepeat(parent);
  }

  private object(node: ES.ObjectExpression, of: (part: ES.Node) => Value): Value | undefined {
    const properties = node.properties as ES.Property[];
    const isList = properties.every(({ key }, i) => key?.type === "Literal" && key.value === i);
    if (isList && properties.length > 0) {
      return { ...packed(properties.map(({ value }) => of(value))), isPlain: true };
    }
    if (!properties.every((field) => propertyName(field) && field.kind === "init"))
      return undefined;
    const fields = new Map(properties.map((field) => [`${propertyName(field)}`, of(field.value)]));
    this.records.push({ is: "record", fields });
    return this.records.at(-1);
  }

  private result(callee: ES.Node, given: Value[], of: (part: ES.Node) => Value): Value | undefined {
    if (callee.type === "MemberExpression" && propertyName(callee) === "subarray") {
      const owner = of(callee.object);
      return owner.is === "array" ? subarray(owner, given) : undefined;
    }
    const target = of(callee);
    if (target.is === "builtIn" && target.name === TABLE_CALLEE) {
      return packed(Array.from(this.tables[numbersIn(given)[0]], (item) => scalar(item)));
    }
    if (target.is !== "function") return undefined;
    const maker = this.tree.fixedValueOf(target.name) as ES.Function;
    const made = soleExpression(maker);
    if (made?.type !== "ObjectExpression") return undefined;
    return this.valueOf(
      made,
      new Map(parameterNames(maker).map((name, i) => [name, given[i] ?? scalar()])),
    );
  }
}
