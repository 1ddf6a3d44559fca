import fc from "fast-check";
import { UserError } from "../../../lib/common/user-error.ts";
import { compileStone } from "../../../lib/compiler/firmware.ts";
import { DRIVER_NAMES } from "../../../lib/config/matrix.ts";
import { parseConfig } from "../../../lib/config/schema.ts";
import { stoneConfig } from "../../../lib/config/stone.ts";
import { tablesFor } from "../../../lib/tables/index.ts";
import { bundler } from "../../../tools/node/firmware.ts";
import { LARGEST_STONE_BYTES } from "./rig.ts";

const drawing = (rows, name = "Q") => [{ name, rows }];
const GAMES = [
  { width: 4, height: 4, shapes: drawing(["@"]), startRows: 2 },
  { width: 4, height: 4, shapes: drawing(["@#"]), spawnRow: 1, preview: false },
  { width: 5, height: 6, shapes: "pentominoes", flip: true },
  { width: 16, height: 32, rules: "modern", mode: "dig", startLevel: 20 },
  {},
];

// Of the config, only the matrix and the wiring reach the stone, and its tables grow with the LEDs.
test.each(DRIVER_NAMES)("the stone fits for the largest config with %s", async (driver) => {
  const config = parseConfig({
    matrix: { driver, width: 32, height: 32, limitMilliamps: 60_000, brightness: 5 },
    pins: { ledPower: "A0" },
    game: { width: 16, height: 32, shapes: ["tetrominoes", "pentominoes"], flip: true },
  });
  const { image, source } = await compileStone(bundler, config);
  expect(image.length).toBeLessThanOrEqual(LARGEST_STONE_BYTES);
  expect(source).not.toContain("tetruino.save");
});

test("every valid config has a stone, with no feature on and every colour lit", () => {
  let valid = 0;
  const side = fc.constantFrom(4, 5, 6, 8, 10, 16, 20, 32);
  const files = fc.record({
    game: fc.constantFrom(...GAMES),
    matrix: fc.record({ driver: fc.constantFrom(...DRIVER_NAMES), width: side, height: side }),
  });
  const check = ({ game, matrix }) => {
    const file = (limitMilliamps) => ({ game, matrix: { ...matrix, limitMilliamps } });
    const least = /Use (\d+) or more, which needs/.exec(refusalOf(file(1)))?.[1];
    if (!least) return;
    const stone = stoneConfig(parseConfig(file(Number(least))));
    expect(Object.values(stone.features)).not.toContain(true);
    const [, ...colours] = tablesFor(stone).FIRST_PALETTE;
    expect(colours.slice(colours.length / 2)).not.toContain(0);
    valid++;
  };
  fc.assert(fc.property(files, check), { seed: 1, numRuns: 80 });
  expect(valid).toBeGreaterThan(15);
});

function refusalOf(file): string {
  try {
    parseConfig(file);
  } catch (error) {
    if (error instanceof UserError) return error.message;
    throw error;
  }
  return "";
}
