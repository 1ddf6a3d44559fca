import { readFileSync } from "node:fs";
import fc from "fast-check";
import { packagePath } from "../../tools/node/paths.ts";
import { readText } from "../support/read-text.ts";
import { stack, times } from "../support/scenarios.ts";
import { VirtualConsole } from "../support/virtual-console.ts";

const GAME_BUTTONS = ["left", "right", "down", "drop", "rotateLeft", "rotateRight", "hold"];
const atTitle = (file = {}) => new VirtualConsole(file).wait(1);
const quit = (console) => console.tap("start").press("drop").wait(1700).release("drop").wait(1100);

/** The value of the one record whose name has this in it. */
function record(console, name: string) {
  const texts = [...console.files].filter(([file]) => file.includes(name)).map(([, text]) => text);
  expect(texts).toHaveLength(1);
  return JSON.parse(texts[0].replace(/^\d+/, ""))[1];
}

/** From the title or a result: drops a piece from this many rows down, and gives up. */
function scoreLow(console, rowsDown: number) {
  return quit(console.tap("start", ...times(rowsDown, "down"), "drop"));
}

describe("best results", () => {
  const onlySquares = { game: { shapes: [{ name: "O", rows: ["##", "#@"] }] } };

  test("are the five highest, and the earlier of two equal ones leads", () => {
    const console = atTitle(onlySquares);
    scoreLow(console, 5).tap("left", "right", "start", "start");
    for (const rowsDown of [9, 1, 12, 7, 15]) scoreLow(console, rowsDown);
    scoreLow(console, 5).tap("left", "right", "start");
    expect(record(console, "best")[1][0]).toEqual([
      [17, "BAA"],
      [13, "BAA"],
      [13, "CAA"],
      [11, "BAA"],
      [9, "BAA"],
    ]);
  });

  test("are signed with left and right for a letter, and drop for the next", () => {
    const console = scoreLow(atTitle(onlySquares), 0).tap(
      "drop",
      "left",
      "drop",
      "right",
      "right",
      "drop",
    );
    expect(readText(console.picture()).join("").replace(/[<>]/g, "")).toBe("ZCA");
    expect(console.tap("drop").status.screen).toBe("best results");
    expect(record(console, "best")[1][0]).toEqual([[18, "ZCA"]]);
  });

  test("can be read in the menu after power-off, and erased there", () => {
    const console = scoreLow(atTitle(onlySquares), 0).switchedOnAgain(onlySquares);
    expect(readText(console.openMenuAt("SCORES").tap("right").picture())).toEqual([
      "1.",
      "AA",
      "18",
    ]);
    console.tap("start", "start").change({ "ERASE SCORES": 2 });
    expect(readText(console.openMenuAt("SCORES").tap("right").picture())).toEqual(["NO", "YE"]);
  });

  test("are kept apart for each mode and ruleset, and in a race less is better", () => {
    const game = { width: 4, shapes: [{ name: "A", rows: ["##@#"] }] };
    const console = atTitle({ game }).change({ MODE: 1 });
    for (const gapMs of [400, 300]) {
      console.tap("start");
      while (console.status.screen !== "game over") console.tap("drop").wait(gapMs);
      console.wait(1100);
    }
    console.tap("left", "start", "start").change({ MODE: 1, RULES: 1 });
    const tables = record(scoreLow(console, 0), "best")[1];
    expect(tables.map((results) => results.length)).toEqual([0, 2, 0, 0, 0, 0, 1, 0]);
    expect(tables[1][0][0]).toBeLessThan(tables[1][1][0]);
  });

  test("of other game options are kept, but not ranked", () => {
    const narrow = { game: { ...onlySquares.game, width: 8 } };
    const other = scoreLow(scoreLow(atTitle(onlySquares), 0).switchedOnAgain(narrow), 10);
    const best = (file) =>
      readText(other.switchedOnAgain(file).openMenuAt("SCORES").tap("right").picture())[2];
    expect([best(narrow), best(onlySquares)]).toEqual(["8", "18"]);
  });
});

