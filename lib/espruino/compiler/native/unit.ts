/** Gathers all that the native functions reach: other functions, globals, fields and constants. */
import { generate } from "astring";
import type * as ES from "estree";
import type { Tags } from "../stages/tags.ts";
import { identifier, isFunction, nodesRunBy, parameterNames } from "../tree/nodes.ts";
import { refuse } from "../tree/refusal.ts";
import type { Tree } from "../tree/tree.ts";
import { Label } from "./assembler.ts";
import { arrayOf, BOOLEAN, functionOf, Kind, NUMBER, undefinedKind } from "./kinds.ts";
import { libraryFunctions } from "./library.ts";
import { type CallOut, Routine, type Slot, type Word } from "./program.ts";
import { NOT_STATIC, refuseSyntax, UNDEFINED_IS_ZERO } from "./refusal.ts";
import {
  type Block,
  isUndefined,
  type StaticRecord,
  type Statics,
  scalar,
  type Value,
} from "./statics.ts";

/** The registers hold no more, and neither does `E.nativeCall`. */
const MOST_PARAMETERS = 4;

function remembered<Key, Kept>(map: Map<Key, Kept>, key: Key, make: () => Kept): Kept {
  if (!map.has(key)) map.set(key, make());
  return map.get(key) as Kept;
}

/** A function that ends by throwing may well never return at all. */
function givesNothing(source?: ES.Node): boolean {
  if (!isFunction(source) || source.body.type !== "BlockStatement") return false;
  const givesValue = (step: ES.Node) => step.type === "ReturnStatement" && step.argument;
  const endsByThrowing = source.body.body.at(-1)?.type === "ThrowStatement";
  return !endsByThrowing && !nodesRunBy(source.body).some(givesValue);
}

/** A call in native code. Which functions a value may hold is known only at the end. */
export interface NativeCall {
  caller: string;
  node: ES.Node;
  callees(): string[];
}

export class Unit {
  readonly calls: NativeCall[] = [];
  /** The JavaScript whose value must throw on arrival if it turns out to be undefined. */
  readonly neverUndefined = new Set<ES.Node>();
  readonly writtenByJavaScript = new Set<Slot>();
  readonly routines = new Map<string, Routine>();
  readonly callOuts = new Map<string, CallOut>();
  readonly globals = new Map<string, Word>();
  readonly constants = new Map<unknown, Word>();
  readonly fields = new Map<string, Slot>();
  readonly blocks = new Set<Block>();
  /** Where each function that is used as a value starts. */
  readonly functionLabels = new Map<string, Label>();
  /** The routine that raises an error, which the library calls `fail`. */
  readonly failure = new Label();
  /** What can be done only once every function is lowered, and what can be checked after that. */
  readonly lateSteps: (() => void)[] = [];
  readonly lateChecks: (() => void)[] = [];
  private readonly library = libraryFunctions();
  private readonly namedRecords = new Set<StaticRecord>();
  private readonly keptFromUndefined = new Set<Kind>();
  /** By field: the kinds of the records that have been given it. */
  private readonly owners = new Map<string, Set<Kind>>();
  private readonly kinds = new Map<unknown, Kind>();

  constructor(
    readonly tree: Tree,
    readonly tags: Tags,
    readonly statics: Statics,
    readonly nativeNames: Set<string>,
  ) {}

  routine(name: string): Routine {
    return remembered(this.routines, name, () => {
      const source = this.library.get(name) ?? (this.tree.fixedValueOf(name) as ES.Function);
      const parameters = source.params.map(() => new Kind());
      if (parameters.length > MOST_PARAMETERS) {
        refuse(source, `this takes over ${MOST_PARAMETERS} arguments: keep some in a record`);
      }
      return new Routine(name, source, parameters, new Kind());
    });
  }

  /** How many arguments a function declares. A built-in may use all that it is given. */
  parameterCountOf(name: string): number {
    const source = this.tree.fixedValueOf(name);
    return isFunction(source) ? source.params.length : MOST_PARAMETERS;
  }

  usesParameter(name: string, place: number): boolean {
    const source = this.tree.fixedValueOf(name);
    if (!isFunction(source) || this.tree.usesOf("arguments").length > 0) return true;
    return this.tree.usesOf(parameterNames(source)[place]).length > 0;
  }

  callOut(callee: ES.Expression, constants: CallOut["constants"]): CallOut {
    const key = [callee, ...constants].map((node) => node && generate(node)).join();
    return remembered(this.callOuts, key, () => {
      const source = this.tree.fixedValueOf((callee as ES.Identifier).name);
      const result = givesNothing(source)
        ? undefinedKind()
        : new Kind(undefined, { is: "unknown", node: callee });
      return { label: new Label(), callee, constants, kind: functionOf([], result) };
    });
  }

