import { errorOn } from "../board/journal.ts";
import { VirtualBoard } from "../board/virtual-board.ts";
import { Handheld } from "../support/handheld.ts";

const ESPRUINO_2V26 = { VERSION: "2v26", MODULES: "Flash,Storage,neopixel" };

/** The milliseconds between one change of the falling piece's place and the next. */
function gapsBetweenMoves(handheld, count: number): number[] {
  const gaps = [];
  for (let ms = 1, place = `${handheld.cells()}`; gaps.length < count; ms++) {
    const writes = handheld.board.writes.length;
    if (handheld.wait(1).board.writes.length === writes || `${handheld.cells()}` === place)
      continue;
    gaps.push(ms);
    [ms, place] = [0, `${handheld.cells()}`];
  }
  return gaps;
}

const errorOf = (gaps: number[], ms: number) => Math.max(...gaps.map((g) => Math.abs(g / ms - 1)));

describe.each([
  ["2v29", {}],
  ["2v26", { env: ESPRUINO_2V26 }],
  ["a clock 10% slow", { clockHertz: 28_800 }],
  ["a clock 10% fast", { clockHertz: 35_200 }],
])("on battery, with %s", (_, options) => {
  const start = () => Handheld.start({}, { ...options, isOnBattery: true });

  test.each([
    ["after power-on", (handheld) => handheld.wait(6050)],
    ["after waking", (handheld) => handheld.wait(200_050).tap("left").wait(100)],
  ])("%s a row takes 1,000 ms and the first repeat 167, within 2%", async (_, getReady) => {
    const handheld = getReady(await start()).press("start");
    const rows = gapsBetweenMoves(handheld, 10);
    expect(errorOf(rows, 1000)).toBeLessThan(0.02);
    expect(Math.abs(rows.reduce((sum, ms) => sum + ms) - 10_000)).toBeLessThan(10);
    expect(errorOf(gapsBetweenMoves(handheld.wait(50).press("left"), 1), 167)).toBeLessThan(0.02);
    expect(errorOn(handheld.board)).toBeUndefined();
  });
});

test.each([
  ["on battery", { isOnBattery: true }],
  ["with a clock 10% fast", { clockHertz: 35_200 }],
])("the tune keeps time %s", async (_, options) => {
  const notesWith = async (boardOptions) => {
    const { board } = (await Handheld.start({}, boardOptions)).wait(6000).tap("start").wait(4000);
    return board.pinLog.filter(({ call }) => call === "analogWrite").map(({ atMs }) => atMs);
  };
  const [notes, rightNotes] = [await notesWith(options), await notesWith({})];
  expect(notes.length).toBeGreaterThan(10);
  expect(Math.max(...notes.map((ms, i) => Math.abs(ms - rightNotes[i])))).toBeLessThan(3);
});

describe.each([true, false])("with features.native %s, a game plays as usual", (native) => {
  const DAYS_30_MS = 30 * 86_400_000;
  function expectUsualGame(handheld) {
    expect(errorOf(gapsBetweenMoves(handheld.press("start"), 3), 1000)).toBeLessThan(0.02);
    expect(errorOf(gapsBetweenMoves(handheld.wait(50).press("left"), 1), 167)).toBeLessThan(0.02);
    expect(errorOn(handheld.board)).toBeUndefined();
  }

  test("when the board's clock starts 30 days on", async () => {
    expectUsualGame(await Handheld.start({ features: { native } }, { startMs: DAYS_30_MS }));
  });

  test("after 30 days asleep", async () => {
    const handheld = await Handheld.start({ features: { native } });
    expectUsualGame(handheld.wait(DAYS_30_MS).tap("left").wait(100));
  });

  test("after 30 days on, in a build that never sleeps", async () => {
    const handheld = await Handheld.start({ features: { native, sleep: false } });
    // Each stall stands for a day in the menu, whose ticks would take too long to run.
    handheld.tap("left");
    for (let day = 0; day < 30; day++) handheld.wait(200).board.stall(DAYS_30_MS / 30);
    // Start would begin a game from the first item, so this leaves from the last.
    expectUsualGame(handheld.wait(200).tap("rotateRight", "start").wait(100));
  });
});

test.each([
  ["2v29", {}],
  ["2v26", ESPRUINO_2V26],
])("on %s, no nap lasts over 10 ms, and a deep sleep has nothing to end it", async (_, env) => {
  const handheld = (await Handheld.start({}, { env, isOnBattery: true })).tap("start", "start");
  const { board } = handheld;
  expect(board.napMs).toBeLessThanOrEqual(10);
  expect([handheld.wait(125_000).board.napMs, board.timerCount]).toEqual([200, 0]);
  expect(handheld.tap("left").board.napMs).toBeLessThanOrEqual(10);
});

test("no row is held up when the clock is calibrated, in the sixth second", async () => {
  const handheld = await Handheld.start({}, { startMs: 1e12 + 700, isOnBattery: true });
  expect(errorOf(gapsBetweenMoves(handheld.wait(300).press("start"), 9), 1000)).toBeLessThan(0.02);
});

test("calibrating a fast clock does not make a game in progress jump", async () => {
  const handheld = await Handheld.playing({}, { startMs: 1e12, clockHertz: 35_200 });
  expect(handheld.wait(7300).cells()[0][1]).toBe(7);
});

describe("the virtual board shows the faults that the game works round:", () => {
  function firesAtMs(options, program = ""): number {
    const board = new VirtualBoard(options);
    board.run(`setTimeout(() => { fired = true }, 1010); ${program}`);
    while (!board.globals.fired) board.advance(1);
    return board.nowMs;
  }

  test("a timer is late on 2v29 with no USB host", () => {
    expect(firesAtMs({ isOnBattery: true })).toBe(1200);
    expect(firesAtMs({ isOnBattery: true, env: ESPRUINO_2V26 })).toBe(1010);
    expect(firesAtMs({})).toBe(1010);
  });

  test("setting the prescaler holds timers up", () => {
    expect(firesAtMs({}, "setTimeout(() => E.setRTCPrescaler(32000), 600)")).toBe(1610);
  });

  test("a deep sleep ends at the time of its start, and the clock then leaps", () => {
    const board = new VirtualBoard({ isOnBattery: true, startMs: 2000 });
    board.run(
      'pinMode(B3, "input_pullup"); setWatch((e) => { time = e.time }, B3); setDeepSleep(1)',
    );
    board.advance(300_000);
    board.setPin("B3", false);
    expect([board.globals.time, board.run("getTime()")]).toEqual([2, 2]);
    board.advance(200);
    expect(board.run("getTime()")).toBeGreaterThan(302);
  });
});