describe("settings", () => {
  const changed = () => atTitle().change({ LEVEL: 4, RULES: 1 });

  test("survive power-off", () => {
    expect(changed().switchedOnAgain().tap("start").status).toMatchObject({ level: 5, rules: 1 });
  });

  test("give way to a value that the config has since changed, and only to that", () => {
    const { status } = changed()
      .switchedOnAgain({ game: { startLevel: 9 } })
      .tap("start");
    expect(status).toMatchObject({ level: 9, rules: 1 });
  });

  test("do not ask for a feature that has since been left out", () => {
    const { status } = changed()
      .switchedOnAgain({ features: { modern: false } })
      .tap("start");
    expect(status).toMatchObject({ level: 5, rules: 0 });
  });
});

describe("a paused game", () => {
  test("plays on after power-off exactly as it would have", () => {
    const presses = fc.array(fc.tuple(fc.constantFrom(...GAME_BUTTONS), fc.nat(150)), {
      minLength: 25,
      maxLength: 25,
    });
    const game = fc.record({
      rules: fc.constantFrom("classic", "modern"),
      mode: fc.constantFrom("marathon", "sprint", "ultra", "dig"),
      width: fc.constantFrom(4, 10),
      startLevel: fc.constantFrom(1, 5, 19),
    });
    const press = (console, taps) =>
      taps.map(([button, ms]) => console.tap(button).wait(ms).picture().join(""));
    fc.assert(
      fc.property(game, fc.nat(), presses, presses, (game, seed, before, after) => {
        const unbroken = new VirtualConsole({ game }, seed).tap("start");
        press(unbroken, before);
        fc.pre(unbroken.wait(300).status.screen === "play");
        unbroken.tap("start").wait(200);
        const revived = new VirtualConsole({ game }, 0, new Map(unbroken.files)).wait(200);
        expect(revived.status).toEqual(unbroken.status);
        expect(press(revived.tap("start"), after)).toEqual(press(unbroken.tap("start"), after));
        expect(revived.status).toEqual(unbroken.status);
      }),
      { seed: 6, numRuns: 40 },
    );
  });

  test("is gone once it has ended", () => {
    const console = quit(atTitle().tap("start", "drop", "start", "start"));
    expect(console.switchedOnAgain().status.screen).toBe("title");
  });

  test.each([
    ["other game options", { game: { rules: "modern", width: 8 } }],
    ["rules that are left out", { features: { modern: false } }],
  ])("of %s is kept, but not resumed", (_, file) => {
    const paused = atTitle({ game: { rules: "modern" } }).tap("start", "drop", "start");
    expect(paused.switchedOnAgain(file).status.screen).toBe("title");
    expect(paused.switchedOnAgain().status).toMatchObject({ screen: "pause", rules: 1 });
  });
});

test("version 1 of each record opens whole", () => {
  const files = JSON.parse(readFileSync(packagePath("test/fixtures/records-v1.json"), "utf8"));
  const console = new VirtualConsole({}, 1, new Map(Object.entries(files))).wait(1);
  expect(console.status).toMatchObject({
    screen: "pause",
    rules: 1,
    level: 3,
    score: 72,
    heldPiece: 9,
  });
  const outcome = console.tap("start", "drop", "drop").outcome();
  expect(stack(outcome)).toEqual([
    "....#.....",
    "...###....",
    "....#.....",
    "#...####..",
    "###..#.##.",
  ]);
  quit(console).tap("left", "start", "start");
  expect(record(console, "best")[1][4]).toEqual([
    [190, "BZA"],
    [136, "BZA"],
  ]);
  expect(console.tap("start").status).toMatchObject({ rules: 1, level: 3 });
});

test("any one damaged character costs that record and nothing else", () => {
  const { files } = atTitle().change({ LEVEL: 4 }).tap("start", "drop", "start");
  const [name, text] = [...files].find(([file]) => file.includes("game"));
  for (let at = 0; at < text.length; at += 7) {
    const damaged = text.slice(0, at) + (text[at] === "1" ? "2" : "1") + text.slice(at + 1);
    const console = new VirtualConsole({}, 1, new Map([...files, [name, damaged]])).wait(1);
    expect([console.status.screen, console.tap("start").status.level]).toEqual(["title", 5]);
  }
});
