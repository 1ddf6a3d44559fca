/** Finds where the JavaScript that is left touches native code and its state. */
import type * as ES from "estree";
import { Fates } from "../tree/fates.ts";
import { propertyName } from "../tree/nodes.ts";
import { refuse } from "../tree/refusal.ts";
import type { Trace } from "../tree/trace.ts";
import type { Fate, Tree } from "../tree/tree.ts";
import { Inputs } from "./inputs.ts";
import { isReference, Kind, undefinedKind } from "./kinds.ts";
import type { Slot, Word } from "./program.ts";
import { isArrayMaker, type StaticRecord } from "./statics.ts";
import type { Unit } from "./unit.ts";

/** A place in the JavaScript that names a word of the native memory. */
export interface Mention {
  slot: Slot;
  owner: Word | StaticRecord;
  field?: string;
}

export class Boundary {
  readonly tree: Tree;
  readonly sources: Inputs;
  readonly mentions = new Map<ES.Node, Mention>();
  /** The values that JavaScript gives to native code, each with the kind that it has there. */
  readonly inputs = new Map<ES.Node, Kind>();
  /** Where JavaScript hands on a native function that it may later call. */
  readonly callbacks = new Set<ES.Identifier>();
  /** Where JavaScript may keep the result of a native function: a call, or a name that is handed on. */
  readonly results = new Map<ES.Node, Kind>();
  readonly assignments = new Map<ES.Node, Kind>();
  /** The globals that are records which change. JavaScript keeps no copy of them. */
  readonly moved = new Map<string, StaticRecord>();
  private readonly fates: Fates;
  private readonly writtenFields: Set<string | undefined>;

  constructor(
    readonly unit: Unit,
    readonly trace: Trace,
  ) {
    const { tree } = unit;
    const written = tree.all("MemberExpression").filter((member) => tree.isWritten(member));
    this.tree = tree;
    this.sources = new Inputs(tree, trace, (node) => this.isFromNative(node));
    this.fates = new Fates(tree, trace);
    this.writtenFields = new Set(written.map(propertyName));
  }

  /** The global whose declaration a node is part of, if any. */
  ownerOf(node: ES.Node): string {
    const top = this.tree.topStatementOf(node);
    if (top.type === "FunctionDeclaration") return top.id.name;
    return top.type === "VariableDeclaration" ? (top.declarations[0].id as ES.Identifier).name : "";
  }

  isInJavaScript(node: ES.Node): boolean {
    return !this.unit.nativeNames.has(this.ownerOf(node));
  }

  usesOf(name: string): ES.Identifier[] {
    return this.tree.usesOf(name).filter((use) => this.isInJavaScript(use));
  }

  /** Whether a field that native code uses is written anywhere. */
  changes(field: string): boolean {
    return this.writtenFields.has(field) && this.unit.fields.has(field);
  }

  /** Whether more becomes of a value than to be dropped or tested. */
  isKept(node: ES.Node): boolean {
    return this.fates.of(node) === "kept";
  }

  /** What this finds may add to the native code and its state. */
  survey(): void {
    const { unit, tree } = this;
    for (const name of unit.nativeNames) for (const use of this.usesOf(name)) this.entry(use);
    for (const [name, word] of unit.globals) {
      for (const use of this.usesOf(name)) this.mention(use, { slot: word, owner: word });
      const { init } = tree.declarerOf(name) as ES.VariableDeclarator;
      if (init && word.isSetByJavaScript) this.store(init, word);
    }
    for (const name of tree.globals) {
      const [record, value] = [unit.statics.startOf(name), tree.fixedValueOf(name)];
      if (record.is !== "record" || !value || value.type === "Identifier") continue;
      if ([...record.fields.keys()].some((field) => this.changes(field))) this.move(name, record);
    }
    // Every table goes in, as JavaScript may pass any of them.
    for (const [node, value] of unit.statics.madeBy) {
      if (isArrayMaker(node, value) && (value.block.items || unit.blocks.has(value.block))) {
        unit.constant(value, node);
      }
    }
  }

