/**
 * The simulated board's time. It follows the wall clock until it is stopped, and can then be
 * stepped. A timer always sees the very time for which it was set, however late the browser is.
 */
import { Signal } from "../common/signal.ts";

/** If the browser runs a timer later than this, the lost time is skipped, not played in a rush. */
const MOST_CATCH_UP_MS = 250;

interface Timer {
  id: number;
  dueMs: number;
  callback: () => void;
}

export class Clock {
  /** The time in whole milliseconds. Call `catchUp` before reading it, except from a timer. */
  nowMs = 0;
  isRunning = true;
  /** Fires when time has moved, or the clock has stopped or started. */
  readonly changed = new Signal();

  /** The waiting timers, earliest first. */
  private timers: Timer[] = [];
  private lastId = 0;
  /** The wall clock's reading when `nowMs` was 0. */
  private originMs = performance.now();
  private alarm?: ReturnType<typeof setTimeout>;
  private isAdvancing = false;

  startTimer(callback: () => void, delayMs: number): number {
    const dueMs = this.nowMs + Math.max(Math.ceil(delayMs), 0);
    const place = this.timers.findLastIndex((timer) => timer.dueMs <= dueMs) + 1;
    this.timers.splice(place, 0, { id: ++this.lastId, dueMs, callback });
    this.setAlarm();
    return this.lastId;
  }

  stopTimer(id: number): void {
    this.timers = this.timers.filter((timer) => timer.id !== id);
  }

  stopAllTimers(): void {
    this.timers = [];
  }

  /** Runs what is due: up to the wall clock's time, or to `nowMs` while stopped. */
  catchUp(): void {
    if (!this.isRunning) {
      this.step(0);
      return;
    }
    const lateMs = this.wallMs() - (this.timers[0]?.dueMs ?? Infinity);
    if (lateMs > MOST_CATCH_UP_MS) this.originMs += lateMs;
    this.step(Math.max(Math.floor(this.wallMs()) - this.nowMs, 0));
  }

  stop(): void {
    this.catchUp();
    this.isRunning = false;
    this.setAlarm();
    this.changed.emit();
  }

  run(): void {
    this.originMs = performance.now() - this.nowMs;
    this.isRunning = true;
    this.catchUp();
  }

  /** Moves on by `ms`, or only as far as the timer after which `isDone` holds. */
  step(ms: number, isDone: () => boolean = () => false): void {
    if (this.isAdvancing) return;
    this.isAdvancing = true;
    try {
      const endMs = this.nowMs + ms;
      while (this.timers[0]?.dueMs <= endMs) {
        const [timer] = this.timers.splice(0, 1);
        this.nowMs = timer.dueMs;
        timer.callback();
        if (isDone()) return;
      }
      this.nowMs = endMs;
    } finally {
      this.isAdvancing = false;
      this.setAlarm();
      this.changed.emit();
    }
  }

  private wallMs(): number {
    return performance.now() - this.originMs;
  }

  private setAlarm(): void {
    clearTimeout(this.alarm);
    if (!this.isRunning || this.isAdvancing || !this.timers.length) return;
    this.alarm = setTimeout(() => this.catchUp(), Math.ceil(this.timers[0].dueMs - this.wallMs()));
  }
}
