import { readFileSync } from "node:fs";
import { eachMapping, TraceMap } from "@jridgewell/trace-mapping";
import { parseConfig } from "../../../lib/config/schema.ts";
import { describeSize } from "../../../tools/node/firmware.ts";
import { packagePath } from "../../../tools/node/paths.ts";
import { firmwareFor } from "../../support/firmware.ts";
import { Handheld } from "../../support/handheld.ts";
import { readText } from "../../support/read-text.ts";
import { times } from "../../support/scenarios.ts";

const MODE_LINES = readFileSync(packagePath("src/engine/modes.ts"), "utf8").split("\n");
const within = (path) => (place) => place.source.includes(path);

/** Whether a place in the TypeScript belongs to this feature alone. */
const OWNS = {
  modern: within("src/engine/rules/modern/"),
  modes: ({ source, originalLine }) =>
    source.endsWith("engine/modes.ts") && /name: "(?!marathon)/.test(MODE_LINES[originalLine - 1]),
  menu: within("src/app/screens/menu.ts"),
  saves: within("src/app/features/saves/"),
  sound: within("src/app/features/sound/player.ts"),
  demo: within("src/app/features/demo/"),
  sleep: within("src/app/features/sleep.ts"),
  replays: within("src/app/features/recorder.ts"),
};
const NONE = Object.fromEntries(Object.keys(OWNS).map((name) => [name, false]));

/** The features that any of the firmware's code comes from, by its source map. */
function featuresIn({ sourceMap }) {
  const places = [];
  eachMapping(new TraceMap(sourceMap), (place) => place.source && places.push(place));
  return Object.keys(OWNS).filter((name) => places.some(OWNS[name]));
}

test("with every feature, it is at most 20,500 bytes as flashed", async () => {
  const firmware = await firmwareFor();
  expect(firmware.image.length).toBeLessThanOrEqual(20_500);
  expect(featuresIn(firmware)).toEqual(Object.keys(parseConfig({}).features));
});

test("Classic alone is at most 11,500 bytes, with no code from the rest", async () => {
  const firmware = await firmwareFor({ features: NONE });
  expect(firmware.image.length).toBeLessThanOrEqual(11_500);
  expect(featuresIn(firmware)).toEqual([]);
});

test.each(Object.keys(OWNS))(
  "%s can be left out by itself, and a game still plays",
  async (name) => {
    const file = { features: { [name]: false } };
    expect(featuresIn(await firmwareFor(file))).toEqual(
      Object.keys(OWNS).filter((other) => other !== name),
    );

    const handheld = (await Handheld.playing(file))
      .tap("start", "start", ...times(25, "drop"))
      .wait(1100);
    expect(readText(handheld.picture())[0]).toBe("SC");
    expect(handheld.wait(125_000).board.storage.read("tetruino.error")).toBeUndefined();
  },
);

test("a game that is just too large is built for size, says so, and plays the same", async () => {
  const usual = await firmwareFor();
  const file = { board: { ...parseConfig({}).board, bundleLimitBytes: usual.image.length - 1 } };
  expect(describeSize(usual, parseConfig({}))).not.toMatch(/slower/);
  expect(describeSize(await firmwareFor(file), parseConfig(file))).toMatch(/smaller and slower/);

  const framesOf = async (config) =>
    (await Handheld.playing(config)).tap("left", "rotateRight", "drop").wait(3000).board.writes;
  expect(await framesOf(file)).toEqual(await framesOf({}));
});

test("a bundle too large for the board is refused, with what to do", async () => {
  const board = { ...parseConfig({}).board, bundleLimitBytes: 8000 };
  await expect(firmwareFor({ board, features: NONE })).rejects.toThrow(/room for 8,000.*features/);
});

test.each([
  [{ game: { rules: "modern" }, features: { modern: false } }, /features\.modern is false/],
  [{ game: { mode: "dig" }, features: { modes: false } }, /features\.modes is false/],
])("%j is refused", (file, message) => {
  expect(() => parseConfig(file)).toThrow(message);
});