  /** Keeps undefined from a place where it would pass for 0. Every function must be lowered. */
  forbidUndefined(kind: Kind, node: ES.Node): void {
    for (const origin of kind.newUnguardedOrigins(this.keptFromUndefined)) {
      if (isUndefined(origin)) refuse(node, UNDEFINED_IS_ZERO);
      if (origin.is === "unknown") this.neverUndefined.add(origin.node);
    }
  }

  /** A global that changes, or whose value only JavaScript can work out. */
  global(name: string): Word {
    return remembered(this.globals, name, () => {
      const [start, kind] = [this.statics.startOf(name), new Kind()];
      if (start.is === "unknown") return { start: scalar(), kind, isSetByJavaScript: true };
      const declarer = this.tree.declarerOf(name) as ES.Node;
      kind.take(this.kindOf(start, declarer), declarer);
      return { start, kind };
    });
  }

  /** The word that refers to an array or a function. */
  constant(start: Value, node: ES.Node): Word {
    const key = start.is === "function" ? start.name : start;
    return remembered(this.constants, key, () => ({
      start,
      isFixed: true,
      kind: this.kindOf(start, node),
    }));
  }

  /** Fields go by name alone, so a name has one kind in all the records that have it. */
  field(owner: Kind, name: string, node: ES.Node): Slot {
    const field = remembered(this.fields, name, () => {
      if (!this.statics.hasField(name)) {
        refuse(node, `no record that is made at start-up has the field ${name}: add it to one`);
      }
      const kind = this.isOptional(name) ? undefinedKind() : new Kind();
      const values = this.statics.records.flatMap(({ fields }) => fields.get(name) ?? []);
      for (const value of values) kind.take(this.kindOf(value, node), node);
      return { kind };
    });
    // A record that lacks the field needs a word for it all the same.
    this.lateSteps.push(() => {
      for (const record of owner.newOrigins(remembered(this.owners, name, () => new Set()))) {
        if (record.is !== "record" || record.fields.has(name)) continue;
        record.fields.set(name, scalar());
        field.kind.take(undefinedKind(), node);
      }
    });
    return field;
  }

  /**
   * The records that are in the native memory. Those with a field in common are taken to be of one
   * type, and are laid out alike, as JavaScript may pass any of them.
   */
  families(): StaticRecord[][] {
    let families: StaticRecord[][] = [];
    for (const record of this.statics.records) {
      const isKin = ({ fields }: StaticRecord) =>
        [...fields.keys()].some((name) => record.fields.has(name));
      const kin = families.filter((family) => family.some(isKin));
      families = [...families.filter((family) => !kin.includes(family)), [...kin.flat(), record]];
    }
    const isUsed = (record: StaticRecord) =>
      this.namedRecords.has(record) ||
      [...record.fields.keys()].some((name) => this.fields.has(name));
    return families.filter((family) => family.some(isUsed));
  }

  /** Whether one record has a field that another like it lacks. */
  private isOptional(name: string): boolean {
    const owners = this.statics.records.filter(({ fields }) => fields.has(name));
    const names = new Set(owners.flatMap(({ fields }) => [...fields.keys()]));
    const isSameType = ({ fields }: StaticRecord) =>
      fields.size > 0 && [...fields.keys()].every((key) => names.has(key));
    return this.statics.records.some((record) => !record.fields.has(name) && isSameType(record));
  }

  /** Takes a value into the native memory, with all that it holds, and gives its kind. */
  kindOf(value: Value, node: ES.Node): Kind {
    if (value.is === "record") {
      this.namedRecords.add(value);
      return new Kind({ is: "record" }, value);
    }
    if (value.is === "function") {
      const kind = new Kind(undefined, value);
      kind.take(
        remembered(this.kinds, value.name, () => this.functionKind(value.name, node)),
        node,
      );
      return kind;
    }
    if (value.is === "array") {
      return remembered(this.kinds, value, () => {
        this.blocks.add(value.block);
        const element = value.isPlain ? new Kind() : NUMBER;
        for (const item of value.block.items ?? []) element.take(this.kindOf(item, node), node);
        return arrayOf(element, value.isPlain);
      });
    }
    if (value.is === "unknown" && value.node.type === "Literal") refuseSyntax(value.node);
    if (value.is !== "scalar") {
      refuse(
        value.is === "unknown" && value.node.start !== undefined ? value.node : node,
        NOT_STATIC,
      );
    }
    if (typeof value.value !== "number")
      return value.value === undefined ? undefinedKind() : BOOLEAN;
    if (value.value !== (value.value | 0)) {
      refuse(node, `${value.value} is not a 32-bit integer: count in whole units, as in 64ths`);
    }
    return NUMBER;
  }

  private functionKind(name: string, node: ES.Node): Kind {
    if (this.nativeNames.has(name)) {
      const { label, parameters, result } = this.routine(name);
      this.functionLabels.set(name, label);
      return functionOf(parameters, result);
    }
    const { label, kind } = this.callOut({ ...identifier(name), start: node.start }, []);
    this.functionLabels.set(name, label);
    return kind;
  }
}
