/** The hardware's settings. The build works them out from flash.config.js: see lib/tables. */

export declare const LED_COUNT: number;

/** How long a button's chatter is ignored after an edge. */
export declare const DEBOUNCE_MS: number;
