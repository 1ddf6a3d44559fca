import { BUTTON_NAMES } from "../../hal/button.ts";
import { parseConfig } from "../../lib/console/config/schema.ts";
import { checkButtons } from "../../lib/console/selftest/buttons.ts";
import { consoleOn } from "../../lib/console/selftest/examine.ts";
import { Repl } from "../../lib/espruino/flasher/repl.ts";
import { VirtualLink } from "../lib/console/flash/virtual-link.ts";
import { AS_FILE, sourceFor } from "../support/firmware.ts";
import { Handheld } from "../support/handheld.ts";
import { PAD_BITS, wireInput } from "../support/inputs.ts";

const SLEEPS_AFTER_MS = 150_000;
const LITTLE = { effects: false, demo: false, modern: false, modes: false, menu: false };

async function started(input, file = {}, prepare = (_board) => {}) {
  const handheld = await Handheld.flashed(
    { input, features: LITTLE, ...file },
    { printErrors: true },
  );
  wireInput(handheld, handheld.board);
  prepare(handheld.board);
  return handheld.boot().wait(100);
}

const column = (handheld) => Math.min(...handheld.cells().map(([x]) => x));
const slowTaps = (handheld, ...buttons) =>
  buttons.reduce((_, button) => handheld.hold(button, 40), handheld);

describe.each(["buttons-to-supply", "joystick", "nes", "snes"])("with input %s", (input) => {
  test("every button plays as a plain one does", async () => {
    const moves = [
      "start",
      "left",
      "left",
      "rotateRight",
      "down",
      "drop",
      "right",
      "rotateLeft",
      "drop",
    ];
    const [device, plain] = [await started(input), await started("buttons")];
    for (const handheld of [device, plain]) {
      // The seed is mixed with the moment of the press, which polling delays.
      handheld.board.run("E.hwRand = () => Math.round(getTime() * 1000) ^ 5");
      slowTaps(handheld, ...moves);
    }
    expect(device.cells().length).toBe(12);
    expect([device.picture(), device.board.printed]).toEqual([plain.picture(), ""]);
  });

  test("left wakes the console", async () => {
    const handheld = (await started(input)).wait(SLEEPS_AFTER_MS);
    expect(handheld.cells(/[^.]/)).toEqual([]);
    expect(handheld.hold("left", 250).wait(100).cells().length).toBeGreaterThan(0);
  });

  test("start, held at power-on, shows the self-test, which finds nothing to change", async () => {
    const handheld = await Handheld.flashed({ input, features: LITTLE }, { printErrors: true });
    wireInput(handheld, handheld.board);
    handheld.press("start").boot().release("start").wait(100);
    expect(handheld.picture()[1]).toMatch(/^[^.]{10}$/);
    expect(await selfTest(handheld)).toEqual({
      changes: { buttons: {}, pins: {}, joystick: {} },
      faults: [],
      working: BUTTON_NAMES.slice(0, 8),
      skipped: [],
    });
  });
});

async function selfTest(handheld) {
  const tested = consoleOn(await Repl.connect(new VirtualLink(handheld.board)), handheld.config);
  const hold = async (name) => {
    for (const other of BUTTON_NAMES) handheld.release(other);
    handheld.press(name);
    return true;
  };
  return checkButtons(handheld.config, { hold }, tested.active);
}

describe("a joystick", () => {
  const { stickX, stickY } = parseConfig({ input: "joystick" }).pins;
  const movesAfter = (handheld, levels) => {
    const start = column(handheld);
    for (const level of levels) {
      handheld.board.setAnalog(stickX, level);
      handheld.wait(30);
    }
    return column(handheld) - start;
  };

  test("does nothing in its dead zone, and does not chatter at the zone's edge", async () => {
    const handheld = slowTaps(await started("joystick"), "start");
    expect(movesAfter(handheld, [0.69, 0.31, 0.5])).toBe(0);
    expect(movesAfter(handheld, [0.71, 0.68, 0.71, 0.65, 0.5])).toBe(1);
    expect(movesAfter(handheld, [0.71, 0.6, 0.71, 0.5])).toBe(2);
  });

  test.each([
    ["rests off centre", 0.62, [0.8, 0.62, 0.41, 0.62], -1],
    ["is pushed at power-on", 1, [0.5, 0.5, 0.71, 0.5], 1],
  ])("that %s has the right centre", async (_, atPowerOn, levels, moves) => {
    const handheld = await started("joystick", {}, (board) => board.setAnalog(stickX, atPowerOn));
    handheld.board.setAnalog(stickX, levels[1]);
    expect(movesAfter(slowTaps(handheld.wait(50), "start"), levels)).toBe(moves);
  });

  test.each([
    [{ pins: {}, joystick: { invertX: true } }],
    [{ pins: {}, joystick: { invertX: true, invertY: true } }],
    [{ pins: { stickX: stickY, stickY: stickX }, joystick: { invertY: true } }],
    [{ pins: { stickX: stickY, stickY: stickX }, joystick: { invertX: true } }],
  ])("that is mounted as %j is found out by the self-test", async (real) => {
    const handheld = await started("joystick");
    wireInput(handheld, handheld.board, parseConfig({ input: "joystick", ...real }));
    expect(await selfTest(handheld)).toEqual({
      changes: { buttons: {}, ...real },
      faults: [],
      working: BUTTON_NAMES.slice(0, 8),
      skipped: [],
    });
  });
});

test("the self-test names an unplugged pad's wires, and a pad that reads wrongly", async () => {
  const handheld = await started("snes");
  handheld.edge = () => {};
  expect((await selfTest(handheld)).faults[0]).toMatch(
    /left does nothing.*padLatch to B3, padClock to B4, padData to B5/,
  );
  handheld.edge = (button, isDown) =>
    isDown && handheld.board.setPad(1 << PAD_BITS.nes[BUTTON_NAMES[button]]);
  expect((await selfTest(handheld)).faults).toContainEqual(
    expect.stringMatching(/rotateRight reads as rotateLeft. Check that input/),
  );
});

test("a build has nothing of a device that its config does not use", async () => {
  expect(await sourceFor({})).not.toMatch(/analogRead|pulldown|miso|BATTERY/);
  expect(await sourceFor(AS_FILE)).not.toMatch(/"kill"|Serial1|poke32/);
});
