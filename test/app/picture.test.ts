import fc from "fast-check";
import { readText, watchText } from "../support/read-text.ts";
import { cells, times } from "../support/scenarios.ts";
import { VirtualConsole } from "../support/virtual-console.ts";

const from = VirtualConsole.from;
const WELL = "#####.####";

test("the title scrolls the name over pieces in all seven colours", () => {
  const console = new VirtualConsole().wait(1);
  expect(new Set(console.picture().slice(8).join(""))).toEqual(new Set(".IJLOSTZ"));
  expect(watchText(console, 3500)).toEqual(expect.arrayContaining(["TE", "TR", "UI", "NO"]));
});

describe("the next piece", () => {
  test("is dim, in the top right corner", () => {
    expect(from({ pieces: "TL" }).picture().slice(0, 4)).toEqual([
      "....TTT.ll",
      ".....T...l",
      ".........l",
      "..........",
    ]);
  });

  test("lies beneath the falling piece, and shows again when that has passed", () => {
    const console = from({ pieces: "IL" }).tap(...times(4, "right"));
    expect(console.picture()[0]).toBe("........lI");
    expect(console.tap("left", "left").picture()[0]).toBe(".......Ill");
  });

  test("lies beneath locked cells", () => {
    const console = from({ rows: times(19, ".........#"), pieces: "TLO" });
    expect(console.picture().slice(0, 2)).toEqual(["....TTT.ll", ".....T...W"]);
    expect(console.tap("drop").picture().slice(0, 2)).toEqual(["....LL..oo", ".....L..oW"]);
  });

  test("can be switched off", () => {
    expect(from({ game: { preview: false } }).cells(/[a-z]/)).toEqual([]);
  });

  test("stands beside a pit that is centred on a larger matrix", () => {
    const file = { matrix: { width: 14, height: 8 } };
    expect(from({ game: { width: 4, height: 4 }, pieces: "OT" }, file).picture()).toEqual([
      "..............",
      "....wwwwww....",
      "....w.OO.w.ttt",
      "....w.OO.w..t.",
      "....w....w....",
      "....w....w....",
      "....wwwwww....",
      "..............",
    ]);
  });
});

test("a flipped piece takes its mirror image's colour", () => {
  const console = from({ game: { flip: true }, pieces: "S" }).tap("hold");
  expect(console.cells(/Z/)).toEqual(cells("4,0 5,0 5,1 6,1"));
});

test("full rows are wiped from the middle outwards", () => {
  const console = from({ rows: [WELL, "#....#...."], pieces: "I" });
  console.tap("drop");
  const wipe = times(6, 0).map(() => {
    const row = console.picture()[18];
    console.wait(40);
    return row;
  });
  expect(wipe).toEqual([
    "WWWWWWWWWW",
    "WWWW..WWWW",
    "WWW....WWW",
    "WW......WW",
    "W........W",
    ".....I....",
  ]);
});

test("a new level's number shows dimly behind the pit, and then goes", () => {
  const nineRows = times(9, "rotateRight", "drop");
  const game = { width: 4, preview: false };
  const console = from(
    { game, pieces: "I".repeat(11), actions: nineRows },
    { matrix: { width: 4 } },
  );
  const dimText = () => readText(console.picture().map((row) => row.replace(/[^w]/g, ".")));
  console.tap("rotateRight", "drop").wait(300).tap("left");
  expect(dimText()).toEqual(["2"]);
  console.wait(2000);
  expect(console.cells(/w/)).toEqual([]);
});

test("pause shows the score, the level and the rows in turn", () => {
  const console = from({ rows: [WELL], pieces: "I", actions: ["drop"] }).tap("start");
  expect(watchText(console, 7500)).toEqual(expect.arrayContaining(["SC/1/16", "LE/1", "RO/1"]));
});

test("game over shows the score in digits", () => {
  const console = from({ pieces: "IIIIII" })
    .tap(...times(5, "drop"))
    .wait(1000);
  expect(readText(console.picture())).toEqual(["SC", "40"]);
});

test("a seven-digit score stands still, whole, with touching lines in different colours", () => {
  // Each flat I falls 18 rows and clears one, for 118 points.
  const actions = times(10_374, "rotateRight", "drop");
  const game = { width: 4, shapes: [{ name: "A", rows: ["#", "@", "#", "#"] }] };
  const console = from({ game, actions }).tap("start");
  const digits = String(console.status.score);
  expect(digits).toHaveLength(7);
  expect(readText(console.picture()).join("")).toBe(digits);
  const inkOfLine = (line) => /[^.]/.exec(console.picture()[5 * line])[0];
  expect([0, 1, 2, 3].map(inkOfLine)).toEqual(["W", "L", "W", "L"]);
});

test("on a matrix one line high, the score scrolls past", () => {
  const size = { width: 8, height: 8 };
  const console = from({ game: size, pieces: "III" }, { matrix: size }).tap("drop", "drop");
  expect(watchText(console.wait(1000), 4000).join(" ")).toMatch(/^SC.* 4/);
});

test("whatever is pressed, the lit cells are the engine's locked cells and falling piece", () => {
  const buttons = ["left", "right", "down", "drop", "rotateLeft", "rotateRight", "hold"];
  const presses = fc.array(fc.constantFrom(...buttons), { minLength: 60, maxLength: 60 });
  fc.assert(
    fc.property(fc.nat(), presses, (seed, taps) => {
      const rows = times(6, "####..####");
      const console = from({ game: { flip: true, startLevel: 12 }, seed, rows });
      for (const button of taps) {
        if (console.tap(button).status.screen !== "play") continue;
        const outcome = console.outcome();
        const expected = outcome.rows.map((row) => [...row]);
        for (const [x, y] of outcome.piece) if (y >= 0) expected[y][x] = "#";
        const lit = console
          .picture()
          .map((row) => row.replace(/[a-z]/g, ".").replace(/[A-Z]/g, "#"));
        expect(lit).toEqual(expected.map((row) => row.join("")));
      }
    }),
    { seed: 5, numRuns: 25 },
  );
});
