/** Turns colours into the frame's entries, within the current limit. */

import { type Rgb, shade, unitsOf } from "../../../hal/colour.ts";
import { milliampsFor } from "../../../hal/leds/current-limit.ts";
import { encodeEntry, isMonochrome } from "../../../hal/leds/entries.ts";
import { BRIGHTNESS } from "../../../src/app/settings/list.ts";
import type { Matrix } from "./matrix.ts";

/** More than one full channel for a cell only dazzles. */
const MOST_UNITS = 255;
/** This is half of the MAX7219's sixteen intensities, which keeps a table in its driver small. */
const MOST_MONOCHROME_UNITS = 8;
/** Seven hues need this many units, and a dim colour has at most half of a lit one's. */
const FEWEST_DIM_UNITS = 3;
const CLEAR_UNITS = 2 * FEWEST_DIM_UNITS;
/** With this many the lit colours still differ, though the dim ones do not. */
const FEWEST_UNITS = 4;

/** The part of a layout that the current is shared out by. */
export interface Load {
  /** How many LEDs each of the fullest screens can have on. */
  fullestScreens: { lit: number; dim: number }[];
}

function dimUnits(litUnits: number): number {
  const third = Math.floor(litUnits / 3);
  return litUnits < CLEAR_UNITS ? 1 : Math.max(third, FEWEST_DIM_UNITS);
}

/** The most current that any screen draws, if a lit LED has this many units. */
function milliampsAt(matrix: Matrix, { fullestScreens }: Load, units: number): number {
  const dimShare = isMonochrome(matrix) ? 1 : dimUnits(units) / units;
  const mostLit = Math.max(...fullestScreens.map(({ lit, dim }) => lit + dim * dimShare));
  return milliampsFor(matrix, mostLit, units);
}

/** The smallest `limitMilliamps` at which a full pit is readable. */
export function leastMilliamps(matrix: Matrix, load: Load): number {
  return Math.ceil(milliampsAt(matrix, load, isMonochrome(matrix) ? 1 : FEWEST_UNITS));
}

/** The smallest at which the dim colours all differ too. */
export function clearMilliamps(matrix: Matrix, load: Load): number {
  return Math.ceil(milliampsAt(matrix, load, isMonochrome(matrix) ? 1 : CLEAR_UNITS));
}

/** The current rises with the units, so the most that the limit allows is found bit by bit. */
function mostUnits(matrix: Matrix, load: Load): number {
  const top = isMonochrome(matrix) ? MOST_MONOCHROME_UNITS : MOST_UNITS;
  let most = 1;
  for (let step = (MOST_UNITS + 1) / 2; step >= 1; step /= 2) {
    const more = most + step;
    if (more <= top && milliampsAt(matrix, load, more) <= matrix.limitMilliamps) most = more;
  }
  return most;
}

/** What a lit cell may use. Levels are equal ratios apart, which the eye takes for equal steps. */
export function litUnits(matrix: Matrix, load: Load): number {
  const most = mostUnits(matrix, load);
  const least = Math.min(isMonochrome(matrix) ? 1 : CLEAR_UNITS, most);
  const step = (matrix.brightness - 1) / (BRIGHTNESS.most - 1);
  return Math.round(least * (most / least) ** step);
}

/** Rounding can leave a colour a unit short, and half of it would then be too little for its hue. */
function toppedUp(values: Rgb, units: number): Rgb {
  const weakest = values.indexOf(Math.min(...values.filter(Boolean)));
  const isShort = units === CLEAR_UNITS && unitsOf(values) === units - 1;
  return values.map((value, channel) => value + +(isShort && channel === weakest)) as Rgb;
}

/**
 * The entries for dark, each colour dim, and each colour lit, at `matrix.brightness`. Whatever the
 * colours and the brightness, no screen of the layout exceeds the current limit.
 */
export function paletteOf(colours: Rgb[], matrix: Matrix, layout: Load): number[] {
  const units = litUnits(matrix, layout);
  const shadeOf = (colour: Rgb, share: number): Rgb =>
    isMonochrome(matrix) ? [units, 0, 0] : shade(colour, matrix.gamma, share);
  const lit = colours.map((colour) =>
    toppedUp(shadeOf(colour, units), Math.min(units, CLEAR_UNITS)),
  );
  const dim = colours.map((colour, i) =>
    shadeOf(colour, Math.min(dimUnits(units), unitsOf(lit[i]) >> 1)),
  );
  const dark: Rgb = [0, 0, 0];
  return [dark, ...dim, ...lit].map((values) => encodeEntry(matrix, values));
}
