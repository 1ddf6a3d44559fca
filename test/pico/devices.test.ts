import { PRESETS, withPreset } from "../../lib/console/config/presets.ts";
import { wireInput } from "../support/inputs.ts";
import { describeOnPico, PicoHandheld, SETTLING_MS, STILL } from "./rig.ts";

/** A pad's shift register, worked by the Pico's own pins. It takes in its buttons while latch is high. */
function plugInPad(pico, { padLatch, padClock, padData }) {
  let [pressed, register, wasClockHigh] = [0, 0, true];
  const update = () => {
    const isClockHigh = pico.isPinHigh(padClock);
    if (pico.isPinHigh(padLatch)) register = pressed;
    else if (isClockHigh && !wasClockHigh) register >>= 1;
    wasClockHigh = isClockHigh;
    pico.drivePin(padData, !(register & 1));
  };
  pico.onPinChange = update;
  return (bits) => {
    pressed = bits;
    update();
  };
}

describeOnPico("on battery", (image) => {
  const column = (handheld) => Math.min(...handheld.cells().map(([x]) => x));

  test.each(["buttons-to-supply", "joystick", "nes", "snes"])(
    "input %s plays, sleeps deeply and wakes",
    async (input) => {
      const handheld = await PicoHandheld.flashed(image, { input, game: STILL });
      const { pico, config } = handheld;
      const setPad = /nes/.test(input) ? plugInPad(pico, config.pins) : undefined;
      wireInput(handheld, {
        setPad,
        setPin: (pin, level) => pico.drivePin(pin, level),
        setAnalog: (pin, level) => pico.setAnalog(pin, level),
      });
      handheld.powerCycle().wait(SETTLING_MS).tap("start");
      const start = column(handheld);
      expect(column(handheld.tap("left", "left", "right"))).toBe(start - 1);

      const times = Array.from({ length: 12 }, (_, i) => {
        const [button, before] = [i % 2 ? "left" : "right", column(handheld.wait(31 + i))];
        const atMs = handheld.press(button).pico.nowMs;
        pico.runUntil(() => column(handheld) !== before, 100);
        const ms = pico.nowMs - atMs;
        handheld.wait(20).release(button).wait(40);
        return ms;
      }).sort((a, b) => a - b);
      expect(times[6]).toBeLessThan(25);
      expect(handheld.tap("drop").wait(200).cells()).toHaveLength(8);

      handheld.wait(125_000);
      const sleptMs = pico.deeplyAsleepMs;
      expect(handheld.wait(5000).isDark).toBe(true);
      expect((pico.deeplyAsleepMs - sleptMs) / 5000).toBeGreaterThan(0.8);
      expect(handheld.hold("left", 300).wait(200).isDark).toBe(false);
      expect(handheld.resume().tap("drop").wait(200).cells()).toHaveLength(12);
      expect(handheld.error()).toBeUndefined();
    },
  );

  test("a pad's clock rests 1 µs at each level, even if a processor of 240 MHz runs the same code", async () => {
    const handheld = await PicoHandheld.flashed(image, { input: "snes", game: STILL });
    const { pico, config } = handheld;
    handheld.powerCycle().wait(SETTLING_MS);
    const edgesMs = [];
    pico.onPinChange = () => {
      if (+pico.isPinHigh(config.pins.padClock) === edgesMs.length % 2) edgesMs.push(pico.nowMs);
    };
    handheld.wait(200);
    const shortestUs = 1000 * Math.min(...edgesMs.slice(1).map((ms, i) => ms - edgesMs[i]));
    expect(edgesMs.length).toBeGreaterThan(10 * 24);
    expect((shortestUs * 84) / 240).toBeGreaterThan(1);
  });

  test("an empty cell pauses and saves the game, behind a skipped LED", async () => {
    const file = { pins: { battery: "A4" }, matrix: { skip: 1 } };
    const handheld = await PicoHandheld.flashed(image, file);
    const { pico } = handheld;
    const { entryAt } = handheld;
    handheld.entryAt = (led) => entryAt.call(handheld, led + 1);
    pico.setAnalog("A4", 3.9 / 6.6);
    expect(handheld.powerCycle().wait(2000).tap("start", "drop").wait(5000).cells()).toHaveLength(
      8,
    );
    pico.setAnalog("A4", 3.3 / 6.6);
    expect(handheld.wait(7600).picture().join()).toContain("Z...Z");
    expect([[...pico.leds.slice(0, 3)], handheld.error()]).toEqual([[0, 0, 0], undefined]);
    pico.setAnalog("A4", 3.9 / 6.6);
    expect(handheld.powerCycle().wait(500).resume().cells()).toHaveLength(8);
  });

  test("the circuit board's preset plays, cuts the LEDs' power in sleep, and wakes on start", async () => {
    const handheld = await PicoHandheld.flashed(image, withPreset({ game: STILL }, PRESETS.pcb));
    const { pico } = handheld;
    pico.setAnalog("A6", 3.9 / 6.6);
    expect(
      handheld.powerCycle().wait(SETTLING_MS).tap("start", "drop").wait(200).cells(),
    ).toHaveLength(8);
    expect(pico.isPinHigh("B14")).toBe(true);

    handheld.wait(125_000);
    const sleptMs = pico.deeplyAsleepMs;
    expect(handheld.wait(5000).pico.isPinHigh("B14")).toBe(false);
    expect((pico.deeplyAsleepMs - sleptMs) / 5000).toBeGreaterThan(0.99);
    expect(handheld.hold("start", 300).wait(200).pico.isPinHigh("B14")).toBe(true);
    expect(handheld.resume().tap("drop").wait(200).cells()).toHaveLength(12);
    expect(handheld.error()).toBeUndefined();
  });
});
