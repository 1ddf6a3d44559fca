/** The picture. The build works it out from flash.config.js: see lib/tables. */
import type { IntArray } from "../../hal/int-array.ts";

export declare const MATRIX_WIDTH: number;
export declare const MATRIX_HEIGHT: number;
/** By x × MATRIX_HEIGHT + y: the pixel's place in the chain. */
export declare const LED_OF_PIXEL: IntArray;
/** By cell of the pit. Cells out of sight get the frame's spare entry. */
export declare const LED_OF_CELL: IntArray;
/** By LED: the cell it shows. Round the pit that is a wall, and further out an empty cell. */
export declare const CELL_OF_LED: IntArray;

/** By ink: its entry in the frame. Ink 0 is dark, then come the dim inks, then the same ones lit. */
export declare const PALETTE: IntArray;
/** How many dim inks there are: take this from a lit ink to dim it. */
export declare const DIM_INKS: number;
/** False on a monochrome matrix, where a dim ink looks like a lit one: keep those out of the pit. */
export declare const HAS_DIM_INKS: boolean;
export declare const WHITE_INK: number;
export declare const ACCENT_INK: number;

export declare const HAS_PREVIEW: boolean;
/** By piece × SHAPE_SIZE: the LEDs that show it as the next piece. */
export declare const PREVIEW_LEDS: IntArray;
/** The same for the held piece. With no room for it, each is the frame's spare entry. */
export declare const HOLD_LEDS: IntArray;
/** The title's picture, as pairs of an LED and its ink. */
export declare const TITLE_PICTURE: IntArray;
/** The same for the red cross that an error shows. */
export declare const FAULT_PICTURE: IntArray;

/** The self-test's pattern, as pairs of an LED and the frame's entry from there to the next pair. */
export declare const SELF_TEST_PATTERN: IntArray;

/** From the space, then from "-" to "Z": five bits for each column, leftmost lowest, then a 1. */
export declare const FONT: IntArray;
/** How many lines of text fit with a gap between them, and how many without. */
export declare const SPACED_LINES: number;
export declare const PACKED_LINES: number;
