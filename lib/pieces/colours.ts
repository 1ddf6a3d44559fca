import type { Rgb } from "../../hal/colour.ts";

/** These are before gamma. Each uses at most two channels, to stay distinct on little current. */
export const COLOURS = {
  cyan: [0, 255, 255],
  blue: [0, 0, 255],
  orange: [255, 144, 0],
  yellow: [255, 255, 0],
  green: [0, 255, 0],
  purple: [190, 0, 255],
  red: [255, 0, 0],
  white: [255, 255, 255],
} satisfies Record<string, Rgb>;

/** The seven colours that tetrominoes have. */
export const PIECE_COLOURS: Rgb[] = Object.values(COLOURS).slice(0, 7);

/** Reads a name in COLOURS, or "#rrggbb". */
export function rgbOf(colour: string): Rgb {
  if (!colour.startsWith("#")) return COLOURS[colour as keyof typeof COLOURS];
  return [1, 3, 5].map((at) => Number.parseInt(colour.slice(at, at + 2), 16)) as Rgb;
}

/** Numbers a game's colours: the built-in ones, then any that its shapes add. */
export class ColourNumbers {
  readonly colours: Rgb[];

  constructor(pieceColours: Rgb[]) {
    const all = [...Object.values(COLOURS), ...pieceColours];
    this.colours = [...new Map(all.map((colour) => [String(colour), colour])).values()];
  }

  dim(colour: Rgb): number {
    return 1 + this.colours.findIndex((other) => String(other) === String(colour));
  }

  lit(colour: Rgb): number {
    return this.dim(colour) + this.colours.length;
  }
}

/**
 * These take the place of PIECE_COLOURS, as ratios of light. Red, orange, yellow and green differ
 * only in brightness to most colour-blind eyes; these seven differ in how blue they are as well.
 */
const COLOUR_BLIND_RATIOS: Rgb[] = [
  [0, 2, 2],
  [0, 0, 4],
  [0, 3, 1],
  [3, 0, 1],
  [0, 4, 0],
  [0, 1, 3],
  [4, 0, 0],
];

/** What each colour shows as. White, and colours that the user chose, are the same in both sets. */
export function coloursFor(set: string, numbers: ColourNumbers, gamma: number): Rgb[] {
  return numbers.colours.map((colour, index) => {
    const ratios = set === "colour-blind" && COLOUR_BLIND_RATIOS[index];
    return ratios ? (ratios.map((part) => 255 * (part / 4) ** (1 / gamma)) as Rgb) : colour;
  });
}
