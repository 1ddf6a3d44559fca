/**
 * Runs in the page before its own script, and stops its time until a test calls `pageClock.tick`.
 * Playwright's clock cannot be taken off a page again, and the tests reuse their pages.
 */
import { install } from "@sinonjs/fake-timers";

globalThis.pageClock = install({
  toFake: [
    "setTimeout",
    "clearTimeout",
    "requestAnimationFrame",
    "cancelAnimationFrame",
    "performance",
  ],
});
