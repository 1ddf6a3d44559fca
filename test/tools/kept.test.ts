/** What the commands keep from run to run must never outlive what it was made from. */
import { spawnSync } from "node:child_process";
import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { packagePath } from "../../tools/node/paths.ts";

/** Nothing is kept that was made from a file under two seconds old, so the commands' clock is put on. */
const LATER = "--import=data:text/javascript,{const{now}=Date;Date.now=()=>now()+2100}";
const copy = mkdtempSync(join(tmpdir(), "tetruino-"));
const cache = join(copy, "node_modules/.cache/tetruino");
const read = (file: string) => readFileSync(join(copy, file), "utf8");

function tetruino(...args: string[]): string {
  const { status, stdout, stderr } = spawnSync(
    process.execPath,
    [LATER, "bin/tetruino.js", ...args],
    {
      cwd: copy,
      env: { ...process.env, HOME: copy },
      encoding: "utf8",
    },
  );
  if (status !== 0) throw new Error(stderr);
  return stdout;
}

function build(): string {
  rmSync(join(copy, "dist"), { recursive: true, force: true });
  return tetruino("build") + read("dist/firmware.js") + read("dist/firmware.js.map");
}

/** A result that is made again is written again, as a new file. */
function keptFiles(): string[] {
  return readdirSync(cache).map((name) => `${name} ${statSync(join(cache, name)).mtimeMs}`);
}

/** The file keeps its size and its time of modification. */
function editByStealth(file: string, from: string, to: string): void {
  const text = read(file);
  expect([text.includes(from), to.length]).toEqual([true, from.length]);
  writeFileSync(join(copy, file), text.replace(from, to));
  utimesSync(join(copy, file), 1e9, 1e9);
}

/** Few features make a quick build. */
function configure(pin: string, preamble = ""): void {
  const off = "native menu modern modes sound effects sleep demo replays saves".split(" ");
  const features = JSON.stringify(Object.fromEntries(off.map((name) => [name, false])));
  const config = `{ features: ${features}, buttons: { left: ${pin} } }`;
  writeFileSync(join(copy, "flash.config.js"), `${preamble} export default ${config};`);
}

const EDITED = [
  "tools/program.ts",
  "src/firmware.ts",
  "lib/espruino/compiler/stages/stage.ts",
  "sim/main.ts",
];
let firstBuild: string;

beforeAll(() => {
  for (const part of "bin hal lib sim src tools package.json".split(" "))
    cpSync(packagePath(part), join(copy, part), { recursive: true });
  mkdirSync(join(copy, "node_modules"));
  for (const name of readdirSync(packagePath("node_modules"))) {
    if (!name.startsWith("."))
      symlinkSync(packagePath("node_modules", name), join(copy, "node_modules", name), "junction");
  }
  writeFileSync(join(copy, "src/firmware.ts"), `${read("src/firmware.ts")}E.toString("first");`);
  for (const file of EDITED) utimesSync(join(copy, file), 1e9, 1e9);
  configure('"B3"');
  firstBuild = build();
});
afterAll(() => rmSync(copy, { recursive: true }));

test("a build with nothing changed makes nothing again, and writes the same files", () => {
  const before = keptFiles();
  expect(before.join()).toMatch(/checked-.*command-.*config-.*firmware-.*linked-/);
  expect(build()).toBe(firstBuild);
  expect(keptFiles()).toEqual(before);
});

test("a change to the config, or to a file that it imports, is built", () => {
  configure("pin", 'import pin from "./pin.js";');
  writeFileSync(join(copy, "pin.js"), 'export default "B3";');
  expect(build()).toBe(firstBuild);
  editByStealth("pin.js", "B3", "B9");
  expect(build()).toContain("B9,");
  expect(firstBuild).not.toContain("B9,");
  configure('"B3"');
});

test("a config that reads its surroundings is checked with what it finds each time", () => {
  configure('require("node:fs").readFileSync("pin.txt", "utf8")');
  writeFileSync(join(copy, "pin.txt"), "B3");
  expect(build()).toBe(firstBuild);
  writeFileSync(join(copy, "pin.txt"), "Z3");
  expect(build).toThrow(/buttons.left/);
  configure('"B3"');
});

test("the simulator's scripts are kept until one of their sources changes", () => {
  const page = () => tetruino("sim", "--build-only") && read("dist/sim/simulator.js");
  const first = page();
  const before = keptFiles().filter((name) => name.startsWith("page-"));
  expect([before.length, page() === first]).toEqual([1, true]);
  expect(keptFiles()).toContain(before[0]);
  editByStealth("sim/main.ts", "storage is full", "STORAGE IS FULL");
  expect(page()).toContain("STORAGE IS FULL");
});

test("kept files that are cut short are made again", () => {
  for (const path of readdirSync(cache).map((name) => join(cache, name)))
    writeFileSync(path, readFileSync(path).subarray(0, statSync(path).size >> 1));
  expect(build()).toBe(firstBuild);
});

test("a change to the game's source is built", () => {
  editByStealth("src/firmware.ts", '"first"', '"other"');
  expect(build()).toContain('"other"');
});

test("so is a change to the compiler", () => {
  expect(build()).not.toContain("sourcesContent");
  editByStealth(EDITED[2], "sourcesContent: undefined", "sourcesContent: [null, 0]");
  expect(build()).toContain("sourcesContent");
});

test("a change to a command is run, and also where nothing can be kept", () => {
  expect(tetruino("--help")).toContain("Usage: tetruino");
  editByStealth("tools/program.ts", 'Command("tetruino")', 'Command("onuirtet")');
  expect(tetruino("--help")).toContain("Usage: onuirtet");
  rmSync(join(copy, "node_modules/.cache"), { recursive: true });
  for (const blocked of ["node_modules/.cache", ".cache"]) writeFileSync(join(copy, blocked), "");
  expect(tetruino("--help")).toContain("Usage: onuirtet");
});
