import { settingTables } from "../../lib/tables/settings.ts";
import { Handheld } from "../support/handheld.ts";
import { readText, watchText } from "../support/read-text.ts";
import { times } from "../support/scenarios.ts";
import { VirtualConsole } from "../support/virtual-console.ts";

const atTitle = (file = {}) => new VirtualConsole(file).wait(1);
const column = (console) => console.outcome().piece[0][0];
const light = (handheld) => handheld.board.strip.reduce((sum, byte) => sum + byte);
const FIVE_BUTTONS = { buttons: { down: null, rotateLeft: null, hold: null } };

test("start, pressed once at the title, begins a game", () => {
  expect(atTitle().tap("start").status.screen).toBe("play");
});

test("the title says how to reach the menu, any other button opens it, and start leaves it", () => {
  expect(watchText(atTitle(), 16_000)).toEqual(expect.arrayContaining(["ME", "NU"]));
  for (const button of ["left", "right", "down", "drop", "rotateRight", "rotateLeft", "hold"]) {
    const console = atTitle().tap(button);
    expect([console.status.screen, console.tap("start").status.screen]).toEqual(["menu", "title"]);
  }
});

test("with five buttons, drop walks through every item and rotate walks back", () => {
  const console = atTitle(FIVE_BUTTONS).tap("left");
  const labels = console.menuLabels();
  expect(labels).toEqual(
    "MODE,RULES,LEVEL,SCORES,BRIGHT,REPEAT,FLASH,COLOURS,SOUND,MUSIC,BUTTONS,RESET,ERASE SCORES".split(
      ",",
    ),
  );
  for (const label of [...labels, "MODE"]) {
    expect(readText(console.picture())[0]).toBe(label.slice(0, 2));
    console.tap("drop");
  }
  expect(readText(console.tap("rotateRight", "rotateRight").picture())[0]).toBe("ER");
});

test("items of features that are left out are not offered", () => {
  const { config } = atTitle({
    features: { modern: false, modes: false, saves: false },
    pins: { buzzer: null },
  });
  expect(settingTables(config).MENU_ITEMS.join()).not.toMatch(/MODE|RULES|SCORES|SOUND|MUSIC/);
});

test("mode, rules and level choose the next game", () => {
  expect(atTitle().change({ MODE: 2, RULES: 1 }).tap("start").status).toMatchObject({
    mode: 2,
    rules: 1,
  });
  expect(atTitle().change({ LEVEL: 6 }).tap("start").status.level).toBe(7);
});

test("the level wraps round, within what the rules have", () => {
  const console = atTitle().openMenuAt("LEVEL").tap("left");
  expect(readText(console.picture())[1]).toBe("30");
  expect(readText(console.tap("rotateRight", "right", "drop").picture())[1]).toBe("20");
});

test("each step of brightness gives more light, up to what the limit allows", async () => {
  const handheld = await Handheld.start();
  const levels = times(5, 0).map(() => light(handheld.change({ BRIGHT: 1 })));
  expect(levels).toEqual([...new Set(levels)].sort((a, b) => a - b));
  expect(levels[4]).toBe(light(await Handheld.start()));
});

test.each([
  [0, 167, 33],
  [1, 134, 25],
  [2, 100, 17],
  [3, 251, 66],
])(
  "repeat, changed %i times, waits %i ms and then repeats each %i",
  (presses, delayMs, periodMs) => {
    const console = atTitle().change({ REPEAT: presses }).tap("start").press("left");
    const start = column(console);
    const moves = [delayMs - 1, 1, periodMs - 1, 1].map((ms) => start - column(console.wait(ms)));
    expect(moves).toEqual([0, 1, 1, 2]);
  },
);

test("flashing can be switched off", () => {
  const game = { width: 4, shapes: [{ name: "A", rows: ["##@#"] }] };
  const afterClear = (FLASH) =>
    atTitle({ game }).change({ FLASH }).tap("start", "drop").status.screen;
  expect([afterClear(0), afterClear(1)]).toEqual(["clearing", "play"]);
});

test("the colour-blind colours are the ones that the config would give", async () => {
  const changed = (await Handheld.start()).change({ COLOURS: 1 });
  const configured = await Handheld.start({ picture: { colours: "colour-blind" } });
  expect(changed.board.strip).toEqual(configured.board.strip);
  expect(changed.board.strip).not.toEqual((await Handheld.start()).board.strip);
});

describe("button mapping", () => {
  /** Left and right change places, and the rest are skipped. */
  const mirrored = () =>
    atTitle()
      .openMenuAt("BUTTONS")
      .tap("right", "right", "left", ...times(5, "start"), "start");

  test("gives each action the button pressed for it, repeats included", () => {
    const console = mirrored().tap("start");
    const start = column(console);
    expect(column(console.press("left").wait(205).release("left").wait(200))).toBe(start + 3);
  });

  test("leaves the menu's own buttons as they were", () => {
    expect(mirrored().change({ LEVEL: 2 }).tap("start").status.level).toBe(3);
  });

  test("lets five buttons have an action that they lack", () => {
    const console = atTitle(FIVE_BUTTONS).openMenuAt("BUTTONS");
    console.tap("right", "start", "start", "drop", ...times(4, "start"), "start", "start", "drop");
    expect(console.outcome()).toMatchObject({
      score: 0,
      piece: expect.arrayContaining([[5, 2]]),
    });
  });
});

describe("reset", () => {
  const levelAfter = (...presses) =>
    atTitle()
      .change({ LEVEL: 4 })
      .openMenuAt("RESET")
      .tap(...presses, "start", "start").status.level;

  test("asks first", () => {
    expect([
      levelAfter("right"),
      levelAfter("right", "left", "right"),
      levelAfter("right", "right"),
    ]).toEqual([5, 5, 1]);
  });
});
