/** Takes the routines' steps through each pass that makes them smaller, to the bytes of the code. */
import { assembleBytes, branch, call, type Item, type Label, roleOf } from "./assembler.ts";
import { Changes } from "./changes.ts";
import { withoutNeedlessFrame, withRelayedChecks } from "./finishing.ts";
import { generate } from "./generate.ts";
import { inlineCalls } from "./inlining.ts";
import { itemOf } from "./jumps.ts";
import type { FunctionForm } from "./kinds.ts";
import type { Memory } from "./memory.ts";
import { outline } from "./outline.ts";
import { dropNeedlessChecks } from "./overflow.ts";
import type { Routine } from "./program.ts";
import { commonestTargets, shortenCalls } from "./short-calls.ts";
import { FIRST_CALL_OUT, type Support } from "./support.ts";
import type { Unit } from "./unit.ts";

/** `entered` are the routines that JavaScript calls. Those that this gives are the ones in the code. */
export function machineCodeOf(unit: Unit, memory: Memory, support: Support, entered: Routine[]) {
  const all = [...unit.routines.values()];
  const roots = new Set([...entered.map(({ label }) => label), ...unit.functionLabels.values()]);
  dropNeedlessChecks(unit, roots);
  const around = { memory, support, changes: new Changes(all, unit.failure) };
  const routines = inlineCalls(all, roots);
  const callOuts = new Map(
    [...unit.callOuts.values()].map(({ label, kind }, index) => [
      label,
      support.choose(FIRST_CALL_OUT + index, (kind.form as FunctionForm).parameters.length),
    ]),
  );
  const withCallOut = (item: Item): Item[] => {
    const choice = callOuts.get(roleOf(item)?.calls as Label);
    return choice ? [choice, call(support.callOut)] : [item];
  };
  const generated = routines.map((routine) =>
    generate(routine, around).map(itemOf).flatMap(withCallOut),
  );
  const { functions, leadIns, shared } = outline(
    generated,
    support.fail,
    commonestTargets(generated.flat()),
  );

  const callable = new Set(routines.map(({ label }) => label));
  const items: Item[] = [
    ...shared,
    // A function of JavaScript's needs a place in the code only if it is used as a value.
    ...[...callOuts].flatMap(([label, choice]) =>
      roots.has(label) ? [label, choice, branch(support.callOut)] : [],
    ),
    ...functions.flatMap((each) => [
      ...(leadIns.get(each[0]) as Item[]),
      ...withRelayedChecks(withoutNeedlessFrame(each, callable)),
    ]),
  ];
  const held = commonestTargets(items);
  return {
    routines,
    code: assembleBytes([...support.code(held), ...shortenCalls(items, held)], 0),
  };
}
