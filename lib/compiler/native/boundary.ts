/** Rewrites the JavaScript that is left, so that it shares its state with the native code. */
import type * as ES from "estree";
import {
  copyOf,
  declaration,
  identifier,
  literal,
  nodesIn,
  parseAdded,
  propertyName,
  targetOf,
} from "../tree/nodes.ts";
import type { Tree } from "../tree/tree.ts";
import { type Form, Kind } from "./kinds.ts";
import type { Memory } from "./memory.ts";
import type { CallOut, Slot } from "./program.ts";
import { refuse, sourceName } from "./refusal.ts";
import type { StaticArray, StaticRecord, Value } from "./statics.ts";
import type { Unit } from "./unit.ts";

/** A call of one of the functions in prelude.ts. */
export function callOf(name: string, ...given: (ES.Node | number)[]): ES.SimpleCallExpression {
  const nodes = given.map((part) =>
    typeof part === "number" ? literal(part) : part,
  ) as ES.Expression[];
  return { type: "CallExpression", callee: identifier(name), arguments: nodes, optional: false };
}

function wordAt(index: number): ES.MemberExpression {
  const object = identifier("nativeWords");
  return {
    type: "MemberExpression",
    object,
    property: literal(index),
    computed: true,
    optional: false,
  };
}

const not = (argument: ES.Expression): ES.Expression => ({
  type: "UnaryExpression",
  operator: "!",
  prefix: true,
  argument,
});

const isReference = (form?: Form): boolean => /array|record|function/.test(`${form?.is}`);

const isArrayMaker = (node: ES.Node, value?: Value): value is StaticArray =>
  value?.is === "array" && /^(New|Call)Expression$/.test(node.type);

const CHANGES_ARRAY = /^(push|pop|shift|unshift|splice|fill|sort|reverse)$/;

/** A place in the JavaScript that names a word of the native memory. */
interface Mention {
  slot: Slot;
  index(memory: Memory): number;
}

export class Boundary {
  private readonly tree: Tree;
  private readonly mentions = new Map<ES.Node, Mention>();
  /** The values that JavaScript gives to native code, each with the kind that it has there. */
  private readonly inputs = new Map<ES.Node, Kind>();
  /** The globals that are records which change. JavaScript keeps no copy of them. */
  private readonly moved = new Set<string>();
  private readonly assignments = new Map<ES.Node, Kind>();
  private readonly writtenFields: Set<string | undefined>;

  constructor(private readonly unit: Unit) {
    this.tree = unit.tree;
    const written = this.tree
      .all("MemberExpression")
      .filter((member) => this.tree.isWritten(member));
    this.writtenFields = new Set(written.map(propertyName));
  }

  private isInJavaScript(node: ES.Node): boolean {
    const owner = this.tree.topStatementOf(node) as ES.FunctionDeclaration | ES.VariableDeclaration;
    const { id } = owner.type === "VariableDeclaration" ? owner.declarations[0] : owner;
    return !this.unit.nativeNames.has((id as ES.Identifier | undefined)?.name ?? "");
  }

  private usesOf(name: string): ES.Identifier[] {
    return this.tree.usesOf(name).filter((use) => this.isInJavaScript(use));
  }

  /** Finds where JavaScript touches native code and its state, which may add to both. */
  survey(): void {
    const { unit, tree } = this;
    for (const name of unit.nativeNames) {
      for (const use of this.usesOf(name)) {
        const [{ parameters, result }, call] = [unit.routine(name), tree.callOf(use)];
        for (const [i, given] of call?.arguments.entries() ?? [])
          this.input(given, parameters[i] ?? new Kind());
        if (call && !/ExpressionStatement|Sequence|Arrow/.test(tree.parentOf(call).type))
          result.lookAt();
      }
    }
    for (const [name, word] of unit.globals) {
      const index = (memory: Memory) => memory.indexOf.get(word) as number;
      for (const use of this.usesOf(name)) this.mention(use, { slot: word, index });
      const start = unit.statics.startOf(name);
      if (start.is === "unknown") this.input(start.node, word.kind);
    }
    for (const name of tree.globals) {
      const record = unit.statics.startOf(name);
      const changes = (field: string) => this.writtenFields.has(field) && unit.fields.has(field);
      if (record.is === "record" && [...record.fields.keys()].some(changes))
        this.move(name, record);
    }
    // Every table goes in, as JavaScript may pass any of them.
    for (const [node, value] of unit.statics.madeBy) {
      if (isArrayMaker(node, value) && (value.block.items || unit.blocks.has(value.block)))
        unit.constant(value, node);
    }
  }

