/** The board's time, in true milliseconds. */
import { board } from "./board.ts";
import type { WiringTables } from "./tables.ts";

/** The board needs a few seconds to compare its two oscillators. */
const CALIBRATE_AFTER_MS = 5000;
/** A longer sleep counts as this long, so that a month in a drawer does not outgrow 32 bits. */
const LONGEST_SLEEP_MS = 3600000;
const DAY_SECONDS = 86400;
const DAY_MS = 86400000;
/** With this added, dropping the fraction rounds a time, in far less time than Math.round takes. */
const ROUNDING_MS = 0.5;

export interface Clock {
  nowMs(): number;
  restart(): void;
  sleep(): void;
  wake(): void;
  /** Converts the time that Espruino gave to an edge. */
  timeOf(edge: { time: number }): number;
  /** The same without regard to sleep, and the function that native code mends such a time with. */
  stampOf(edge: { time: number }): number;
  trueTimeOf(stampMs: number): number;
  /** The time of an edge that has just been found by polling. */
  timeOfPoll(): number;
  startTimer(callback: () => void, delayMs: number): number;
  calibrateSoon(): void;
}

export function createClock(tables: WiringTables): Clock {
  // Built-ins are slow to find by name.
  const nowSeconds = board.getTime;
  const setTimer = board.setTimeout;

  let msPerSecond = 1000;
  // An uploader may have set the clock to the date, of which only the time of day is kept.
  let offsetMs = ROUNDING_MS - Math.floor(nowSeconds() / DAY_SECONDS) * DAY_MS;
  let delayScale = 1;
  /** The latest that it can be when the board wakes; 0 while it is awake. */
  let wakesByMs = 0;

  /** @inline */
  function stampOf(edge: { time: number }): number {
    return (edge.time * msPerSecond + offsetMs) | 0;
  }

  /**
   * The edge that ends a deep sleep may bear the time at which the board fell asleep.
   * @inline
   */
  function timeOf(edge: { time: number }): number {
    return wakesByMs ? nowAfterSleep() : stampOf(edge);
  }

  /** @native */
  function trueTimeOf(stampMs: number): number {
    return wakesByMs ? nowAfterSleep() : stampMs;
  }

  function timeOfPoll(): number {
    return wakesByMs ? nowAfterSleep() : nowMs();
  }

  /** @hot 3 */
  function nowMs(): number {
    return (nowSeconds() * msPerSecond + offsetMs) | 0;
  }

  function setNow(ms: number): void {
    offsetMs = ms + ROUNDING_MS - nowSeconds() * msPerSecond;
  }

  function sleep(): void {
    wakesByMs = nowMs() + LONGEST_SLEEP_MS;
  }

  /**
   * An STM32 that woke to a stale clock would soon race to make up the time, and then stand still.
   * Setting the clock stops that. It takes whole seconds, and no queued edge may seem to lie ahead.
   */
  function nowAfterSleep(): number {
    const wokeAtMs = Math.min(nowSeconds() * msPerSecond + offsetMs, wakesByMs) | 0;
    if (tables.IS_STM32) board.setTime(Math.ceil(nowSeconds()));
    setNow(wokeAtMs);
    return wokeAtMs;
  }

  function wake(): void {
    nowAfterSleep();
    wakesByMs = 0;
  }

  /** @hot 3 */
  function startTimer(callback: () => void, delayMs: number): number {
    return setTimer(callback, delayMs * delayScale);
  }

  /**
   * Without a crystal, the clock can be 10% off. That is scaled out here, without a jump: setting
   * the prescaler would restart the clock's second, and hold every timer up.
   */
  function calibrate(speed: number): void {
    msPerSecond = 1000 / speed;
    offsetMs += nowSeconds() * (1000 - msPerSecond);
    // Espruino naps through a delay by the true clock, so one that is lengthened would end late.
    delayScale = Math.min(speed, 1);
  }

  function calibrateSoon(): void {
    const ticksPerSecond = tables.IS_STM32 && board.E.getRTCPrescaler;
    if (!ticksPerSecond) return;
    board.setTimeout(
      () => calibrate(ticksPerSecond(true) / ticksPerSecond(false)),
      CALIBRATE_AFTER_MS,
    );
  }

  return {
    nowMs,
    restart: () => setNow(0),
    sleep,
    wake,
    timeOf,
    stampOf,
    trueTimeOf,
    timeOfPoll,
    startTimer,
    calibrateSoon,
  };
}
