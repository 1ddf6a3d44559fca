import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { packagePath } from "../../tools/node/paths.ts";
import { VirtualBoard } from "../board/virtual-board.ts";

const copy = mkdtempSync(join(tmpdir(), "tetruino-"));
const run = (...args) => execFileSync("node", args, { cwd: copy, encoding: "utf8" });

/** A `ts` block is a whole file. A `diff` block changes the one place where its old lines stand. */
function applyExample(file: string, kind: string, block: string) {
  if (kind === "ts") return writeFileSync(join(copy, file), block);
  const without = (sign) =>
    block.replace(new RegExp(`^[${sign}].*\n`, "gm"), "").replace(/^./gm, "");
  const parts = readFileSync(join(copy, file), "utf8").split(without("+"));
  expect([file, parts.length]).toEqual([file, 2]);
  writeFileSync(join(copy, file), parts.join(without("-")));
}

beforeAll(() => {
  for (const part of "bin hal lib sim src tools package.json tsconfig.json flash.config.js".split(
    " ",
  )) {
    cpSync(packagePath(part), join(copy, part), { recursive: true });
  }
  symlinkSync(packagePath("node_modules"), join(copy, "node_modules"), "junction");
  const page = readFileSync(packagePath("docs/porting.md"), "utf8");
  const examples = [...page.matchAll(/^`(.+)`\n+```(ts|diff)\n([\s\S]*?)^```/gm)];
  expect(examples).toHaveLength(page.match(/^```\w/gm).length);
  for (const [, file, kind, block] of examples) applyExample(file, kind, block);
});
afterAll(() => rmSync(copy, { recursive: true }));

test.each([".", "hal", "sim"])("with the porting examples applied, %s type-checks", (project) => {
  expect(run("node_modules/typescript/bin/tsc", "-p", project)).toBe("");
});

test("the example board, display and ruleset build, and play", () => {
  const config = { board: "homebrew", matrix: { driver: "ws2801" }, game: { rules: "calm" } };
  writeFileSync(join(copy, "flash.config.js"), `export default ${JSON.stringify(config)}`);
  expect(run("bin/tetruino.js", "build")).toMatch(/Homebrew F401/);

  const board = new VirtualBoard();
  board.run(readFileSync(join(copy, "dist/firmware.js"), "utf8"));
  board.setPin("A6", false);
  const { bytes } = board.spiWrites.at(-1);
  const litLeds = Array.from(
    { length: 200 },
    (_, led) => bytes[3 * led] + bytes[3 * led + 1] + bytes[3 * led + 2],
  );
  expect([bytes.length, litLeds.filter((units) => units > 10).length]).toEqual([600, 4]);
});

test("the example ruleset scores a point for a row", () => {
  const scenario = {
    game: { rules: "calm" },
    rows: ["#####.####"],
    pieces: "I",
    actions: ["drop"],
  };
  writeFileSync(join(copy, "calm.json"), JSON.stringify(scenario));
  expect(JSON.parse(run("bin/tetruino.js", "scenario", "calm.json")).score).toBe(1);
});
