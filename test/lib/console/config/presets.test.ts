import { matrixOf, PRESETS, withPreset } from "../../../../lib/console/config/presets.ts";
import { parseConfig } from "../../../../lib/console/config/schema.ts";

test.each(Object.entries(PRESETS))("%s is told by the display that its config has", (_, preset) => {
  const { driver, width, height } = parseConfig(withPreset({}, preset)).matrix;
  expect(matrixOf(preset)).toEqual({ driver, width, height });
});
