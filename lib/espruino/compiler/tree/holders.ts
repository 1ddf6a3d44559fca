/** What a trace is made of: the things that a program makes, and the places that may hold them. */
import type * as ES from "estree";

/** A variable, a field or an expression, with all that it may ever hold. */
export class Holder {
  readonly things: Thing[];
  private readonly watchers: ((thing: Thing) => void)[] = [];

  constructor(...things: Thing[]) {
    this.things = things;
  }

  add(thing: Thing): void {
    if (this.things.includes(thing)) return;
    this.things.push(thing);
    // A watcher that is added meanwhile has been shown the thing already.
    for (let i = 0, count = this.watchers.length; i < count; i++) this.watchers[i](thing);
  }

  /** Shows `watcher` each thing once, whether it is here now or comes later. */
  each(watcher: (thing: Thing) => void): void {
    if (this === NOTHING) return;
    this.watchers.push(watcher);
    for (let i = 0, count = this.things.length; i < count; i++) watcher(this.things[i]);
  }

  take(source: Holder): void {
    if (source !== NOTHING) source.each((thing) => this.add(thing));
  }
}

/** What a number, a boolean, null and undefined are: they have no fields to follow. */
export const NOTHING = new Holder();

export function joined(a: Holder, b: Holder): Holder {
  if (a === NOTHING || b === NOTHING) return a === NOTHING ? b : a;
  const both = new Holder();
  both.take(a);
  both.take(b);
  return both;
}

/**
 * All the objects that one expression makes. "outside" stands for text, for what is built in, and
 * for whatever has been handed to that, as it may come back.
 */
export class Thing {
  /** Where it is handed to code that cannot be seen, if it is. */
  escapesAt?: ES.Node;
  /** Where its fields may be reached by their names as text, as in `thing[key]`. */
  keyedAt?: ES.Node;
  readonly fields = new Map<string, Holder>();
  /** What is stored under a key that is worked out. That may be any field. */
  readonly underKeys = new Holder();
  /** What is stored under any name or key. */
  readonly contents = new Holder();
  private readonly fieldWatchers: ((name: string, field: Holder) => void)[] = [];
  /** Of a function: what it returns, and the program's calls that may run it. */
  readonly result = new Holder();
  readonly calls: ES.Node[] = [];
  /** Whether a built-in that is known calls it: only to have it run, or for its result. */
  callBack?: "run" | "asked";

  constructor(
    readonly is: "record" | "list" | "typedArray" | "function" | "tables" | "outside",
    readonly maker?: ES.Node,
    /** Of a built-in that is known, as in "Math.min". */
    readonly path = "",
  ) {
    this.contents.take(this.underKeys);
  }

  /** Whether a function may have callers besides its `calls`. */
  get isCalledUnseen(): boolean {
    return !!(this.escapesAt || this.callBack);
  }

  field(name: string): Holder {
    let field = this.fields.get(name);
    if (!field) {
      field = new Holder();
      this.fields.set(name, field);
      field.take(this.underKeys);
      this.contents.take(field);
      for (const watcher of [...this.fieldWatchers]) watcher(name, field);
    }
    return field;
  }

  /** Gives this all that another has, as a spread does, but for the fields that are written later. */
  copyFields(source: Thing, later: (string | undefined)[]): void {
    const copy = (name: string, field: Holder): void =>
      this.field(name).take(later.includes(name) ? NOTHING : field);
    this.underKeys.take(source.is === "outside" ? new Holder(source) : source.underKeys);
    source.fieldWatchers.push(copy);
    for (const [name, field] of [...source.fields]) copy(name, field);
  }
}
