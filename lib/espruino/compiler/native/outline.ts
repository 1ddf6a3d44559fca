/**
 * Shares the runs of instructions that several functions have. Each becomes a call of one copy, which
 * is safe as every function has saved LR, and leaves LR naming that function if the run fails. A copy
 * that ends in a call of a function lies just before that, so its jump is short, or not needed at all.
 */
import { branch, call, type Item, Label, roleOf } from "./assembler.ts";
import type { HeldTargets } from "./short-calls.ts";
import { bx, LR } from "./thumb.ts";

const LONGEST_RUN = 16;
const CALL_BYTES = 4;
const SHORT_CALL_BYTES = 2;
/** This is a return, or a short jump. */
const EXIT_BYTES = 2;

interface Run {
  length: number;
  starts: number[];
  /** Its size where it stands, and as the shared copy, less its exit. */
  bytes: number;
  copyBytes: number;
  /** A run that ends in a call jumps there, and needs no return of its own. */
  calls?: Label;
}

/** Pushing LR and popping PC are what make a function, and so stay in it. */
const isFrame = ([halfword]: number[]): boolean => (halfword & 0xf700) === 0xb500;

/** Items that do the same wherever they stand have the same key. The rest have none. */
function keysOf(items: Item[]): unknown[] {
  return items.map((item) => {
    if (Array.isArray(item)) return isFrame(item) ? undefined : `${item}`;
    const role = roleOf(item);
    return role?.calls ?? role?.failsIf;
  });
}

function repeatedRuns(items: Item[], held: HeldTargets): Run[] {
  const keys = keysOf(items);
  const runs: Run[] = [];
  let growing: Run[] = [{ length: 0, starts: [...items.keys()], bytes: 0, copyBytes: 0 }];
  while (growing.length > 0) {
    growing = growing.flatMap(({ length, starts, bytes, copyBytes }) => {
      const byKey = new Map<unknown, number[]>();
      for (const start of starts) {
        const key = keys[start + length];
        if (key !== undefined) (byKey.get(key) ?? byKey.set(key, []).get(key))?.push(start);
      }
      const repeated = [...byKey].filter(([, found]) => found.length > 1);
      return repeated.map(([key, found]): Run => {
        const last = items[found[0] + length];
        const calls = key instanceof Label ? key : undefined;
        const size = Array.isArray(last) ? 2 * last.length : 2;
        const callSize = held.has(key as Label) ? SHORT_CALL_BYTES : CALL_BYTES;
        return {
          length: length + 1,
          starts: found,
          bytes: bytes + (calls ? callSize : size),
          // In the copy, a check is a branch that is short about half the time.
          copyBytes: copyBytes + (calls ? 0 : roleOf(last) ? 3 : size),
          calls,
        };
      });
    });
    runs.push(...growing);
    growing = growing.filter(({ length, calls }) => length < LONGEST_RUN && !calls);
  }
  return runs;
}

/** Gives each function's code, the shared runs that lead into each, by its label, and the other runs. */
export function outline(functions: Item[][], fail: Label, held: HeldTargets) {
  const items = functions.flat();
  const code: Item[][] = items.map((item) => [item]);
  const isTaken = new Uint8Array(items.length);
  const shared: Item[] = [];
  const leadIns = new Map<unknown, Item[]>(functions.map(([label]) => [label, []]));
  const fallsInto = ({ calls }: Run): boolean => leadIns.get(calls)?.length === 0;
  const savedBy = (run: Run): number =>
    run.starts.length * (run.bytes - CALL_BYTES) -
    run.copyBytes -
    (fallsInto(run) ? 0 : EXIT_BYTES);

  function dropTaken(run: Run): void {
    let end = 0;
    run.starts = run.starts.filter((start) => {
      const isFree = start >= end && !isTaken.subarray(start, start + run.length).includes(1);
      if (isFree) end = start + run.length;
      return isFree;
    });
  }

  function share(run: Run): void {
    const { starts, length, calls } = run;
    const label = new Label();
    const copies = items.slice(starts[0], starts[0] + length).map((item) => {
      const role = roleOf(item);
      return role ? branch(role.calls ?? fail, role.failsIf) : item;
    });
    if (fallsInto(run)) copies.pop();
    (leadIns.get(calls) ?? shared).unshift(label, ...copies, ...(calls ? [] : [bx(LR)]));
    for (const start of starts) {
      isTaken.fill(1, start, start + length);
      code.fill([], start, start + length)[start] = [call(label)];
    }
  }

  // Sharing one run can only lessen what another saves, so the best so far is checked before use.
  let runs = repeatedRuns(items, held).filter((run) => savedBy(run) > 0);
  while (runs.length > 0) {
    const best = runs.reduce((one, other) => (savedBy(other) > savedBy(one) ? other : one));
    const expected = savedBy(best);
    dropTaken(best);
    if (savedBy(best) === expected) {
      share(best);
      best.starts = [];
    }
    if (savedBy(best) <= 0) runs = runs.filter((run) => run !== best);
  }
  return {
    functions: functions.map(({ length }) => code.splice(0, length).flat()),
    leadIns,
    shared,
  };
}
