/** Estimates time on a Pico from steps. docs/performance.md says where the figures come from. */
import type { Callback } from "./measure.ts";

export const STEP_MS = 0.13;
const LED_WRITE_MS = 0.0366;

export function busyMs({ steps, ledsWritten }: Callback): number {
  return steps * STEP_MS + ledsWritten * LED_WRITE_MS;
}

export interface Load {
  busyShare: number;
  /** The longest that an edge waited for the board to be free. */
  longestWaitMs: number;
}

/** How long each edge waits, on a board that serves edges before timers but interrupts neither. */
function edgeWaits<Timed extends Callback>(run: Timed[]): Map<Timed, number> {
  const waits = new Map<Timed, number>();
  const pending = [...run];
  for (let freeAtMs = 0; pending.length > 0; ) {
    freeAtMs = Math.max(freeAtMs, pending[0].atMs);
    const firstEdge = pending.findIndex(({ isEdge }) => isEdge);
    const isEdgeDue = firstEdge >= 0 && pending[firstEdge].atMs <= freeAtMs;
    const [callback] = pending.splice(isEdgeDue ? firstEdge : 0, 1);
    if (callback.isEdge) waits.set(callback, freeAtMs - callback.atMs);
    freeAtMs += busyMs(callback);
  }
  return waits;
}

/** Returns the load over the callbacks that count, each taken with the time until the next. */
export function loadOf<Timed extends Callback>(
  runs: Timed[][],
  counts: (callback: Timed) => boolean,
): Load {
  let [workMs, spanMs, longestWaitMs] = [0, 0, 0];
  for (const run of runs) {
    const counted = run.slice(0, -1).filter(counts);
    const waits = edgeWaits(counted);
    for (const callback of counted) {
      workMs += busyMs(callback);
      spanMs += run[run.indexOf(callback) + 1].atMs - callback.atMs;
      longestWaitMs = Math.max(longestWaitMs, waits.get(callback) ?? 0);
    }
  }
  return { busyShare: workMs / spanMs, longestWaitMs };
}
