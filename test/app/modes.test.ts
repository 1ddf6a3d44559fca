import { readText, watchText } from "../support/read-text.ts";
import { play, stack, times } from "../support/scenarios.ts";
import { VirtualConsole } from "../support/virtual-console.ts";

const from = VirtualConsole.from;
/** Each piece clears a row by being dropped. */
const FLAT_I = { width: 4, shapes: [{ name: "A", rows: ["##@#"] }] };
const dimText = (console) => readText(console.picture().map((row) => row.replace(/[^w]/g, ".")));

test("Marathon starts at the chosen level, and the other modes at 1", () => {
  const levelOf = (mode) =>
    new VirtualConsole({ game: { mode, startLevel: 8 } }).tap("start").status.level;
  expect(["marathon", "sprint", "ultra", "dig"].map(levelOf)).toEqual([8, 1, 1, 1]);
});

describe("Sprint", () => {
  const game = { ...FLAT_I, mode: "sprint" };

  test("ends with the fortieth row", () => {
    expect(play({ game, actions: times(39, "drop") }).over).toBe(false);
    expect(play({ game, actions: times(45, "drop") })).toMatchObject({ over: true, lines: 40 });
  });

  test("shows the rows left in pause", () => {
    expect(
      readText(
        from({ game, actions: times(13, "drop") })
          .tap("start")
          .picture(),
      ),
    ).toEqual(["LE", "27"]);
  });

  test("shows its time, which leaves out pauses", () => {
    const console = from({ game, actions: times(39, 200, "drop") }).wait(400);
    console.tap("start").wait(5000).tap("start", "drop").wait(1300);
    expect(console.status).toMatchObject({ screen: "game over", clockMs: 39 * 200 + 400 + 30 });
    expect(watchText(console, 3000).join(" ")).toMatch(/^TI\/0:.*23/);
  });
});

describe("Ultra", () => {
  const game = { ...FLAT_I, mode: "ultra", preview: false };

  test("ends at two minutes", () => {
    expect([
      play({ game, actions: [119_999] }).over,
      play({ game, actions: [120_000] }).over,
    ]).toEqual([false, true]);
  });

  test("ends on time between two rows of gravity", () => {
    const console = from({ game, actions: [119_300] });
    expect([console.wait(699).status.screen, console.wait(2).status.screen]).toEqual([
      "play",
      "game over",
    ]);
  });

  test("counts the last ten seconds down behind the pit, with a beep for each", () => {
    // Single cells, kept at the wall, never cover the number.
    const dots = { ...game, width: 10, shapes: [{ name: "A", rows: ["@"] }] };
    const actions = times(6, ...times(5, "left"), 18_000, "drop");
    const console = from({ game: dots, actions }, { sound: { music: false } });
    console.press("left").wait(1900);
    expect(dimText(console)).toEqual([]);
    console.wait(600);
    const shown = times(10, 0).map((_, second) => dimText(console.wait(second && 1000))[0]);
    expect(shown).toEqual(["10", "9", "8", "7", "6", "5", "4", "3", "2", "1"]);
    expect(console.tones.filter(([, hertz]) => hertz === 1760)).toHaveLength(10);
  });

  test("shows the time left in pause", () => {
    const console = from({ game, actions: [47_000] }).tap("start");
    expect(watchText(console, 2000).join(" ")).toMatch(/^LE\/1:.*13/);
  });
});

describe("Dig", () => {
  test("starts with eight random rows, or with the config's", () => {
    expect(stack(play({ game: { mode: "dig" } }))).toHaveLength(8);
    expect(stack(play({ game: { mode: "dig", startRows: 3 } }))).toHaveLength(3);
  });

  test("ends when the starting rows are gone, and other rows do not count", () => {
    const scenario = { game: { mode: "dig", width: 4 }, rows: times(2, "##.#"), pieces: "III" };
    const rowOnTop = ["rotateRight", "drop"];
    expect(play({ ...scenario, actions: [...rowOnTop, ...rowOnTop] })).toMatchObject({
      lines: 2,
      over: false,
    });
    expect(play({ ...scenario, actions: [...rowOnTop, "drop"] })).toMatchObject({
      lines: 3,
      over: true,
    });
  });

  test("when lost, shows the rows left and ranks nothing", () => {
    const console = new VirtualConsole({ game: { mode: "dig" } })
      .tap("start", ...times(12, "drop"))
      .wait(1100);
    expect([readText(console.picture()), console.files.size]).toEqual([["LE", "8"], 0]);
  });
});
