/** Modern's pieces as they appear: `#` is a cell, and `@` the centre, which appears in row −1. */
export const MODERN_DRAWINGS: Record<string, string[]> = {
  I: ["#@##"],
  J: ["#..", "#@#"],
  L: ["..#", "#@#"],
  O: ["##", "@#"],
  S: [".##", "#@."],
  T: [".#.", "#@#"],
  Z: ["##.", ".@#"],
};

/** The I turns inside a box of four, about the corner below and right of its centre cell. */
export const I_PIVOT: [x: number, y: number] = [0.5, 0.5];
