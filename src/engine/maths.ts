// On Espruino, finding a method of Math costs several times as much as calling it.
export const min = Math.min;
export const max = Math.max;

/** The time of something that is not going to happen: 23 days on, with room to spare in 32 bits. */
export const NEVER = 2000000000;
