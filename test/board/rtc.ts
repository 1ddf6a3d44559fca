/** What Espruino takes a Pico's slow oscillator to run at. */
export const ASSUMED_HERTZ = 32_000;
const LARGEST_PRESCALER = 32_767;

/** The real-time clock, which `getTime` and all of JavaScript's timers follow. */
export class Rtc {
  private prescaler = ASSUMED_HERTZ;
  private since = { trueMs: 0, readMs: 0 };

  constructor(
    private readonly trueMs: () => number,
    private readonly hertz = ASSUMED_HERTZ,
  ) {}

  get speed(): number {
    return this.hertz / this.prescaler;
  }

  readMs(atTrueMs = this.trueMs()): number {
    return this.since.readMs + (atTrueMs - this.since.trueMs) * this.speed;
  }

  trueMsWhenItReads(readMs: number): number {
    return this.since.trueMs + (readMs - this.since.readMs) / this.speed;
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
