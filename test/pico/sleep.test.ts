import type { Snapshot } from "../../lib/espruino/emulator/pico.ts";
import { describeOnPico, gapsBetween, PicoHandheld } from "./rig.ts";

/** With pieces this small, a game that is left alone is still going when the console sleeps. */
const PLAIN = { game: { shapes: [{ name: "A", rows: ["@"] }] } };
const BATTERY = { ...PLAIN, pins: { ledPower: "B14" } };
const FIVE_MINUTES_MS = 300_000;

describeOnPico("sleep", (image) => {
  describe.each([
    ["a clock that is right on waking", PLAIN, 0],
    // The RTC's registers are copied every two of its ticks.
    ["a clock that is stale on waking", PLAIN, 0.06],
    ["a stale clock and a power switch for the LEDs", BATTERY, 0.06],
  ])("with %s", (_, file, staleRtcMs) => {
    let handheld: PicoHandheld;
    let asleep: Snapshot;

    beforeAll(async () => {
      handheld = (await PicoHandheld.flashed(image, file, { staleRtcMs })).powerCycle();
      handheld
        .wait(200)
        .tap("start", "left")
        .wait(122_000 + FIVE_MINUTES_MS);
      asleep = handheld.pico.snapshot();
    });
    beforeEach(() => handheld.pico.restore(asleep));

    test("a game left alone is saved, and the board sleeps deeply, dark and silent", () => {
      const { pico } = handheld;
      expect([handheld.isDark, pico.toneHz, pico.isPinHigh("B14")]).toEqual([true, 0, false]);
      expect(pico.deeplyAsleepMs).toBeGreaterThan(FIVE_MINUTES_MS);
      expect(handheld.pausedGame()).toBeDefined();
    });

    test("a press wakes it, it stays awake, and the game goes on in time", () => {
      const { pico } = handheld;
      const { deeplyAsleepMs } = handheld.tap("left").pico;
      expect(handheld.wait(2000).isDark).toBe(false);
      expect(pico.isPinHigh("B14")).toBe(file === BATTERY);
      const rows = gapsBetween(handheld.tap("start").timesOfChanges(4));
      expect(rows.map((ms) => Math.abs(ms - 1000) < 20)).toEqual([true, true, true]);
      expect([pico.deeplyAsleepMs, handheld.error()]).toEqual([deeplyAsleepMs, undefined]);
    });

    test("it sleeps again two minutes after the last press", () => {
      handheld.tap("left", "start");
      expect(handheld.wait(118_000).isDark).toBe(false);
      expect([handheld.wait(4000).isDark, handheld.pico.isDeeplyAsleep]).toEqual([true, true]);
    });

    test("the hardware timer has no task in sleep, and no more than its one on waking", async () => {
      const hasTasks = await handheld.evaluate('process.env.MODULES.includes("timer")');
      const taskCount = hasTasks ? 'require("timer").list().length' : "0";
      expect(await handheld.evaluate(taskCount)).toBe(0);
      handheld.tap("left").wait(500);
      expect(await handheld.evaluate(taskCount)).toBe(hasTasks ? 1 : 0);
    });

    test("a computer can reach it", async () => {
      expect(await handheld.evaluate("typeof tetruino")).toBe("object");
    });
  });
});
