import { execFileSync } from "node:child_process";
import {
  cpSync,
  existsSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { packagePath } from "../../tools/node/paths.ts";
import { textsOn } from "../board/journal.ts";
import { VirtualBoard } from "../board/virtual-board.ts";
import { writeConfig } from "../support/config-file.ts";

const copy = mkdtempSync(join(tmpdir(), "tetruino-"));
const run = (...args) => execFileSync("node", args, { cwd: copy, encoding: "utf8" });

const page = readFileSync(packagePath("docs/porting.md"), "utf8");
const examplesIn = (text) => [...text.matchAll(/^\+\+\+ (.+)\n([\s\S]*?)^(?=\+\+\+ |```)/gm)];

/** A change makes a new file, or replaces the one place where its old lines stand. */
function applyChange(file: string, change: string) {
  const path = join(copy, file);
  const without = (sign) =>
    change.replace(new RegExp(`^[${sign}].*\n`, "gm"), "").replace(/^./gm, "");
  if (!existsSync(path)) return writeFileSync(path, without("-"));
  const parts = readFileSync(path, "utf8").split(without("+"));
  expect([file, parts.length]).toEqual([file, 2]);
  writeFileSync(path, parts.join(without("-")));
}

beforeAll(() => {
  for (const part of "bin hal lib sim src tools package.json tsconfig.json flash.config.js".split(
    " ",
  )) {
    cpSync(packagePath(part), join(copy, part), { recursive: true });
  }
  symlinkSync(packagePath("node_modules"), join(copy, "node_modules"), "junction");
  expect(page).not.toMatch(/^```(?!diff\n\+\+\+ )\w/m);
  for (const [, file, changes] of examplesIn(page)) {
    for (const change of changes.split("@@\n")) applyChange(file, change);
  }
});
afterAll(() => rmSync(copy, { recursive: true }));

test.each([".", "hal", "sim"])("with the porting examples applied, %s type-checks", (project) => {
  expect(run("node_modules/typescript/bin/tsc", "-p", project)).toBe("");
});

test.each([
  ["A mode", 1],
  ["A setting", 2],
  ["A ruleset", 2],
  ["A display", 2],
  ["An input device", 2],
])("%s touches %i source files", (heading, count) => {
  const section = page.split("\n## ").find((text) => text.startsWith(`${heading}\n`));
  expect(new Set(examplesIn(section).map(([, file]) => file)).size).toBe(count);
});

describe.each([true, false])("a console with every example, and native: %s", (native) => {
  const config = {
    board: "homebrew",
    features: { native },
    input: "touch",
    matrix: { driver: "ws2801" },
    game: { rules: "calm", mode: "minute" },
    sound: { clicks: false, music: false },
  };
  const [LEFT, RIGHT, DROP, TURN, START] = ["B3", "B4", "A8", "B10", "A6"];
  let source: string;

  beforeAll(() => {
    writeConfig(copy, config);
    expect(run("bin/tetruino.js", "build")).toMatch(/Homebrew F401/);
    source = readFileSync(join(copy, "dist/firmware.js"), "utf8");
  });

  function switchedOn() {
    const board = new VirtualBoard();
    board.run(source);
    const touch = (...pins) => {
      for (const pin of pins) {
        for (const level of [true, false]) {
          board.setPin(pin, level);
          board.advance(150);
        }
      }
    };
    return { board, touch };
  }

  test("starts a game at a touch, and shows it on its strip", () => {
    const { board } = switchedOn();
    board.setPin(START, true);
    // The mode starts with a countdown.
    board.advance(1850);
    const { bytes } = board.spiWrites.at(-1);
    const litLeds = Array.from(
      { length: 200 },
      (_, led) => bytes[3 * led] + bytes[3 * led + 1] + bytes[3 * led + 2],
    );
    expect([bytes.length, litLeds.filter((units) => units > 10).length]).toEqual([600, 4]);
  });

  test("has the new setting in its menu, where it takes effect and is saved", () => {
    const { board, touch } = switchedOn();
    const clicks = () => board.pinLog.filter(({ call }) => call === "analogWrite").length;
    // It is the last setting, and three commands follow it.
    touch(LEFT, TURN, TURN, TURN, TURN);
    expect(clicks()).toBe(0);
    touch(RIGHT, START);
    expect(clicks()).toBe(2);
    board.powerCycle();
    board.run(source);
    const before = clicks();
    touch(LEFT, DROP);
    expect(clicks()).toBe(before + 1);
  });

  test("ends the new mode on time, and files its result under that mode", () => {
    const { board, touch } = switchedOn();
    // Calm gives no points for a drop, so this first chooses Classic in the menu.
    touch(LEFT, DROP, RIGHT, START);
    board.advance(1600);
    touch(DROP);
    board.advance(58_900);
    expect(textsOn(board)["best.a6bf43"]).toBeUndefined();
    board.advance(1000);

    const record = textsOn(board)["best.a6bf43"];
    const script = `import { reportOn } from "./lib/console/saves/report.ts";
      const records = new Map([["best.a6bf43", ${record}[1]]]);
      console.log(reportOn(records, records, "a6bf43"));`;
    const report = run("--import", "tsx", "--input-type=module", "-e", script);
    expect(report.split("\n").slice(1)).toEqual([
      "  Minute, Classic",
      expect.stringMatching(/1 +AAA +\d+$/),
      "",
    ]);
  });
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
