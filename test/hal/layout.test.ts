import fc from "fast-check";
import { layoutOf } from "../../lib/config/fit.ts";
import { parseConfig } from "../../lib/config/schema.ts";
import { SEEDED } from "./arbitrary.ts";

const layoutFor = (matrix, game = {}) =>
  layoutOf(parseConfig({ matrix: { ...matrix, limitMilliamps: 9000 }, game }));
const xsOf = (shapes) => shapes.flat().map(([x]) => x);

/** Whether any of `these` pixels is within `reach` of any of `those`, diagonals included. */
function comeWithin(reach, these, those) {
  const steps = reach ? [-1, 0, 1] : [0];
  const taken = new Set(those.map(String));
  return these.some(([x, y]) =>
    steps.some((dx) => steps.some((dy) => taken.has(`${x + dx},${y + dy}`))),
  );
}

test("where the pit fills the matrix, the held piece is top left and the next top right", () => {
  const { holds, previews } = layoutFor({});
  expect(holds[0]).toEqual([0, 1, 2, 3].map((y) => [0, y]));
  expect(previews[0]).toEqual([0, 1, 2, 3].map((y) => [9, y]));
});

test("a wide matrix has them either side of the pit, with the border whole", () => {
  const { pit, holds, previews, border } = layoutFor({ width: 24, height: 24 });
  expect(pit).toEqual([7, 2]);
  expect(Math.max(...xsOf(holds))).toBe(5);
  expect(Math.min(...xsOf(previews))).toBe(18);
  expect(border).toHaveLength(64);
});

test.each(["ws2812b", "max7219"])(
  "with %s, they stay on the matrix and off the border",
  (driver) => {
    const side = fc.constantFrom(8, 16, 24, 32);
    const pitSide = (most) => fc.integer({ min: 5, max: most });
    const sizes = fc
      .tuple(side, side)
      .chain(([w, h]) =>
        fc.tuple(fc.constant(w), fc.constant(h), pitSide(Math.min(w, 16)), pitSide(h)),
      );
    const shapeSet = fc.constantFrom("tetrominoes", "pentominoes");
    fc.assert(
      fc.property(sizes, shapeSet, ([width, height, pitWidth, pitHeight], shapes) => {
        const game = { width: pitWidth, height: pitHeight, shapes };
        const {
          holds = [],
          previews = [],
          border,
          pit,
        } = layoutFor({ driver, width, height }, game);
        const pixels = [...holds, ...previews].flat();
        const isOn = ([x, y], [left, top], size) =>
          x >= left && y >= top && x < left + size.width && y < top + size.height;

        expect(pixels.every((pixel) => isOn(pixel, [0, 0], { width, height }))).toBe(true);
        expect(comeWithin(driver === "max7219" ? 1 : 0, pixels, border)).toBe(false);
        if (driver !== "max7219") return;
        expect(pixels.some((pixel) => isOn(pixel, pit, game))).toBe(false);
        expect(comeWithin(1, holds.flat(), previews.flat())).toBe(false);
      }),
      { ...SEEDED, numRuns: 50 },
    );
  },
);
