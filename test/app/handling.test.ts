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

  test("with a period of 0, goes to the wall at once, and takes each piece there", () => {
    const console = from({ pieces: "IT" }, { handling: { repeatMs: 0 } }).press("left");
    expect(changes(console, column, 400)).toEqual([167]);
    expect(column(console)).toBe(0);
    expect(console.press("drop").wait(1).outcome().piece).toEqual(cells("0,0 1,0 2,0 1,1"));
    expect(console.press("rotateLeft").wait(1).outcome().piece).toEqual(cells("0,-1 0,0 1,0 0,1"));
  });

  test("does not hold gravity up", () => {
    expect(row(from({ pieces: "I" }).press("left").wait(5040))).toBe(5);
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
        .wait(9)
        .tap("down");
    const [held, free] = [start().press("down"), start().press("down").release("down")];
    expect(Math.abs(fallen(held) - fallen(free))).toBeLessThanOrEqual(3);
    expect(row(held)).toBeGreaterThan(10);
  });

  test("follows its own setting, however fast", () => {
    const after = (softDropMs) =>
      row(from({ pieces: "O" }, { handling: { softDropMs } }).press("down").wait(100));
    expect([after(100), after(50), after(10)]).toEqual([2, 3, 8]);
  });

  test.each(["classic", "modern"])(
    "with a period of 0, lands at once in %s and does not lock",
    (rules) => {
      const console = from({ game: { rules }, pieces: "OO" }, { handling: { softDropMs: 0 } });
      expect(row(console.press("down"))).toBe(18);
      expect(stack(console.wait(200).release("down").wait(20).tap("down").outcome())).toEqual([]);
    },
  );

  test("with a period of 0, drops a piece that has moved off a ledge", () => {
    const console = from(
      { rows: times(5, "######...."), pieces: "O" },
      { handling: { softDropMs: 0 } },
    );
    expect(row(console.press("down").tap("right").press("right").wait(1))).toBe(18);
  });

  test("must be pressed afresh for each piece", () => {
    const console = from({ pieces: "OO" }).press("down").wait(1200);
    expect([stack(console.outcome()).length, row(console)]).toEqual([2, 0]);
  });
});

test("fast gravity falls several rows between redraws", () => {
  const console = from({ game: { startLevel: 30 }, pieces: "O" }).wait(10);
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
    .wait(19_000 + afterMs)
    .tap("drop");
  expect(stack(console.outcome())).toHaveLength(height);
});

test("a drop 50 ms after down, or a fifteenth move, has locked a piece is ignored", () => {
  const byDown = from({ pieces: "OOO" })
    .tap(...times(18, "down"))
    .press("down");
  const byMoves = from({ game: { rules: "modern" }, pieces: "OOO" }).hold("down", 620);
  byMoves.tap(...times(7, "left", "right")).press("left");
  for (const console of [byDown, byMoves]) {
    expect(stack(console.outcome())).toHaveLength(2);
    expect(stack(console.wait(50).tap("drop").outcome())).toHaveLength(2);
    expect(stack(console.wait(50).tap("drop").outcome())).toHaveLength(4);
  }
});

test.each([
  ["X80x12X2x", 2],
  ["X80x30X20x", 2],
  ["X80x31X20x", 4],
])("drop's edges %s leave a stack of %i", (moves, height) => {
  expect(stack(from({ pieces: "OOO" }).play(`${moves}100`).outcome())).toHaveLength(height);
});

test.each([5, 10, 25])(
  "a switch that bounces for exactly a debounceMs of %i moves once",
  (debounceMs) => {
    const console = from({ pieces: "I" }, { handling: { debounceMs } });
    const bounce = (last, other) => `${last}1${other}${debounceMs - 1}${last}${other}${last}`;
    expect(column(console.play(`${bounce("L", "l")}80${bounce("l", "L")}100`))).toBe(4);
  },
);

