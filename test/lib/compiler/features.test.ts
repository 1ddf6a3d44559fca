import { parseConfig } from "../../../lib/config/schema.ts";
import { firmwareFor, Handheld } from "../../support/handheld.ts";
import { readText } from "../../support/read-text.ts";
import { times } from "../../support/scenarios.ts";

/** Something that only this feature puts in the bundle. */
const TRACES = {
  modern: /\[400,800,1200,1600\]/,
  modes: /"TIME"/,
  menu: /START SKIPS/,
  saves: /tetruino\.save/,
  sound: /analogWrite/,
  demo: /\b2e4\b/,
  sleep: /setDeepSleep/,
  replays: /2048/,
};
const NONE = Object.fromEntries(Object.keys(TRACES).map((name) => [name, false]));
const tracesIn = ({ source }) => Object.keys(TRACES).filter((name) => TRACES[name].test(source));

test("with every feature, it is at most 22,000 bytes as flashed", async () => {
  const firmware = await firmwareFor({ pins: { ledPower: "B14" } });
  expect(firmware.image.length).toBeLessThanOrEqual(22_000);
  expect(tracesIn(firmware)).toEqual(Object.keys(parseConfig({}).features));
});

test("Classic alone is at most 10,000 bytes, with no trace of the rest", async () => {
  const firmware = await firmwareFor({ features: NONE });
  expect(firmware.image.length).toBeLessThanOrEqual(10_000);
  expect(tracesIn(firmware)).toEqual([]);
});

test.each(Object.keys(TRACES))(
  "%s can be left out by itself, and a game still plays",
  async (name) => {
    const file = { features: { [name]: false } };
    expect(tracesIn(await firmwareFor(file))).toEqual(
      Object.keys(TRACES).filter((other) => other !== name),
    );

    const handheld = (await Handheld.playing(file))
      .tap("start", "start", ...times(25, "drop"))
      .wait(1100);
    expect(readText(handheld.picture())[0]).toBe("SC");
    expect(handheld.wait(125_000).board.storage.read("tetruino.error")).toBeUndefined();
  },
);

test("a bundle too large for the board is refused, with what to do", async () => {
  const matrix = { width: 32, height: 32, limitMilliamps: 3000 };
  const game = { shapes: ["tetrominoes", "pentominoes"], flip: true };
  await expect(firmwareFor({ matrix, game })).rejects.toThrow(/room for 22,000.*features/);
});

test.each([
  [{ game: { rules: "modern" }, features: { modern: false } }, /features\.modern is false/],
  [{ game: { mode: "dig" }, features: { modes: false } }, /features\.modes is false/],
])("%j is refused", (file, message) => {
  expect(() => parseConfig(file)).toThrow(message);
});
