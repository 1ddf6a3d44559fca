// On Espruino, finding a method of Math costs several times as much as calling it.
export const min = Math.min;
export const max = Math.max;
export const ceil = Math.ceil;

/** The time of something that is not going to happen. */
export const NEVER = Infinity;
