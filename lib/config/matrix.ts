/** The `matrix` section. */
import { z } from "zod";
import { COLOUR_ORDERS, DRIVERS, type Driver } from "../../hal/colour.ts";
import { CORNERS, DIRECTIONS, type Panels, ROTATIONS } from "../../hal/led-map.ts";
import { BRIGHTNESS_LEVELS } from "../tables/palette.ts";
import { choice } from "./words.ts";

const corner = choice(CORNERS).default("top-left");
const direction = choice(DIRECTIONS, { row: "rows", column: "columns" }).default("rows");
const rotation = z.literal(ROTATIONS);
const side = z.int().min(4).max(32);

const panelsSchema = z.strictObject({
  width: side.optional(),
  height: side.optional(),
  first: corner,
  direction,
  serpentine: z.boolean().default(false),
  rotations: z.array(rotation).default([]),
});

const matrixKeys = z.strictObject({
  driver: choice(DRIVERS, { ws2812: "ws2812b", sk9822: "apa102" }).default("ws2812b"),
  width: side.optional(),
  // Text is five pixels high.
  height: z.int().min(5).max(32).optional(),
  firstLed: corner,
  direction,
  serpentine: z.boolean().optional(),
  rotation: rotation.default(0),
  panels: panelsSchema.nullish(),
  // An RGBW strip's white byte always comes last, and is often written into the order.
  colourOrder: choice(COLOUR_ORDERS, { grbw: "GRB", rgbw: "RGB" }).optional(),
  gamma: z.number().min(1).max(3).default(2.2),
  brightness: z.int().min(1).max(BRIGHTNESS_LEVELS).default(BRIGHTNESS_LEVELS),
  limitMilliamps: z.number().positive().default(450),
});

const STRIP = { width: 10, height: 20, serpentine: true, colourOrder: "GRB" } as const;

const DRIVER_DEFAULTS = {
  ws2812b: STRIP,
  sk6812rgbw: STRIP,
  apa102: { ...STRIP, colourOrder: "BGR" },
  max7219: { ...STRIP, width: 16, height: 24, serpentine: false },
} as const satisfies Record<Driver, object>;

export const MAX7219_SIDE = 8;

export const matrixSchema = matrixKeys.transform((matrix) => {
  const defaults = DRIVER_DEFAULTS[matrix.driver];
  const width = matrix.width ?? defaults.width;
  const height = matrix.height ?? defaults.height;
  const isModular = matrix.driver === "max7219";
  const given = matrix.panels ?? (isModular ? panelsSchema.parse({}) : null);
  const [wholeWidth, wholeHeight] = matrix.rotation % 180 ? [height, width] : [width, height];
  const panels: Panels | null = given && {
    ...given,
    width: given.width ?? (isModular ? MAX7219_SIDE : wholeWidth),
    height: given.height ?? (isModular ? MAX7219_SIDE : wholeHeight),
  };
  const serpentine: boolean = matrix.serpentine ?? defaults.serpentine;
  const colourOrder = matrix.colourOrder ?? defaults.colourOrder;
  return { ...matrix, width, height, serpentine, panels, colourOrder };
});

export type MatrixOptions = z.output<typeof matrixSchema>;
