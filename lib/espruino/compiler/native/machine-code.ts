/** Takes the routines' steps through each pass that makes them smaller, to the bytes of the code. */
import { assembleBytes, type Item } from "./assembler.ts";
import { Changes } from "./changes.ts";
import { withoutNeedlessFailure, withoutNeedlessFrame, withRelayedChecks } from "./finishing.ts";
import { generate } from "./generate.ts";
import { inlineCalls } from "./inlining.ts";
import { itemsOf } from "./jumps.ts";
import type { Memory } from "./memory.ts";
import { outline } from "./outline.ts";
import { dropNeedlessChecks } from "./overflow.ts";
import type { Routine } from "./program.ts";
import { commonestTargets, shortenCalls } from "./short-calls.ts";
import type { Support } from "./support.ts";
import type { Unit } from "./unit.ts";

/** `entered` are the routines that JavaScript calls. Those that this gives are the ones in the code. */
export function machineCodeOf(unit: Unit, memory: Memory, support: Support, entered: Routine[]) {
  const all = [...unit.routines.values()];
  const roots = new Set([...entered.map(({ label }) => label), ...unit.functionLabels.values()]);
  dropNeedlessChecks(unit, roots);
  const around = { memory, support, changes: new Changes(all, unit.failure) };
  const routines = inlineCalls(all, roots);
  const generated = routines.map((routine) => itemsOf(generate(routine, around)));
  const { functions, leadIns, shared } = outline(
    generated,
    support.fail,
    commonestTargets(generated.flat()),
  );

  const callable = new Set(routines.map(({ label }) => label));
  const items: Item[] = [
    ...shared,
    ...functions
      .map((each) => withoutNeedlessFailure(each, support.fail))
      .map((each) => withRelayedChecks(withoutNeedlessFrame(each, callable)))
      .flatMap((each) => [...(leadIns.get(each[0]) as Item[]), ...each]),
  ];
  const held = commonestTargets(items);
  return {
    routines,
    code: assembleBytes([...support.code(held), ...shortenCalls(items, held)], 0),
  };
}