  private move(name: string, record: StaticRecord): void {
    if (this.tree.isEverWritten(name) || this.tree.fixedValueOf(name)?.type === "Identifier")
      return;
    this.moved.add(name);
    for (const use of this.usesOf(name).filter((node) => !this.inputs.has(node))) {
      const member = this.tree.memberOf(use);
      const field = member && propertyName(member);
      if (!field) continue;
      const index = (memory: Memory) =>
        (memory.indexOf.get(record) as number) + (memory.fieldIndexes.get(field) as number);
      this.mention(member, { slot: this.unit.field(field, member), index });
    }
  }

  private mention(node: ES.Node, mention: Mention): void {
    this.mentions.set(node, mention);
    const parent = this.tree.parentOf(node);
    if (targetOf(parent) !== node) return;
    if (parent.type !== "AssignmentExpression" || parent.operator !== "=") {
      refuse(parent, "outside native code, change its state only with a plain =");
    }
    this.assignments.set(parent, mention.slot.kind);
    this.input(parent.right, mention.slot.kind);
  }

  private input(node: ES.Node, kind: Kind): void {
    this.inputs.set(node, kind);
    const value = this.unit.statics.valueOf(node);
    if (value.is === "array" || value.is === "function") this.unit.constant(value, node);
    if (value.is !== "unknown" && value.is !== "builtIn")
      kind.join(this.unit.kindOf(value, node), node);
  }

  /** The JavaScript value that a word stands for. */
  private fromWord(word: ES.Expression, { form }: Kind, node: ES.Node): ES.Expression {
    if (form?.is === "function")
      refuse(node, "native code cannot hand JavaScript a function: call it by its name");
    if (form?.is === "array" && form.isPlain)
      refuse(node, "native code cannot hand JavaScript a plain array");
    if (form?.is === "boolean") return this.tree.isTested(node) ? word : not(not(word));
    return form?.is === "array" || form?.is === "record"
      ? callOf(`${form.is}FromWord`, word)
      : word;
  }

  /** The word for a JavaScript value. One that is stored is checked here, and an argument on arrival. */
  private toWord(node: ES.Node, rewritten: ES.Node, { form }: Kind, memory: Memory): ES.Node {
    const value = this.unit.statics.valueOf(node);
    if (value.is === "scalar") return rewritten;
    if (node.type === "AssignmentExpression" && this.assignments.has(node)) {
      return {
        type: "SequenceExpression",
        expressions: [node, copyOf(node.left as ES.Expression)],
      };
    }
    if (value.is === "record") return literal(memory.indexOf.get(value));
    if (value.is === "array" || value.is === "function") {
      return wordAt(memory.indexOf.get(this.unit.constant(value, node)) as number);
    }
    if (form?.is === "function")
      refuse(node, "give native code a function by its name, not through a variable");
    const word = isReference(form) ? callOf(`${form?.is}ToWord`, rewritten) : rewritten;
    const isStored = this.tree.parentOf(node).type !== "CallExpression";
    return isStored && form?.is !== "boolean" ? callOf("asInteger", word) : word;
  }

