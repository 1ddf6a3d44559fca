/**
 * With no USB host, an STM32 naps between events, and a hardware timer ends each nap. From Espruino
 * 2v29 on, that alarm goes wrong whenever it is the timer's only task, and JavaScript's timers fire
 * up to 200 ms late. So another task, which does nothing and takes no pin, waits behind it.
 *
 * An ESP32 with Espruino for ESP-IDF 4 or later naps until its next timer, for up to 50 ms, and no
 * press ends that. So an interval keeps its naps short.
 */
import { board, type TimerModule } from "./board.ts";
import type { WiringTables } from "./tables.ts";

const DISTANT_MS = 1000000;
const LONGEST_NAP_MS = 4;

export interface PunctualTimers {
  start(): void;
  /** A task that is waiting would keep the board out of deep sleep. */
  stop(): void;
}

function addIdleTask(tasks: TimerModule, time: number, interval: number): number {
  return tasks.add({ type: "EXEC", fn: board.getTime, time, interval });
}

export function createPunctualTimers(tables: WiringTables): PunctualTimers {
  // The module came with the fault.
  const tasks =
    tables.IS_STM32 && board.process.env.MODULES.includes("timer") && board.require("timer");
  let waitingTask: number;

  function start(): void {
    if (tables.IS_ESP32) waitingTask = board.setInterval(() => 0, LONGEST_NAP_MS);
    if (tasks) waitingTask = addIdleTask(tasks, DISTANT_MS, DISTANT_MS);
  }

  function stop(): void {
    if (tables.IS_ESP32) board.clearTimeout(waitingTask);
    if (tasks) {
      tasks.remove(waitingTask);
      // The hardware timer counts as busy until it has run out of tasks by itself.
      addIdleTask(tasks, 1, 0);
    }
  }

  return { start, stop };
}
