import type { Snapshot } from "../../lib/espruino/emulator/pico.ts";
import { describeOnPico, gapsBetween, PicoHandheld } from "./rig.ts";

/** Those of the times that are more than 2% off. */
const offBy2Percent = (times: number[], ms: number) =>
  times.filter((t) => Math.abs(t / ms - 1) > 0.02);

/** The tune's notes are multiples of this long. */
const BEAT_MS = 210;
/** A note that falls due together with a row waits for that row to be drawn. */
const NOTE_SLACK_MS = 15;

describeOnPico("timing on battery", (image) => {
  describe.each([
    ["a true clock", 32_000],
    ["a clock 10% slow", 28_800],
    ["a clock 10% fast", 35_200],
  ])("with %s", (_, lsiHz) => {
    let handheld: PicoHandheld;
    let inPlay: Snapshot;

    beforeAll(async () => {
      handheld = (await PicoHandheld.start(image, {}, { lsiHz })).tap("start");
      inPlay = handheld.pico.snapshot();
    });
    beforeEach(() => handheld.pico.restore(inPlay));

    test("a row takes 1,000 ms, within 2%, and the board sleeps in between", () => {
      const { pico } = handheld;
      const [startMs, asleepMs] = [pico.nowMs, pico.asleepMs];
      const rows = gapsBetween(handheld.timesOfChanges(12));
      expect(rows).toHaveLength(11);
      expect(offBy2Percent(rows, 1000)).toEqual([]);
      expect((pico.asleepMs - asleepMs) / (pico.nowMs - startMs)).toBeGreaterThan(0.9);
    });

    test("the first repeat comes 167 ms after the move, within 2%", () => {
      const delays = Array.from({ length: 12 }, (_, n) => {
        handheld.pico.restore(inPlay);
        // Each press falls between two rows, at another moment of the tune and of the SysTick.
        handheld.timesOfChanges(1);
        return gapsBetween(
          handheld
            .wait(50 + 53 * n)
            .press("left")
            .timesOfChanges(2),
        )[0];
      });
      // A note that is due at the same moment may go first.
      const median = delays.toSorted((a, b) => a - b)[6];
      expect(offBy2Percent([median], 167)).toEqual([]);
      expect(Math.max(...delays)).toBeLessThan(167 + NOTE_SLACK_MS);
    });

    test("the tune keeps its beat", () => {
      const { tones } = handheld.pico.startLog();
      handheld.wait(4500);
      const notes = gapsBetween(tones.map(({ ms }) => ms)).slice(0, 12);
      const isOff = (ms) => Math.abs(ms - BEAT_MS * Math.round(ms / BEAT_MS)) > NOTE_SLACK_MS;
      expect(notes).toHaveLength(12);
      expect(notes.filter(isOff)).toEqual([]);
    });
  });

  test("a press in the last microseconds before a nap waits no more than 10 ms for its end", async () => {
    const handheld = (await PicoHandheld.start(image)).tap("start");
    const { pico } = handheld;
    handheld.timesOfChanges(1);
    const rowShown = pico.snapshot();
    pico.runUntil(() => pico.isAsleep, 100);
    const napsAtMs = pico.nowMs;
    pico.restore(rowShown);
    const beforeNap = handheld.wait(napsAtMs - 0.02 - pico.nowMs).pico.snapshot();
    const waits = Array.from({ length: 50 }, (_, step) => {
      pico.restore(beforeNap);
      const pressedMs = handheld.wait(step / 2000).press("left").pico.nowMs;
      return pico.runToFrame().firstBit.ms - pressedMs;
    });
    // Some press must be missed, or the test has not found the moment.
    expect(Math.max(...waits)).toBeGreaterThan(2);
    expect(Math.max(...waits)).toBeLessThan(11.5);
  });

  test("no row is held up in the sixth second after power-on, when the clock is calibrated", async () => {
    const handheld = (await PicoHandheld.flashed(image)).powerCycle().wait(100).tap("start");
    const rows = gapsBetween(handheld.timesOfChanges(10));
    expect(rows).toHaveLength(9);
    expect(offBy2Percent(rows, 1000)).toEqual([]);
  });
});
