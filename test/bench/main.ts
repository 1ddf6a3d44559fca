/** `npm run bench` times the firmware on the real interpreter. docs/performance.md explains the method. */
import { existsSync, readFileSync } from "node:fs";
import { Command } from "commander";
import { packagePath } from "../../tools/node/paths.ts";
import {
  type Group,
  type Sample,
  sessionOf,
  timeDemo,
  timeGame,
  timeGroups,
  withDirectionHeld,
} from "./games.ts";
import { RUNS } from "./measure.ts";
import { measureMemory } from "./memory.ts";
import { busyMs, loadOf, STEP_MS } from "./pico.ts";
import { measureRival } from "./rival.ts";
import { printTable, spread, worstOf } from "./table.ts";

const ACTIONS = [
  "move",
  "repeat",
  "turn",
  "last kick",
  "hold",
  "soft drop",
  "gravity",
  "drop",
  "lock",
];
const CLEARS = ["clear 1", "clear 2", "clear 3", "clear 4"];

function printLatency(groups: Group[]): void {
  const row = (title: string, figures: (samples: Sample[]) => number[]): string[] => {
    const columns = groups.map(({ games }) => figures(games.flat()));
    const worstMs = columns.map((values) => (worstOf(values) * STEP_MS).toFixed(1));
    return [
      title,
      ...columns.map((values, i) => (values.length ? `${spread(values)} (${worstMs[i]})` : "–")),
    ];
  };
  const toWrite = (name: string): string[] =>
    row(name, (all) => all.filter(({ action }) => action === name).map((one) => one.stepsToWrite));
  const whole = (title: string, inPlay: boolean): string[] =>
    row(title, (all) =>
      all.filter((one) => one.isInPlay === inPlay && one.action !== "load").map((one) => one.steps),
    );
  printTable([
    ["Steps to the write", ...groups.map(({ name }) => name)],
    ...[...ACTIONS, ...CLEARS]
      .map(toWrite)
      .filter((cells) => cells.some((cell) => cell.includes("/"))),
    whole("whole callback, in play", true),
    whole("whole callback, elsewhere", false),
  ]);
}

async function printLoad(groups: Group[]): Promise<void> {
  const row = (title: string, runs: Sample[][], isHeldOnly: boolean): string[] => {
    const { busyShare, longestWaitMs } = loadOf(
      runs,
      (one) => one.isInPlay && (one.isDirectionHeld || !isHeldOnly),
    );
    return [title, `${Math.round(busyShare * 100)}%`, `${longestWaitMs.toFixed(1)} ms`];
  };
  const rows = [["Load on a Pico (estimate)", "Busy", "Longest wait of an edge"]];
  for (const { name, games, recordings } of groups) {
    if (!/ordinary|top level|^Modern$/.test(name)) continue;
    if (!name.includes("top level")) rows.push(row(`${name}: play`, games, false));
    const held: Sample[][] = [];
    for (const recording of recordings) held.push(await timeGame(withDirectionHeld(recording)));
    rows.push(row(`${name}: a direction held`, held, true));
  }
  printTable(rows);
}

async function printSpace({ recordings, games }: Group): Promise<void> {
  const session = await sessionOf(recordings[0]);
  const { variables, onPico, growth } = measureMemory(session);
  const toTitle = games[0].slice(0, games[0].findIndex(({ ledsWritten }) => ledsWritten > 0) + 1);
  const titleSteps = toTitle.reduce((sum, { steps }) => sum + steps, 0);
  const titleMs = toTitle.reduce((sum, callback) => sum + busyMs(callback), 0);
  printTable([
    ["Space and start-up", "Measured", "On a Pico (estimate)"],
    ["bytes as flashed", `${session.program.length}`, "the same"],
    ["variables in use", `${variables}`, `${onPico} of 5100`],
    ["growth over three more games", `${growth}`, "the same"],
    ["from loading to the title", `${Math.round(titleSteps)} steps`, `${Math.round(titleMs)} ms`],
  ]);
}

function printRivals(programs: [name: string, program: Uint8Array][]): void {
  const rows = programs.map(([name, program]) => {
    const { answers, longestSteps } = measureRival(program);
    const steps = ["move", "turn", "drop"].map((action) =>
      spread(answers[action].map((one) => one.steps)),
    );
    const waitMs = worstOf(answers.move.map((one) => one.waitMs));
    return [name, ...steps, `${Math.round(longestSteps)}`, `${Math.round(waitMs)} ms`];
  });
  printTable([
    ["Same presses", "move", "turn", "drop", "longest callback", "wait for a poll"],
    ...rows,
  ]);
}

const command = new Command("npm run bench --")
  .option("--peer <file>", "also measure someone else's Espruino Tetris")
  .option("--games <count>", "how many recorded games of each kind to time", "4")
  .parse();
const { peer, games } = command.opts();
if (!existsSync(process.env.ESPRUINO_BIN ?? "")) {
  command.error("error: set ESPRUINO_BIN to Espruino's Linux build: see docs/testing.md.");
}
if (!(Number(games) >= 1)) command.error(`error: --games is "${games}". Give 1 or more.`);
if (peer && !existsSync(peer)) command.error(`error: there is no file at ${peer}. Check the path.`);

console.log(
  `Median / worst, each action's best of ${RUNS} runs. (The worst in ms on a Pico: an estimate.)\n`,
);
const groups = await timeGroups(Number(games));
for (const isModern of [false, true]) {
  const part = groups.filter(({ name }) => name.startsWith("Modern") === isModern);
  if (part.length > 0) printLatency(part);
}
const demo = await timeDemo(groups[0].recordings[0]);
const thinking = demo.filter(({ ledsWritten }) => ledsWritten === 0);
printTable([
  ["The demo", "Steps"],
  ["whole callback that only thinks", spread(thinking.map(({ steps }) => steps))],
  ["whole callback, of any kind", spread(demo.map(({ steps }) => steps))],
]);
await printLoad(groups);
await printSpace(groups[0]);
try {
  printRivals([
    ["Tetruino", (await sessionOf(groups[0].recordings[0])).program],
    ["baseline", readFileSync(packagePath("test/bench/baseline.espruino.js"))],
    ...(peer ? [["peer", readFileSync(peer)] as [string, Uint8Array]] : []),
  ]);
} catch (error) {
  if (!peer) throw error;
  command.error(
    `error: ${peer} does not run on the rig; docs/performance.md says what it needs.\n${error}`,
  );
}
