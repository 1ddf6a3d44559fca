import fc from "fast-check";
import { MATRICES, scenesOn } from "../docs/scenes.ts";
import { readCaption, readCard, readIcons, readText } from "../support/read-text.ts";
import { cells, times } from "../support/scenarios.ts";
import { VirtualConsole } from "../support/virtual-console.ts";

const from = VirtualConsole.from;
const WELL = "#####.####";

describe("the title", () => {
  test("is a play sign over a pile of pieces, which builds itself", () => {
    const console = new VirtualConsole().wait(1);
    const pile = () => console.picture().slice(8).join("");
    expect(readIcons(console.picture())).toEqual(["Play"]);
    expect(new Set(pile())).toEqual(new Set(".IJLOSTZ"));
    const sizes = times(20, 0).map(() => console.wait(770) && pile().replaceAll(".", "").length);
    expect(new Set(sizes.slice(3)).size).toBeGreaterThan(10);
  });

  test("scrolls the name, and then says what to press", () => {
    const console = new VirtualConsole({ features: { demo: false, effects: false } }).wait(1);
    expect(readCaption(console, 19_000)).toMatch(/TETRUINO.*STARTTOPLAY.LEFTFORMENU/);
  });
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

  test("moves aside, whole, when the stack covers its corner", () => {
    const console = from({ rows: times(19, ".........#"), pieces: "TLO" });
    console.tap("left", "left", "down", "down", "down");
    expect(console.cells(/l/)).toEqual(cells("7,0 8,0 8,1 8,2"));
    expect(console.tap("drop").cells(/o/)).toEqual(cells("7,0 8,0 7,1 8,1"));
  });

  test("can be switched off", () => {
    expect(from({ game: { preview: false } }).cells(/[a-z]/)).toEqual([]);
  });

  test("stands beside a pit that is centred on a larger matrix", () => {
    const file = { matrix: { width: 14, height: 8 } };
    expect(from({ game: { width: 4, height: 4 }, pieces: "OT" }, file).picture()).toEqual([
      "............t.",
      "....wwwwww.tt.",
      "....w.OO.w..t.",
      "....w.OO.w....",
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
  console.press("drop").wait(30);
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

describe("pause", () => {
  const paused = () => from({ rows: [WELL], pieces: "I", actions: ["drop"] }).tap("start");

  test("says so at once, and stays at that page", () => {
    const console = paused();
    expect(readCard(console)).toBe("Pause");
    expect(readCaption(console, 4500)).toBe("PAUSED");
    expect(readIcons(console.wait(30_000).picture())).toEqual(["Pause"]);
  });

  test("has pages, which left and right turn", () => {
    const console = paused();
    expect(times(6, 0).map(() => readCard(console.tap("right")))).toEqual([
      "Score 116",
      "Level 1",
      "Rows 1",
      "Restart HoldStart",
      "Quit HoldDown",
      "Pause",
    ]);
    expect(readCaption(console.tap("left"), 7000)).toBe("HOLDDROPTOQUIT");
  });

  test("gives the game up only when drop has been held, with a bar that fills", () => {
    const console = paused().press("drop");
    const filled = () => console.wait(480).picture()[9].replaceAll(".", "").length;
    expect([filled(), filled(), filled()]).toEqual([3, 7, 10]);
    expect(console.release("drop").wait(50).status.screen).toBe("pause");
    expect(console.hold("drop", 1600).status.screen).toBe("game over");
  });
});

describe.each(Object.entries(MATRICES))("on %s", (_, file) => {
  const scenes = scenesOn(file);
  const scoreCard = (score: number) => {
    const console = from({ game: file.game }, file);
    console.hosted.game.score = score;
    return console.tap("start", "right");
  };

  test.each([7, 40, 372, 1250, 12_450])("a score of %i stands still and whole", (score) => {
    expect(readCard(scoreCard(score)).replace(/Score |,/g, "")).toBe(`${score}`);
  });

  test("a number breaks only between thousands, or else into single digits", () => {
    const lines = readText(scoreCard(12_450).picture()).join("/");
    expect(["12450", "12,/450", "1/2/4/5/0"]).toContain(lines);
  });

  test("a win and a loss differ, and a time stands whole", () => {
    expect(readCard(scenes["win-time"]())).toMatch(/^(Win )?1:07\.?\d\d$/);
    expect(readCard(scenes["game-over"]())).toMatch(/^Loss \d+$/);
  });

  test("each item of the menu has its own icon, over its value", () => {
    const console = new VirtualConsole(file).wait(1).tap("left");
    const cards = console
      .menuLabels()
      .map(() => [readCard(console), console.tap("down")][0].split(" "));
    expect(new Set(cards.map(([icon]) => icon)).size).toBe(cards.length);
    expect(cards.filter((card) => card.length < 2)).toEqual([]);
  });
});

test.each([5, 6, 7, 8, 12, 13, 14, 15])("%i rows high, the initials' cursor shows", (height) => {
  const size = { width: 9, height };
  const console = new VirtualConsole({ matrix: size, game: size }).wait(1).tap("start");
  while (console.status.screen !== "game over") console.wait(50).tap("drop");
  console.wait(1600);
  for (const left of [0, 3, 6]) {
    const [cursor, letters] = [console.wait(20).cells(/S/), console.cells(/L/)];
    const top = Math.min(...letters.map(([, y]) => y));
    expect(new Set(cursor.map(([x]) => x))).toEqual(new Set([left, left + 1, left + 2]));
    expect(cursor.filter(([, y]) => y < top)).toEqual([]);
    console.tap("down");
  }
});

test("a seven-digit score stands still and whole", () => {
  const console = from({});
  console.hosted.game.score = 1_224_132;
  expect(readText(console.tap("start", "right").picture())).toEqual(["1,", "224,", "132"]);
});

test("on a matrix one line high, a score that is too long scrolls past", () => {
  const size = { width: 8, height: 8 };
  const console = from({ game: size }, { matrix: size });
  console.hosted.game.score = 372;
  expect(readCaption(console.tap("start", "right"), 6000)).toBe("SCORE372");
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
