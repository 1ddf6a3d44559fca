import { buttons } from "./buttons.ts";

/** The input devices, by their names in the config. */
export const INPUTS = { buttons };

export type InputName = keyof typeof INPUTS;