  private entry(use: ES.Identifier): void {
    const [{ parameters, result }, call] = [this.unit.routine(use.name), this.tree.callOf(use)];
    if (!call) {
      this.callback(use);
      return;
    }
    for (const [i, kind] of parameters.entries()) {
      if (call.arguments[i]) this.input(call.arguments[i], kind);
      else kind.take(undefinedKind(), call);
    }
    this.result(call, result, this.fates.of(call));
  }

  /** A function that JavaScript holds as a value. */
  private callback(use: ES.Identifier): void {
    const { parameters, result, source } = this.unit.routine(use.name);
    const thing = this.trace.thingMadeBy(source);
    if (!thing || this.callbacks.has(use)) return;
    const calls = (thing.calls as ES.CallExpression[]).filter(
      (call) => this.isInJavaScript(call) && (call.callee as ES.Identifier).name !== use.name,
    );
    if (!thing.isCalledUnseen && calls.length === 0) return;
    this.callbacks.add(use);
    for (const [i, kind] of parameters.entries()) {
      // Each has an origin, as nothing shows whether it is a number or a boolean.
      kind.take(new Kind(undefined, { is: "unknown", node: source.params[i] }), use);
    }
    this.result(use, result, this.fates.ofResult(thing, calls));
  }

  private result(node: ES.Node, kind: Kind, fate: Fate): void {
    if (fate !== "dropped") kind.lookAt();
    if (fate === "kept") this.results.set(node, kind);
  }

  /** Such a number or boolean has been checked on its way out. */
  private isFromNative(node: ES.Node): boolean {
    const { form } = this.mentions.get(node)?.slot.kind ?? this.results.get(node) ?? {};
    return !this.isInJavaScript(node) || (!!form && !isReference(form));
  }

  /** Whether a value from JavaScript must not be undefined, and only running it can tell. */
  needsCheck(node: ES.Node): boolean {
    return this.unit.neverUndefined.has(node) && !!this.sources.doubtsOf(node).isFromOutside;
  }

  private move(name: string, record: StaticRecord): void {
    this.moved.set(name, record);
    for (const use of this.usesOf(name)) {
      const member = this.tree.memberOf(use);
      const field = member && propertyName(member);
      if (!field || this.mentions.has(member)) continue;
      const slot = this.unit.field(this.unit.kindOf(record, use), field, member);
      this.mention(member, { slot, owner: record, field });
    }
  }

  private mention(node: ES.Node, mention: Mention): void {
    this.mentions.set(node, mention);
    const parent = this.tree.parentOf(node);
    if (!this.tree.isWritten(node)) return;
    if (parent.type !== "AssignmentExpression" || parent.operator !== "=") {
      refuse(parent, "outside native code, change its state only with a plain =");
    }
    this.assignments.set(parent, mention.slot.kind);
    this.store(parent.right, mention.slot);
  }

  private store(node: ES.Node, slot: Slot): void {
    this.unit.writtenByJavaScript.add(slot);
    this.input(node, slot.kind);
  }

  private input(node: ES.Node, kind: Kind): void {
    if (this.inputs.has(node)) return;
    this.inputs.set(node, kind);
    const value = this.unit.statics.valueOf(node);
    if (value.is === "array" || value.is === "function") this.unit.constant(value, node);
    // These can never be a word, and are refused now and not when they are run.
    const isNew = /^(Literal|(New|Object|Function|ArrowFunction)Expression)$/.test(node.type);
    const isComputed = (value.is === "unknown" && !isNew) || value.is === "builtIn";
    const maker = value.is === "unknown" ? value.node : node;
    kind.take(isComputed ? computedKind(node, maker) : this.unit.kindOf(value, node), node);
  }
}

/** An operator shows what JavaScript works out. `+` may join text, but that throws on arrival. */
function computedKind(node: ES.Node, maker: ES.Node): Kind {
  if (maker.type !== "BinaryExpression" && maker.type !== "UnaryExpression") {
    return new Kind(undefined, { is: "unknown", node });
  }
  if (maker.operator === "void") return undefinedKind();
  return new Kind({ is: /^([<>]=?|!|[=!]==?|in.*)$/.test(maker.operator) ? "boolean" : "number" });
}
