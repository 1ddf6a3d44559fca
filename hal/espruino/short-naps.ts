/**
 * A board naps between events, and may nap through a press. An STM32 does so if the press comes in
 * the last microseconds before the nap, which can last 200 ms. An ESP32 with Espruino for ESP-IDF 4
 * or later always does, for up to 50 ms. So something that does nothing keeps the naps short.
 *
 * From Espruino 2v29 on, an STM32 needs that to be a task of its hardware timer: the alarm that ends
 * a nap goes wrong whenever it is the only task, and JavaScript's timers fire up to 200 ms late.
 */
import { board, type TimerModule } from "./board.ts";
import type { WiringTables } from "./tables.ts";

const LONGEST_NAP_MS = 10;
const LONGEST_ESP32_NAP_MS = 4;

export interface ShortNaps {
  start(): void;
  /** A task that is waiting would keep the board out of deep sleep. */
  stop(): void;
}

export function createShortNaps(tables: WiringTables): ShortNaps {
  // The module came with the fault.
  const tasks =
    tables.IS_STM32 && board.process.env.MODULES.includes("timer") && board.require("timer");
  let waker: number;

  /** Setting an input to its own level changes nothing. A task with a function would interrupt the game. */
  function addIdleTask(module: TimerModule, interval: number): number {
    return module.add({ type: "SET", pin: tables.INPUT_PIN, value: tables.INPUT_PULL, interval });
  }

  function start(): void {
    waker = tasks
      ? addIdleTask(tasks, LONGEST_NAP_MS)
      : board.setInterval(() => 0, tables.IS_ESP32 ? LONGEST_ESP32_NAP_MS : LONGEST_NAP_MS);
  }

  function stop(): void {
    if (tasks) {
      // The first call stops the task. Only a second frees its place, of which there are few.
      tasks.remove(waker);
      tasks.remove(waker);
      // The hardware timer counts as busy until it has run out of tasks by itself.
      addIdleTask(tasks, 0);
    } else {
      board.clearTimeout(waker);
    }
  }

  return { start, stop };
}
