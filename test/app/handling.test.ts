import { cells, stack, times } from "../support/scenarios.ts";
import { VirtualConsole } from "../support/virtual-console.ts";

const from = VirtualConsole.from;
const WELL = "#####.####";
const column = (console) => console.outcome().piece[0][0];
const row = (console) => console.outcome().piece[0][1];

/** When, over the next while, the value changes. */
function changes(console, read, ms: number): number[] {
  const moments = [];
  for (let atMs = 1, last = read(console); atMs <= ms; atMs++) {
    const value = read(console.wait(1));
    if (value !== last) moments.push(atMs);
    last = value;
  }
  return moments;
}

describe("holding a direction", () => {
  test("moves at once, again after 167 ms, then each 33 ms", () => {
    const console = from({ pieces: "I" }).press("left");
    expect(column(console)).toBe(4);
    expect(changes(console, column, 400)).toEqual([167, 200, 233, 266]);
  });

  test("follows the settings", () => {
    const console = from({ pieces: "I" }, { handling: { repeatDelayMs: 100, repeatMs: 20 } });
    expect(changes(console.press("right"), column, 400)).toEqual([100, 120, 140]);
  });

  test("lets the later of two win, and the earlier resume", () => {
    const console = from({ pieces: "I" }).press("left").wait(210).press("right");
    expect(column(console)).toBe(3);
    expect(column(console.wait(200))).toBe(5);
    expect(changes(console.release("right"), column, 70)).toEqual([33, 66]);
    expect(column(console)).toBe(3);
  });

  test("goes on when the earlier is let go, and stops when both are", () => {
    const console = from({ pieces: "I" }).press("left").wait(20).press("right").wait(20);
    expect(changes(console.release("left"), column, 150)).toEqual([147]);
    expect(changes(console.release("right"), column, 400)).toEqual([]);
  });

  test("carries over to the next piece", () => {
    const console = from({ pieces: "II" }).press("left").wait(400).tap("drop").wait(70);
    expect(column(console)).toBe(2);
  });

  test("does not hold gravity up", () => {
    expect(row(from({ pieces: "I" }).press("left").wait(5040))).toBe(4);
  });
});

describe("holding down", () => {
  test("falls a row each 33 ms", () => {
    expect(changes(from({ pieces: "O" }).press("down"), row, 140)).toEqual([33, 66, 99, 132]);
  });

  test("keeps its rate beside a held direction, in the same frames", () => {
    const console = from({ game: { width: 10 }, pieces: "O" })
      .press("left")
      .wait(180)
      .press("down");
    const before = console.frameCount;
    expect(row(console.wait(350))).toBe(11);
    expect(console.frameCount - before).toBeLessThanOrEqual(11);
  });

  test("adds nothing to gravity that is faster", () => {
    const fallen = (console) => row(console.wait(100));
    const start = () =>
      from({ game: { startLevel: 30 }, pieces: "O" })
        .wait(1009)
        .tap("down");
    const [held, free] = [start().press("down"), start().press("down").release("down")];
    expect(Math.abs(fallen(held) - fallen(free))).toBeLessThanOrEqual(3);
    expect(row(held)).toBeGreaterThan(10);
  });

  test("must be pressed afresh for each piece", () => {
    const console = from({ pieces: "OO" }).press("down").wait(1200);
    expect([stack(console.outcome()).length, row(console)]).toEqual([2, 0]);
  });
});

test("fast gravity falls several rows between redraws", () => {
  const console = from({ game: { startLevel: 30 }, pieces: "O" }).wait(1010);
  expect(changes(console, row, 110)).toEqual([32, 65, 98]);
  expect(row(console)).toBe(12);
});

test("a held drop or turn does not fire again", () => {
  const console = from({ pieces: "OT" }).press("drop").press("rotateRight").wait(900);
  expect(stack(console.outcome())).toHaveLength(2);
  expect(console.outcome().piece).toEqual(cells("5,-1 4,0 5,0 5,1"));
});

test.each([
  [129, 2],
  [130, 4],
])("a drop %i ms after a piece locks by itself leaves a stack of %i", (afterMs, height) => {
  const console = from({ pieces: "OOO" })
    .wait(20_000 + afterMs)
    .tap("drop");
  expect(stack(console.outcome())).toHaveLength(height);
});

describe("while rows flash", () => {
  const clearing = (file = {}) => from({ rows: [WELL], pieces: "ITO" }, file).tap("drop");

  test("a turn is kept for the next piece, and a drop is not", () => {
    const console = clearing().tap("rotateLeft", "drop");
    expect(console.status.screen).toBe("clearing");
    expect(console.wait(300).outcome().piece).toEqual(cells("5,-1 5,0 6,0 5,1"));
  });

  test("start pauses as soon as they are gone", () => {
    expect(clearing().tap("start").wait(300).status.screen).toBe("pause");
  });

  test("gravity waits", () => {
    expect(changes(clearing().wait(200), row, 1200)).toEqual([971]);
  });

  test.each([
    ["a level-up", []],
    ["a direction that came due meanwhile", ["left"]],
  ])("%s costs the game's clock no more than the flash", (_, held) => {
    const game = { width: 4, shapes: [{ name: "A", rows: ["##@#"] }] };
    const console = from({ game, actions: times(9, "drop") })
      .wait(900)
      .press("drop");
    for (const button of held) console.press(button);
    expect(console.wait(700).tap("start").status.clockMs).toBeCloseTo(900 + 700 - 200, -0.5);
  });

  test("with flashing off, the next piece comes at once", () => {
    const console = clearing({ handling: { flashing: false } });
    expect(console.status.screen).toBe("play");
  });
});

describe("pause", () => {
  test("freezes gravity, and gives it a second more on resuming", () => {
    const console = from({ pieces: "O" }).wait(2600).tap("start").wait(60_000).press("start");
    expect(console.cells(/O/)).toEqual(cells("4,1 5,1 4,2 5,2"));
    expect(changes(console, row, 2500)).toEqual([1400, 2400]);
  });

  test("gives only that one second, however often it is used", () => {
    const console = from({ pieces: "O" })
      .wait(2600)
      .tap(...times(7, "start"))
      .press("start");
    expect(changes(console, row, 1500)).toEqual([1400]);
  });

  test("ignores the game's buttons", () => {
    const console = from({ pieces: "O" }).tap("start", "left", "drop", "start");
    expect(console.cells(/O/)).toEqual(cells("4,0 5,0 4,1 5,1"));
  });

  test("forgets a direction that was let go during it", () => {
    const console = from({ pieces: "I" }).press("left").tap("start").release("left").tap("start");
    expect(changes(console, column, 500)).toEqual([]);
  });
});

test("game over ignores buttons for a second", () => {
  const console = from({ pieces: "IIIIII" })
    .tap(...times(4, "drop"))
    .press("drop");
  expect(console.wait(960).tap("start").status.screen).toBe("game over");
  expect(console.wait(20).tap("start").status.screen).toBe("play");
});
