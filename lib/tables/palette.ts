/** Turns inks into the frame's entries, within the current limit. */
import { encodeEntry, isMonochrome, type Rgb, shade, unitsOf } from "../../hal/colour.ts";
import { milliampsFor, unitsPerLed } from "../../hal/current-limit.ts";
import type { MatrixOptions } from "../config/matrix.ts";
import { COLOURS } from "./colours.ts";

export const BRIGHTNESS_LEVELS = 5;
/** A ghost or a preview has at most this part of a lit cell's units. */
export const DIM_SHARE = 1 / 3;
/** More than one full channel for a cell only dazzles. */
const MOST_UNITS = 255;
/** Half of the MAX7219's sixteen intensities, which keeps a table in its driver small. */
const MOST_MONOCHROME_UNITS = 8;

/** The part of a layout that the current is shared out by. */
export interface Load {
  /** The most that any screen lights, in LEDs at full share. */
  mostLit: number;
}

function hue(values: Rgb): string {
  return String(values.map((channel) => channel / unitsOf(values)));
}

/** The fewest units from which the built-in colours stay distinct, and can still be dimmed. */
function fewestUnits(matrix: MatrixOptions): number {
  if (isMonochrome(matrix)) return 1;
  const isReadable = (units: number): boolean => {
    const shades = Object.values(COLOURS).map((colour) => shade(colour, matrix.gamma, units));
    const canDim = shades.every((values) => unitsOf(values) * DIM_SHARE >= 1);
    return canDim && new Set(shades.map(hue)).size === shades.length;
  };
  let units = 32;
  while (isReadable(units - 1)) units--;
  return units;
}

/** The smallest `limitMilliamps` at which a full pit is readable. */
export function leastMilliamps(matrix: MatrixOptions, { mostLit }: Load): number {
  return Math.ceil(milliampsFor(matrix, mostLit, fewestUnits(matrix)));
}

/** What a lit cell may use. Levels are equal ratios apart, which the eye takes for equal steps. */
export function litUnits(matrix: MatrixOptions, { mostLit }: Load): number {
  const most = unitsPerLed(
    matrix,
    mostLit,
    isMonochrome(matrix) ? MOST_MONOCHROME_UNITS : MOST_UNITS,
  );
  const least = Math.min(fewestUnits(matrix), most);
  const step = (matrix.brightness - 1) / (BRIGHTNESS_LEVELS - 1);
  return Math.round(least * (most / least) ** step);
}

/**
 * Dark, then each colour dim, then each colour lit, at `matrix.brightness`. Whatever the colours
 * and the brightness, no screen of the layout exceeds the current limit.
 */
export function bakePalette(colours: Rgb[], matrix: MatrixOptions, layout: Load): number[] {
  const units = litUnits(matrix, layout);
  const shadeOf = (colour: Rgb, share: number): Rgb =>
    isMonochrome(matrix) ? [units, 0, 0] : shade(colour, matrix.gamma, Math.floor(share));
  const lit = colours.map((colour) => shadeOf(colour, units));
  const dim = colours.map((colour, i) => shadeOf(colour, unitsOf(lit[i]) * DIM_SHARE));
  const dark: Rgb = [0, 0, 0];
  return [dark, ...dim, ...lit].map((values) => encodeEntry(matrix, values));
}
