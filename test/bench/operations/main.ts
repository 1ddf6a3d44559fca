/** Prints the work that each action takes. With a ruleset and an action, it also shows where. */
import { originalPositionFor, TraceMap } from "@jridgewell/trace-mapping";
import { Argument, Command } from "commander";
import { firmwareBuiltBy } from "../../recorded/other-firmware.ts";
import { firmwareFor } from "../../support/firmware.ts";
import { printTable } from "../table.ts";
import { configFor, countActions, medianOf, type Press } from "./actions.ts";
import { budgetOf, RELEASED } from "./budgets.ts";
import { costOf, KINDS, sumOf } from "./counter.ts";
import type { Work } from "./instrument.ts";

const figures = (work: Work): string[] =>
  [...KINDS.map((kind) => work[kind]), costOf(work)].map((value) => value.toLocaleString("en-GB"));

/** Inlined code is counted in the function that it was put into. */
function printByFunction({ sites }: Press, { source, sourceMap }): void {
  const map = new TraceMap(sourceMap);
  const nameAt = (start: number): string => {
    // The map has a function's name at the name, not at the keyword before it.
    const offset = start + (source.startsWith("function ", start) ? "function ".length : 0);
    const lines = source.slice(0, offset).split("\n");
    const at = originalPositionFor(map, { line: lines.length, column: lines.at(-1).length });
    return `${at.source}:${at.line} ${at.name ?? ""}`;
  };
  const rows = [...new Set(sites.map(({ functionStart }) => functionStart))]
    .map((start) => ({ start, work: sumOf(sites.filter((site) => site.functionStart === start)) }))
    .sort((a, b) => costOf(b.work) - costOf(a.work))
    .map(({ start, work }) => [nameAt(start), ...figures(work)]);
  printTable([["Function", ...KINDS, "cost"], ...rows]);
}

const command = new Command("npx tsx test/bench/operations/main.ts")
  .addArgument(new Argument("[rules]", "show where the work is").choices(Object.keys(RELEASED)))
  .addArgument(new Argument("[action]", "of one action").choices(Object.keys(RELEASED.modern)))
  .option("--from <folder>", "count the firmware of the Tetruino that is installed there")
  .parse();
const [chosenRules, chosenAction] = command.args;
const { from } = command.opts();
if (from && chosenRules) command.error("error: --from gives only the totals. Leave out the rules.");

const rows = [["Median press", ...KINDS, "cost", "of the release", ""]];
for (const rules of chosenRules ? [chosenRules] : Object.keys(RELEASED)) {
  const presses = await countActions(rules, from && firmwareBuiltBy(from, configFor(rules)));
  for (const [action, released] of Object.entries(RELEASED[rules])) {
    const press = medianOf(presses[action]);
    const isOver = press.cost > budgetOf(rules, action);
    const share = `${((100 * press.cost) / released).toFixed(1)}%`;
    rows.push([`${rules} ${action}`, ...figures(press), share, isOver ? "OVER BUDGET" : ""]);
    if (isOver) process.exitCode = 1;
    if (!chosenRules || (chosenAction ?? action) !== action) continue;
    console.log(`A ${action}:\n`);
    printByFunction(press, await firmwareFor(configFor(rules)));
  }
}
printTable(rows);
