/** What Espruino takes a Pico's slow oscillator to run at. */
export const ASSUMED_HERTZ = 32_000;
const LARGEST_PRESCALER = 32_767;
/** After a stale waking, the clock overshoots by about this many times the length of the sleep. */
const OVERSHOOT = 2.5;
const SYSTICK_MS = 200;

/** The real-time clock, which `getTime` and all of JavaScript's timers follow. */
export class Rtc {
  private prescaler = ASSUMED_HERTZ;
  private since = { trueMs: 0, readMs: 0 };
  private leap = { atTrueMs: 0, byMs: 0 };
  /** What `setTime` has added, which timers take no notice of. */
  private dateMs = 0;

  constructor(
    private readonly trueMs: () => number,
    private readonly hertz = ASSUMED_HERTZ,
  ) {}

  get speed(): number {
    return this.hertz / this.prescaler;
  }

  readMs(atTrueMs = this.trueMs()): number {
    const leaptMs = atTrueMs >= this.leap.atTrueMs ? this.leap.byMs : 0;
    return this.since.readMs + (atTrueMs - this.since.trueMs) * this.speed + leaptMs;
  }

  seconds(): number {
    return (this.readMs() + this.dateMs) / 1000;
  }

  /** Setting the time also calls off any leap. */
  setSeconds(seconds: number): void {
    this.since = { trueMs: this.trueMs(), readMs: this.readMs() };
    this.leap.byMs = 0;
    this.dateMs = Math.floor(seconds) * 1000 - this.readMs();
  }

  /** The clock goes on from when the board fell asleep, and leaps ahead at the next SysTick. */
  wakeStale(asleepSinceTrueMs: number): void {
    const [trueMs, readMs] = [this.trueMs(), this.readMs(asleepSinceTrueMs)];
    this.since = { trueMs, readMs };
    this.leap = { atTrueMs: trueMs + SYSTICK_MS, byMs: OVERSHOOT * (trueMs - asleepSinceTrueMs) };
  }

  trueMsWhenItReads(readMs: number): number {
    const { atTrueMs, byMs } = this.leap;
    const trueMs = this.since.trueMs + (readMs - this.since.readMs) / this.speed;
    return trueMs < atTrueMs ? trueMs : Math.max(atTrueMs, trueMs - byMs / this.speed);
  }

  /** These join `E`. */
  builtIns() {
    return {
      getRTCPrescaler: (isMeasured) => (isMeasured ? this.hertz : this.prescaler),
      /** The clock starts its second again, so time steps back. */
      setRTCPrescaler: (prescaler: number) => {
        if (prescaler > LARGEST_PRESCALER) throw new Error("Out of range");
        this.since = { trueMs: this.trueMs(), readMs: Math.floor(this.readMs() / 1000) * 1000 };
        this.prescaler = prescaler;
      },
    };
  }
}
