/** Runs a program on a virtual board, and counts its work exactly. */
import type { VirtualBoard } from "../../board/virtual-board.ts";
import { instrument, noWork, type Site, type Work } from "./instrument.ts";

/** The instructions that a Pico spends on one unit of each kind. docs/testing.md explains the fit. */
const INSTRUCTIONS: Work = { run: 490, skipped: 200, searched: 15, calls: 6000, elements: 1000 };

export const KINDS = Object.keys(INSTRUCTIONS) as (keyof Work)[];

export function costOf(work: Work): number {
  return KINDS.reduce((sum, kind) => sum + work[kind] * INSTRUCTIONS[kind], 0);
}

export function sumOf(works: Work[]): Work {
  const sum = noWork();
  for (const work of works) for (const kind of KINDS) sum[kind] += work[kind];
  return sum;
}

/** Plain objects and arrays are lists. A typed array finds any element at once. */
function placeIn(object, key): number {
  if (Array.isArray(object)) return typeof key === "number" ? key : object.length;
  if (typeof object !== "object" || !object || "buffer" in object) return 0;
  const keys = Object.keys(object);
  return keys.includes(`${key}`) ? keys.indexOf(`${key}`) : keys.length;
}

export class Counter {
  /** The sites that the program has passed during `count`, in order. */
  private passed: Site[] = [];
  private isCounting = false;
  private stopsAtStrip = true;

  /** Starts the program. */
  constructor(board: VirtualBoard, source: string) {
    const { code, sites } = instrument(source);
    const objects = [];
    const after = (value, site: number) => {
      if (this.isCounting) this.passed.push(sites[site]);
      return value;
    };
    const search = (object, key, site: number) => {
      if (this.isCounting) this.passed.push({ ...sites[site], searched: placeIn(object, key) });
    };
    board.globals.probe = {
      at: (site) => after(undefined, site),
      after,
      ifTrue: (value, site) => (value ? after(value, site) : value),
      ifFalse: (value, site) => (value ? value : after(value, site)),
      member(object, key, site) {
        search(object, key, site);
        return object;
      },
      object(object) {
        objects.push(object);
        return object;
      },
      key(key, site) {
        search(objects.pop(), key, site);
        return key;
      },
    };
    this.watchBuiltIns(board.globals);
    board.run(code);
  }

  /** Returns the work that `act` causes, up to the first write to the strip if there is one. */
  count(act: () => void, { stopsAtStrip = true } = {}): Site[] {
    this.stopsAtStrip = stopsAtStrip;
    this.passed = [];
    this.isCounting = true;
    act();
    this.isCounting = false;
    return this.passed;
  }

  private watchBuiltIns(realm): void {
    const watch = (holder, name: string, elementsOf) => {
      const builtIn = holder[name];
      const counter = this;
      holder[name] = function (...args) {
        const last = counter.isCounting && counter.passed.at(-1);
        if (last)
          counter.passed.push({ ...last, ...noWork(), elements: elementsOf(this, ...args) });
        return builtIn.apply(this, args);
      };
    };
    const filled = (array, _value, start = 0, end = array.length) => end - start;
    watch(realm.E, "mapInPlace", (_, from, to) => Math.min(from.length, to.length));
    watch(realm.E, "sum", (_, array) => array.length);
    watch(realm.Array.prototype, "fill", filled);
    for (const arrays of [
      Object.getPrototypeOf(realm.Uint8Array.prototype),
      realm.Uint24Array.prototype,
    ]) {
      watch(arrays, "fill", filled);
      watch(arrays, "set", (_, from) => from.length);
    }
    const neopixel = realm.require("neopixel");
    const { write } = neopixel;
    neopixel.write = (...args) => {
      if (this.stopsAtStrip) this.isCounting = false;
      write(...args);
    };
  }
}
