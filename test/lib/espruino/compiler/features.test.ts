import { readFileSync } from "node:fs";
import { eachMapping, TraceMap } from "@jridgewell/trace-mapping";
import { parseConfig } from "../../../../lib/console/config/schema.ts";
import { describeSize } from "../../../../tools/node/command-firmware.ts";
import { packagePath } from "../../../../tools/node/paths.ts";
import { codeOffsetIn } from "../../../bench/native-address.ts";
import { errorOn } from "../../../board/journal.ts";
import { firmwareFor, withNative } from "../../../support/firmware.ts";
import { Handheld } from "../../../support/handheld.ts";
import { readIcons } from "../../../support/read-text.ts";
import { times } from "../../../support/scenarios.ts";

const MODE_LINES = readFileSync(packagePath("src/engine/modes.ts"), "utf8").split("\n");
const within = (path) => (place) => place.source.includes(path);

/** Whether a place in the TypeScript belongs to this feature alone. */
const OWNS = {
  modern: within("src/engine/rules/modern/"),
  modes: ({ source, originalLine }) =>
    source.endsWith("engine/modes.ts") &&
    /^ {4}(isRace|timeLimitMs)/.test(MODE_LINES[originalLine - 1]),
  versus: within("src/app/features/versus/"),
  menu: within("src/app/screens/menu.ts"),
  saves: within("src/app/features/saves/"),
  sound: within("src/app/features/sound/player.ts"),
  effects: within("src/app/play/glow.ts"),
  demo: within("src/app/features/demo.ts"),
  sleep: within("src/app/features/sleep.ts"),
  replays: within("src/app/features/recorder.ts"),
  figures: within("src/engine/figures.ts"),
};
const NONE = Object.fromEntries([...Object.keys(OWNS), "native"].map((name) => [name, false]));

/** The features that any of the firmware's code comes from, by its source map. */
function featuresIn({ sourceMap }) {
  const places = [];
  eachMapping(new TraceMap(sourceMap), (place) => place.source && places.push(place));
  return Object.keys(OWNS).filter((name) => places.some(OWNS[name]));
}

// These sizes keep the game from growing unnoticed. The first is its budget.
test("with every feature, it is at most 36,000 bytes as flashed, and its code is not packed", async () => {
  const firmware = await firmwareFor();
  expect(firmware.image.length).toBeLessThanOrEqual(36_000);
  expect(codeOffsetIn(firmware.image, firmware) % 2).toBe(0);
});

test("where that does not fit, the code is packed, and it is at most 31,600 bytes", async () => {
  const board = { ...parseConfig({}).board, bundleLimitBytes: 31_600 };
  const { notes, nativeCheck } = await firmwareFor(withNative(true, { board }));
  expect([notes, !!nativeCheck]).toEqual([[], true]);
});

test("as JavaScript it is at most 39,150 bytes, and has no native code", async () => {
  const firmware = await firmwareFor(withNative(false));
  expect(firmware.image.length).toBeLessThanOrEqual(39_150);
  expect(firmware.source).not.toContain("nativeCall");
  const listed = new Set([...featuresIn(firmware), "native"]);
  expect(listed).toEqual(new Set(Object.keys(parseConfig({}).features)));
});

test.each([
  [{}, true],
  [{ board: "wifi" }, true],
  [{ board: "esp32" }, false],
  [{ board: { ...parseConfig({}).board, boardIds: ["NUCLEOF401RE"] } }, false],
  [{ board: { ...parseConfig({}).board, bundleLimitBytes: 22_000 } }, false],
])("config %# has the features.native that suits its board", (file, native) => {
  expect(parseConfig(file).features.native).toBe(native);
});

test("Classic alone is at most 16,600 bytes, with no code from the rest", async () => {
  const firmware = await firmwareFor({ features: NONE });
  expect(firmware.image.length).toBeLessThanOrEqual(16_600);
  expect(featuresIn(firmware)).toEqual([]);
});

test.each(Object.keys(OWNS))(
  "%s can be left out by itself, and a game still plays",
  async (name) => {
    // Native code has no source map, and `npm run compare` tries it with features left out.
    const file = { features: { [name]: false, native: false } };
    expect(featuresIn(await firmwareFor(file))).toEqual(
      Object.keys(OWNS).filter((other) => other !== name && `${name} ${other}` !== "modes versus"),
    );

    const handheld = (await Handheld.playing(file))
      .tap("start", "start")
      .wait(1000)
      .tap(...times(25, "drop"))
      .wait(1100);
    expect(readIcons(handheld.picture())[0]).toBe(name === "saves" ? "Loss" : "Best");
    expect(errorOn(handheld.wait(125_000).board)).toBeUndefined();
  },
);

test("a game that would not fit goes without the extras that it did not ask for, and says so", async () => {
  const limitedTo = (bundleLimitBytes) => ({
    board: { ...parseConfig({}).board, bundleLimitBytes },
    features: { native: false },
  });
  const { message } = await firmwareFor(limitedTo(8000)).catch((error) => error);
  const leastBytes = Number(/is ([\d,]+) bytes/.exec(message)[1].replace(",", ""));
  const firmware = await firmwareFor(limitedTo(leastBytes));
  expect(describeSize(firmware, parseConfig({}))).toContain("built without features.figures");
  expect(featuresIn(firmware)).not.toContain("figures");
});

test("a game that is just too large is built for size, says so, and plays the same", async () => {
  const usual = await firmwareFor(withNative(false));
  const board = { ...parseConfig({}).board, bundleLimitBytes: usual.image.length - 1 };
  const file = withNative(false, { board });
  expect(describeSize(usual, parseConfig({}))).not.toMatch(/slower/);
  expect(describeSize(await firmwareFor(file), parseConfig(file))).toMatch(/smaller and slower/);

  const framesOf = async (config) =>
    (await Handheld.playing(config)).tap("left", "rotateRight", "drop").wait(3000).board.writes;
  expect(await framesOf(file)).toEqual(await framesOf(withNative(false)));
});

test("a bundle too large for the board is refused, with what to do", async () => {
  const board = { ...parseConfig({}).board, bundleLimitBytes: 8000 };
  await expect(firmwareFor({ board, features: NONE })).rejects.toThrow(/room for 8,000.*features/);
});

test.each([
  [{ game: { rules: "modern" }, features: { modern: false } }, /features\.modern is false/],
  [{ game: { mode: "dig" }, features: { modes: false } }, /features\.modes is false/],
  [{ board: "esp32", features: { native: true } }, /ESP32 cannot run ARM code: remove the key/],
])("%j is refused", (file, message) => {
  expect(() => parseConfig(file)).toThrow(message);
});
