/** The notes. The build works them out from their names: see lib/tables/sound.ts. */
import type { IntArray } from "../../../hal/int-array.ts";

/** Each note is its pitch in hertz, or 0 for a rest, above five bits of length. A 0 ends a phrase. */
export declare const NOTES: IntArray;
export declare const NOTE_UNIT_MS: number;
/** The tune is the first phrase. By `Effect`: where each of the others starts. */
export declare const EFFECT_STARTS: IntArray;