describe("a held direction enters a nook one row high", () => {
  const BAR = { shapes: [{ name: "A", rows: ["#@"] }] };
  const wall = (nookRow, width = 2) =>
    times(16, 0).map((_, y) => (y + 4 === nookRow ? "" : "#".repeat(width)).padEnd(10, "."));
  const isInNook = (console, nookRow) => {
    const { rows, piece } = console.outcome();
    return rows[nookRow][1] === "#" || piece.some(([x, y]) => x < 2 && y === nookRow);
  };

  test.each([
    [66, 33],
    [200, 10],
    [200, 0],
    [0, 33],
  ])(
    "with a repeat of %i ms and a soft drop of %i, whenever down is pressed",
    (repeatMs, softDropMs) => {
      for (let afterMs = 0; afterMs < 66; afterMs += 2) {
        const file = { handling: { repeatMs, softDropMs } };
        const console = from({ game: BAR, rows: wall(12) }, file)
          .tap("left")
          .press("left")
          .wait(20);
        console.tap("down", "down", "down", "down").wait(afterMs).press("down").wait(400);
        expect([afterMs, isInNook(console, 12)]).toEqual([afterMs, true]);
      }
    },
  );

  test("that it reaches only at the nook's own row", () => {
    const console = from(
      { game: BAR, rows: wall(12), actions: times(12, "down") },
      { handling: { repeatMs: 500 } },
    );
    console.press("left").wait(200).tap("down");
    expect(isInNook(console, 12)).toBe(true);
  });

  test.each([15, 18, 19, 20])("under Modern's gravity at level %i", (startLevel) => {
    const rows = times(16, 0).map((_, y) => (y === 8 ? "" : "###").padEnd(10, "."));
    const console = from({
      game: { rules: "modern", startLevel },
      rows,
      pieces: "OI",
      actions: ["right", "right", "right", "right"],
    });
    console.press("left").press("drop").wait(400);
    expect(console.outcome().piece.map(([, y]) => y)).toEqual(times(4, 12));
  });
});

