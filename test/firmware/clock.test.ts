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
    expect(handheld.board.storage.read("tetruino.error")).toBeUndefined();
  });
});

test("the tune keeps the same time on battery as with a USB host", async () => {
  const notesOn = async (isOnBattery: boolean) => {
    const { board } = (await Handheld.playing({}, { isOnBattery })).wait(4000);
    return board.pinLog.filter(({ call }) => call === "analogWrite").map(({ atMs }) => atMs);
  };
  expect((await notesOn(true)).length).toBeGreaterThan(10);
  expect(await notesOn(true)).toEqual(await notesOn(false));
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

  test("the edge that ends a deep sleep has the time of its start", () => {
    const board = new VirtualBoard({ isOnBattery: true, startMs: 2000 });
    board.run(
      'pinMode(B3, "input_pullup"); setWatch((e) => { time = e.time }, B3); setDeepSleep(1)',
    );
    board.advance(300_000);
    board.setPin("B3", false);
    expect(board.globals.time).toBe(2);
  });
});
