/** Turns colours into the frame's entries, within the current limit. */

import { type Rgb, shade, unitsOf } from "../../hal/colour.ts";
import { milliampsFor, unitsPerLed } from "../../hal/leds/current-limit.ts";
import { encodeEntry, isMonochrome } from "../../hal/leds/entries.ts";
import { BRIGHTNESS } from "../../src/app/settings/list.ts";
import { COLOURS } from "../pieces/colours.ts";
import type { Matrix } from "./matrix.ts";

/** A ghost or a preview has at most this part of a lit cell's units. */
export const DIM_SHARE = 1 / 3;
/** More than one full channel for a cell only dazzles. */
const MOST_UNITS = 255;
/** This is half of the MAX7219's sixteen intensities, which keeps a table in its driver small. */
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
function fewestUnits(matrix: Matrix): number {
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
export function leastMilliamps(matrix: Matrix, { mostLit }: Load): number {
  return Math.ceil(milliampsFor(matrix, mostLit, fewestUnits(matrix)));
}

/** What a lit cell may use. Levels are equal ratios apart, which the eye takes for equal steps. */
export function litUnits(matrix: Matrix, { mostLit }: Load): number {
  const most = unitsPerLed(
    matrix,
    mostLit,
    isMonochrome(matrix) ? MOST_MONOCHROME_UNITS : MOST_UNITS,
  );
  const least = Math.min(fewestUnits(matrix), most);
  const step = (matrix.brightness - 1) / (BRIGHTNESS.most - 1);
  return Math.round(least * (most / least) ** step);
}

/**
 * The entries for dark, each colour dim, and each colour lit, at `matrix.brightness`. Whatever the
 * colours and the brightness, no screen of the layout exceeds the current limit.
 */
export function paletteOf(colours: Rgb[], matrix: Matrix, layout: Load): number[] {
  const units = litUnits(matrix, layout);
  const shadeOf = (colour: Rgb, share: number): Rgb =>
    isMonochrome(matrix) ? [units, 0, 0] : shade(colour, matrix.gamma, Math.floor(share));
  const lit = colours.map((colour) => shadeOf(colour, units));
  const dim = colours.map((colour, i) => shadeOf(colour, unitsOf(lit[i]) * DIM_SHARE));
  const dark: Rgb = [0, 0, 0];
  return [dark, ...dim, ...lit].map((values) => encodeEntry(matrix, values));
}