  /** The arrow function that a call out runs. It gives a number, unless it throws. */
  wrapperFor({ callee, constants, kind }: CallOut, name: string): ES.VariableDeclaration {
    const { parameters, result } = kind.form as Form & { is: "function" };
    const params = parameters.map((_, i) => identifier(`${name}$${i}`));
    const passed = parameters.map((parameter, i) =>
      this.fromWord(copyOf(params[i]), parameter, callee),
    );
    const given = [...constants.map((constant) => copyOf(constant) ?? passed.shift()), ...passed];
    if (isReference(result.form)) {
      refuse(
        callee,
        "a function that native code calls out to can give only a number or a boolean",
      );
    }
    const made = { ...callOf("", ...(given as ES.Node[])), callee: copyOf(callee) };
    const shape = !result.matters
      ? "(made, 0)"
      : result.form?.is === "number"
        ? "+made"
        : "+(made || 0)";
    const { expression } = parseAdded(shape)[0] as ES.ExpressionStatement;
    const body = copyOf(expression, new Map([["made", made]]));
    return declaration(name, {
      type: "ArrowFunctionExpression",
      params,
      body,
      expression: true,
      loc: callee.loc,
    });
  }

  private rewritten(node: ES.Node, memory: Memory): ES.Node {
    const { unit, tree } = this;
    const [mention, value] = [this.mentions.get(node), unit.statics.madeBy.get(node)];
    if (mention) {
      const word = wordAt(mention.index(memory));
      return tree.isWritten(node) ? word : this.fromWord(word, mention.slot.kind, node);
    }
    if (isArrayMaker(node, value) && unit.constants.has(value)) {
      return callOf("sharedArray", memory.indexOf.get(unit.constant(value, node)) as number);
    }
    const index =
      value?.is === "record" && node.type === "ObjectExpression" && memory.indexOf.get(value);
    return index ? callOf("sharedRecord", index, node) : node;
  }

  /** Takes the native functions and their state out of the program. */
  rewrite(memory: Memory): void {
    const { unit, tree } = this;
    this.checkSharing();
    const setByJavaScript = [...unit.globals.keys()].filter(
      (name) => unit.statics.startOf(name).is === "unknown",
    );
    for (const node of nodesIn(tree.program).filter(
      (each) => each !== tree.program && this.isInJavaScript(each),
    )) {
      const [kind, rewritten] = [this.inputs.get(node), this.rewritten(node, memory)];
      const final = kind ? this.toWord(node, rewritten, kind, memory) : rewritten;
      if (final !== node) tree.replace(node, final);
    }
    for (const [name, word] of unit.globals) {
      const declarer = tree.declarerOf(name) as ES.VariableDeclarator;
      const left = wordAt(memory.indexOf.get(word) as number);
      const expression = {
        type: "AssignmentExpression",
        operator: "=",
        left,
        right: declarer.init,
      } as ES.Expression;
      if (setByJavaScript.includes(name))
        tree.replace(tree.topStatementOf(declarer), { type: "ExpressionStatement", expression });
      else tree.removeDeclaration(name);
    }
    for (const name of [...this.moved, ...unit.nativeNames]) tree.removeDeclaration(name);
  }

  /** Refuses what would leave JavaScript with a copy that is out of date, or with a bare word. */
  private checkSharing(): void {
    const { unit, tree } = this;
    for (const name of tree.globals) {
      const value = unit.statics.startOf(name);
      for (const use of this.usesOf(name)) {
        const member = tree.memberOf(use);
        if (
          this.moved.has(name) &&
          !this.inputs.has(use) &&
          !(member && this.mentions.has(member))
        ) {
          refuse(
            use,
            `native code changes ${sourceName(name)}: use its fields, or pass it to a native function`,
          );
        }
        const isChanged =
          member && (tree.isWritten(member) || CHANGES_ARRAY.test(`${propertyName(member)}`));
        if (isChanged && value.is === "array" && value.isPlain && unit.blocks.has(value.block)) {
          refuse(use, `native code has a copy of ${sourceName(name)}: make it a typed array`);
        }
      }
    }
    for (const [assignment, { form }] of this.assignments) {
      const isKept = /Declarator|Assignment|Call|Property/.test(tree.parentOf(assignment).type);
      if (isReference(form) && isKept && !this.inputs.has(assignment)) {
        refuse(assignment, "make this assignment a statement of its own");
      }
    }
  }
}
