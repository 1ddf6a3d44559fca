import { Misuse } from "./faults.ts";
import type { Pins } from "./pins.ts";

/** The processor wakes this often, whatever else happens. */
const SYSTICK_MS = 200;

/**
 * With no USB host the board naps between events, and a task of the hardware timer wakes it. From
 * Espruino 2v29 on, that fails unless another task is waiting, and it sleeps on to the next SysTick.
 */
export class Naps {
  /** The period of each task that repeats. Any other is done at once. */
  private readonly tasks = new Map<number, number>();
  /** The type of each task that has a place. A "SET" gives it up only when it is removed twice. */
  private readonly places = new Map<number, string>();
  private lastId = 0;
  /** Removing the last task leaves the timer running. Only one that falls due stops it. */
  private isLeftRunning = false;

  constructor(
    private readonly pins: Pins,
    private readonly hasFaultyAlarm: boolean,
  ) {}

  get hasWaitingTask(): boolean {
    return this.tasks.size > 0;
  }

  get longestMs(): number {
    return Math.min(SYSTICK_MS, ...this.tasks.values());
  }

  get isTimerRunning(): boolean {
    return this.isLeftRunning || this.hasWaitingTask;
  }

  /** When a nap that should end at `dueMs` does. */
  endMs(dueMs: number): number {
    if (!this.hasFaultyAlarm || this.hasWaitingTask) return dueMs;
    return Math.ceil(dueMs / SYSTICK_MS) * SYSTICK_MS;
  }

  clear(): void {
    this.tasks.clear();
    this.places.clear();
    this.isLeftRunning = false;
  }

  /** What `require("timer")` gives the firmware. The tasks do nothing here. */
  readonly module = {
    add: ({ type, pin, value, interval }) => {
      if (this.places.size > this.tasks.size) throw new Misuse("A removed task has kept its place");
      if (type === "SET") this.checkIsHarmless(this.pins.nameOf(pin), value);
      this.lastId++;
      if (interval > 0) {
        this.tasks.set(this.lastId, interval);
        this.places.set(this.lastId, type);
      }
      this.isLeftRunning = false;
      return this.lastId;
    },
    remove: (id: number) => {
      const wasWaiting = this.tasks.delete(id);
      if (wasWaiting) this.isLeftRunning = !this.hasWaitingTask;
      if (!wasWaiting || this.places.get(id) !== "SET") this.places.delete(id);
    },
  };

  private checkIsHarmless(pin: string, value: number): void {
    const mode = this.pins.modes[pin];
    if (mode && mode !== (value ? "input_pullup" : "input_pulldown"))
      throw new Misuse(`A task sets ${pin}, which is ${mode}, to ${value}`);
  }
}
