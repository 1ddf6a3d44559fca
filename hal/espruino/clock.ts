/** The board's time, in true milliseconds. */
import { board } from "./board.ts";
import type { WiringTables } from "./tables.ts";

/** The board needs a few seconds to compare its two oscillators. */
const CALIBRATE_AFTER_MS = 5000;
const LARGEST_PRESCALER = 32767;

export interface Clock {
  nowMs(): number;
  /** Converts a time that Espruino gave, such as an edge's. */
  toMs(boardSeconds: number): number;
  calibrateSoon(): void;
}

export function createClock(tables: WiringTables): Clock {
  // Built-ins are slow to find by name.
  const round = Math.round;
  const nowSeconds = board.getTime;

  let msPerSecond = 1000;
  let offsetMs = 0;

  /** @inline */
  function toMs(boardSeconds: number): number {
    return round(boardSeconds * msPerSecond + offsetMs);
  }

  /** @hot 3 */
  function nowMs(): number {
    return round(nowSeconds() * msPerSecond + offsetMs);
  }

  /**
   * Without a crystal, the clock can be 10% off. The prescaler corrects that, but only up to a
   * clock 2% fast; the rest is scaled out here, without a jump.
   */
  function calibrate(): void {
    const needed = board.E.getRTCPrescaler(true);
    const prescaler = Math.min(needed, LARGEST_PRESCALER);
    const beforeMs = nowMs();
    board.E.setRTCPrescaler(prescaler);
    msPerSecond = (1000 * prescaler) / needed;
    offsetMs = beforeMs - nowSeconds() * msPerSecond;
  }

  function calibrateSoon(): void {
    if (tables.IS_STM32 && typeof board.E.getRTCPrescaler !== "undefined") {
      board.setTimeout(calibrate, CALIBRATE_AFTER_MS);
    }
  }

  return { nowMs, toMs, calibrateSoon };
}
