/** Gathers all that the native functions reach: other functions, globals, fields and constants. */
import { generate } from "astring";
import type * as ES from "estree";
import { identifier } from "../tree/nodes.ts";
import type { Tree } from "../tree/tree.ts";
import { Label } from "./assembler.ts";
import { arrayOf, BOOLEAN, functionOf, Kind, NUMBER, RECORD } from "./kinds.ts";
import { libraryFunctions } from "./library.ts";
import { type CallOut, Routine, type Slot, type Word } from "./program.ts";
import { refuse, sourceName } from "./refusal.ts";
import { type Block, type StaticRecord, type Statics, scalar, type Value } from "./statics.ts";

/** The registers hold no more, and neither does `E.nativeCall`. */
const MOST_PARAMETERS = 4;

export function remembered<Key, Kept>(map: Map<Key, Kept>, key: Key, make: () => Kept): Kept {
  if (!map.has(key)) map.set(key, make());
  return map.get(key) as Kept;
}

export class Unit {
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
  /** What can be checked only once every kind is known. */
  readonly lateChecks: (() => void)[] = [];
  readonly library = libraryFunctions();
  private readonly namedRecords = new Set<StaticRecord>();
  private readonly kinds = new Map<unknown, Kind>();

  constructor(
    readonly tree: Tree,
    readonly statics: Statics,
    readonly nativeNames: Set<string>,
  ) {}

  routine(name: string): Routine {
    return remembered(this.routines, name, () => {
      const source = this.library.get(name) ?? (this.tree.fixedValueOf(name) as ES.Function);
      if (source.params.length > MOST_PARAMETERS) {
        refuse(
          source,
          `this takes over ${MOST_PARAMETERS} arguments: keep some of them in a record`,
        );
      }
      return new Routine(
        name,
        source,
        source.params.map(() => new Kind()),
        new Kind(),
      );
    });
  }

  callOut(callee: ES.Expression, constants: CallOut["constants"]): CallOut {
    const key = [callee, ...constants].map((node) => node && generate(node)).join();
    const make = () => ({ label: new Label(), callee, constants, kind: new Kind() });
    return remembered(this.callOuts, key, make);
  }

  /** A global that changes, or whose value only JavaScript can work out. */
  global(name: string): Word {
    return remembered(this.globals, name, () => {
      const start = this.statics.startOf(name);
      const declarer = this.tree.declarerOf(name) as ES.Node;
      if (start.is === "unknown") return { start: scalar(), kind: new Kind(), uses: 0 };
      const kind = this.kindOf(start, declarer);
      this.lateChecks.push(() => {
        if (start.is !== "scalar" || start.value !== undefined) return;
        if (kind.form?.is !== "number" && kind.form?.is !== "boolean") return;
        refuse(
          declarer,
          `${sourceName(name)} would start as 0, not undefined: give it a first value`,
        );
      });
      return { start, kind, uses: 0 };
    });
  }

  /** The word that refers to an array or a function. */
  constant(start: Value, node: ES.Node): Word {
    const key = start.is === "function" ? start.name : start;
    return remembered(this.constants, key, () => ({
      start,
      isFixed: true,
      kind: this.kindOf(start, node),
      uses: 0,
    }));
  }

  /** Fields go by name alone, so a name has one kind in all the records that have it. */
  field(name: string, node: ES.Node): Slot {
    return remembered(this.fields, name, () => {
      const kind = new Kind();
      const values = this.statics.records.flatMap(({ fields }) => fields.get(name) ?? []);
      if (values.length === 0)
        refuse(node, `no record that is made at start-up has the field ${name}`);
      for (const value of values) kind.join(this.kindOf(value, node), node);
      return { kind, uses: 0 };
    });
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
  isOptional(name: string): boolean {
    const owners = this.statics.records.filter(({ fields }) => fields.has(name));
    const names = new Set(owners.flatMap(({ fields }) => [...fields.keys()]));
    const isSameType = ({ fields }: StaticRecord) =>
      fields.size > 0 && [...fields.keys()].every((key) => names.has(key));
    return this.statics.records.some((record) => isSameType(record) && !record.fields.has(name));
  }

  /** Takes a value into the native memory, with all that it holds, and gives its kind. */
  kindOf(value: Value, node: ES.Node): Kind {
    if (value.is === "record") {
      this.namedRecords.add(value);
      return RECORD;
    }
    if (value.is === "function") {
      return remembered(this.kinds, value.name, () => this.functionKind(value.name));
    }
    if (value.is === "array") {
      return remembered(this.kinds, value, () => {
        this.blocks.add(value.block);
        const element = value.isPlain ? new Kind() : NUMBER;
        for (const item of value.block.items ?? []) element.join(this.kindOf(item, node), node);
        return arrayOf(element, value.isPlain);
      });
    }
    if (value.is !== "scalar") {
      const advice =
        "only integers, booleans, records, functions and integer arrays that are made at start-up";
      refuse(
        value.is === "unknown" && value.node.loc ? value.node : node,
        `native code has ${advice}`,
      );
    }
    if (typeof value.value !== "number") return value.value === undefined ? new Kind() : BOOLEAN;
    if (value.value !== (value.value | 0)) {
      refuse(node, `${value.value} is not a 32-bit integer: count in whole units, as in 64ths`);
    }
    return NUMBER;
  }

  private functionKind(name: string): Kind {
    if (this.nativeNames.has(name)) {
      const { label, parameters, result } = this.routine(name);
      this.functionLabels.set(name, label);
      return functionOf(parameters, result);
    }
    const { label, kind } = this.callOut(identifier(name), []);
    this.functionLabels.set(name, label);
    kind.join(functionOf([], new Kind()), identifier(name));
    return kind;
  }
}
