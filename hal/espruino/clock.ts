/** The board's time, in true milliseconds. */
import { board } from "./board.ts";
import type { WiringTables } from "./tables.ts";

/** The board needs a few seconds to compare its two oscillators. */
const CALIBRATE_AFTER_MS = 5000;

export interface Clock {
  /** The edge that ends a deep sleep may bear the time at which the board fell asleep. */
  isAsleep: boolean;
  nowMs(): number;
  /** Converts the time that Espruino gave to an edge. */
  timeOf(edge: { time: number }): number;
  startTimer(callback: () => void, delayMs: number): number;
  calibrateSoon(): void;
}

export function createClock(tables: WiringTables): Clock {
  const clock: Clock = { isAsleep: false, nowMs, timeOf, startTimer, calibrateSoon };
  // Built-ins are slow to find by name.
  const round = Math.round;
  const nowSeconds = board.getTime;

  let msPerSecond = 1000;
  let offsetMs = 0;
  let delayScale = 1;

  /** @inline */
  function timeOf(edge: { time: number }): number {
    return clock.isAsleep ? nowMs() : round(edge.time * msPerSecond + offsetMs);
  }

  /** @hot 3 */
  function nowMs(): number {
    return round(nowSeconds() * msPerSecond + offsetMs);
  }

  /** @hot 3 */
  function startTimer(callback: () => void, delayMs: number): number {
    return board.setTimeout(callback, delayMs * delayScale);
  }

  /**
   * Without a crystal, the clock can be 10% off. That is scaled out here, without a jump: setting
   * the prescaler would restart the clock's second, and hold every timer up.
   */
  function calibrate(): void {
    const speed = board.E.getRTCPrescaler(true) / board.E.getRTCPrescaler(false);
    msPerSecond = 1000 / speed;
    offsetMs = nowSeconds() * (1000 - msPerSecond);
    // Espruino naps through a delay by the true clock, so one that is lengthened would end late.
    delayScale = Math.min(speed, 1);
  }

  function calibrateSoon(): void {
    if (tables.IS_STM32 && typeof board.E.getRTCPrescaler !== "undefined") {
      board.setTimeout(calibrate, CALIBRATE_AFTER_MS);
    }
  }

  return clock;
}