describe("while rows flash", () => {
  const clearing = (file = {}) => from({ rows: [WELL], pieces: "ITO" }, file).tap("drop");

  test("a turn is kept for the next piece, and a drop is not", () => {
    const console = clearing().tap("rotateLeft", "drop");
    expect(console.status.screen).toBe("clearing");
    expect(console.wait(300).outcome().piece).toEqual(cells("5,-1 5,0 6,0 5,1"));
  });

  test("left for 80 ms, from 20 ms before they are gone, moves the next piece one column", () => {
    const console = clearing().wait(130).press("left");
    expect([console.wait(19).status.screen, console.wait(3).status.screen]).toEqual([
      "clearing",
      "play",
    ]);
    expect(console.wait(58).release("left").wait(400).outcome().piece).toEqual(
      cells("3,0 4,0 5,0 4,1"),
    );
  });

  test("moves, turns and holds are all kept, in order", () => {
    const scenario = { game: { rules: "modern" }, rows: ["###....###"], pieces: "ITLO" };
    const presses = ["left", "hold", "right", "rotateRight", "right"];
    const early = from(scenario)
      .press("drop")
      .tap(...presses);
    expect(early.status.screen).toBe("clearing");
    const late = from(scenario)
      .press("drop")
      .wait(250)
      .tap(...presses);
    expect(early.wait(100).outcome()).toEqual(late.outcome());
  });

  test("a direction charges from its press", () => {
    const console = clearing().wait(100).press("right").wait(55);
    expect(changes(console, column, 150)).toEqual([113, 146]);
  });

  test("in Classic, down acts afterwards only if it was pressed since the piece locked", () => {
    const heldBefore = from({ rows: [WELL], pieces: "IO" })
      .press("down")
      .tap("drop");
    const pressedSince = clearing().press("down");
    expect([heldBefore, pressedSince].map((console) => row(console.wait(260)))).toEqual([0, 4]);
  });

  test("start pauses as soon as they are gone", () => {
    expect(clearing().tap("start").wait(300).status.screen).toBe("pause");
  });

  test("that pause sends no second frame at once, though a held direction is due", () => {
    const console = clearing({ handling: { repeatDelayMs: 17 } }).press("left");
    let mostFrames = 0;
    console.call = (callback) => {
      const before = console.frameCount;
      callback();
      mostFrames = Math.max(mostFrames, console.frameCount - before);
    };
    expect([console.tap("start").wait(300).status.screen, mostFrames]).toEqual(["pause", 1]);
  });

  test("gravity waits", () => {
    expect(changes(clearing().wait(200), row, 1200)).toEqual([951]);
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
  test("freezes gravity, and then shows the pit frozen for a second", () => {
    const console = from({ pieces: "O" }).wait(1600).tap("start").wait(60_000).tap("start");
    expect(console.cells(/O/)).toEqual(cells("4,1 5,1 4,2 5,2"));
    expect(console.tap("left", "rotateLeft", "drop").status).toMatchObject({
      screen: "get ready",
      clockMs: 1600,
    });
    expect(console.outcome().piece).toEqual(cells("4,1 5,1 4,2 5,2"));
    expect(changes(console, row, 2500)).toEqual([1260, 2260]);
  });

  test("can be gone back to during that second", () => {
    const console = from({ pieces: "O" }).tap("start", "start").wait(900).tap("start").wait(2000);
    expect(console.status).toMatchObject({ screen: "pause", clockMs: 0 });
  });

  test.each([960, 1020])("each %i ms at level 30, moving in between, gains nothing", (everyMs) => {
    const start = () => from({ game: { startLevel: 30 }, pieces: "OO" }).tap("start");
    const console = start();
    for (let i = 0; i < 5; i++) {
      console
        .press("start")
        .wait(15)
        .release("start")
        .wait(everyMs - 25);
      console.press("left").wait(10).tap("start").release("left").wait(20);
    }
    const { clockMs } = console.status;
    expect(clockMs).toBe(5 * Math.max(everyMs - 1000, 0));
    expect(row(console)).toBe(
      row(from({ game: { startLevel: 30 }, pieces: "OO", actions: [clockMs] })),
    );
    if (!clockMs) expect(column(console)).toBe(4);
  });

  test.each(["classic", "modern"])(
    "in %s, left or down that is held through it acts at once",
    (rules) => {
      const through = (button) => {
        const console = from({ game: { rules }, pieces: "O" }).press(button).wait(20);
        return console.tap("start").wait(500).press("start").wait(20).release("start").wait(970);
      };
      expect(changes(through("left"), column, 50)).toEqual([11, 44]);
      expect(changes(through("down"), row, 50)).toEqual([11, 44]);
    },
  );

  test("ignores the game's buttons", () => {
    const console = from({ pieces: "O" }).tap("start", "left", "drop", "start");
    expect(console.cells(/O/)).toEqual(cells("4,0 5,0 4,1 5,1"));
  });

  test("forgets a direction that was let go during it", () => {
    const console = from({ pieces: "I" }).press("left").tap("start").release("left").tap("start");
    expect(changes(console, column, 1500)).toEqual([]);
  });
});

describe("holding start", () => {
  const playing = (game = {}) => new VirtualConsole({ game }).tap("start").wait(2000).tap("drop");

  test.each([
    ["play", []],
    ["pause", ["start"]],
  ])("from %s begins a game of the same kind within a second", (_, presses) => {
    const console = playing({ rules: "modern", startLevel: 4 })
      .tap(...presses)
      .press("start");
    expect(console.wait(500).status.screen).toBe("keep holding");
    expect(console.wait(400).status).toMatchObject({
      screen: "play",
      rules: 1,
      level: 4,
      score: 0,
    });
    expect(console.wait(3000).status.screen).toBe("play");
    expect(console.switchedOnAgain().status.screen).toBe("title");
  });

  test("while rows clear does so too, and a race begins its countdown", () => {
    const console = from({ game: { mode: "sprint" }, rows: [WELL], pieces: "I" }).press("drop");
    expect(console.press("start").wait(999).status).toMatchObject({
      screen: "get ready",
      mode: 1,
      lines: 0,
    });
  });

  test.each([
    [[], "pause"],
    [["start"], "get ready"],
  ])("does only what a press does if it is let go early", (presses, screen) => {
    const console = playing().tap(...presses);
    const { score } = console.status;
    expect(console.hold("start", 750).status).toMatchObject({ screen, score });
  });

  test("is not made of quick presses", () => {
    const console = playing();
    const { score } = console.status;
    for (let i = 0; i < 12; i++) console.hold("start", 250);
    expect(console.status.score).toBe(score);
  });
});

describe("game over", () => {
  const lost = () =>
    from({ pieces: "IIIIII" }, { features: { saves: false } })
      .tap(...times(4, "drop"))
      .hold("drop", 15);

  test("ignores buttons for a second", () => {
    expect(lost().wait(940).tap("start").status.screen).toBe("game over");
    expect(lost().wait(960).tap("start").status.screen).toBe("play");
  });

  test("and the others until they have been left alone for half a second", () => {
    const console = lost();
    for (let i = 0; i < 20; i++)
      expect(console.tap("drop").wait(400).status.screen).toBe("game over");
    expect(console.wait(100).tap("drop").status.screen).toBe("title");
  });

  test.each(["start", "drop"])(
    "plays again at start, however fast %s was being tapped",
    (button) => {
      const console = lost();
      for (let i = 0; i < 5; i++) console.tap(button).wait(button === "drop" ? 150 : 170);
      expect(console.status.screen).toBe("game over");
      expect(console.tap("start").status.screen).toBe("play");
    },
  );

  test("leads by start to the initials of a best result, and not past them", () => {
    const console = from({ pieces: "IIIIII" }).tap(...times(5, "drop"));
    expect(console.wait(800).tap("left").wait(200).tap("start").status.screen).toBe("initials");
  });
});

describe("a thumb that rolls from a direction onto up", () => {
  const rolled = (file, way = "left") =>
    from({ pieces: "TT" }, file).press(way).wait(50).press("drop").wait(30).release(way).wait(200);

  test.each([
    ["nes", "left"],
    ["snes", "right"],
  ])("drops nothing on a %s pad, from %s, until up is pressed afresh", (input, way) => {
    const console = rolled({ input }, way);
    expect(console.status.score).toBe(0);
    expect(console.release("drop").wait(50).tap("drop").status.score).toBeGreaterThan(0);
  });

  test.each(["buttons", "joystick"])(
    "is no concern of %s, with a drop button of its own",
    (input) => {
      expect(rolled({ input }).status.score).toBeGreaterThan(0);
    },
  );
});
