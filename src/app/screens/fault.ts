/** A red cross for an uncaught error. */
import type { Screen, Showable } from "../base/screen.ts";
import type { AppTables } from "../base/tables.ts";
import type { Ticker } from "../base/ticker.ts";
import { type Canvas, Hue } from "../picture/canvas.ts";

const SHOWN_MS = 2000;

interface Fault extends Showable<[isRecurring: boolean]> {
  /** Whether an error has come back with no button pressed. The cross then stays up. */
  isRecurring(): boolean;
}

export function createFault(
  tables: AppTables,
  ticker: Ticker,
  canvas: Canvas,
  report: { dismissed(): void },
): Fault {
  const { FAULT_LEDS } = tables;
  let faultAtMs = -1;

  const screen: Screen = { name: "fault", press: report.dismissed, tick: report.dismissed };

  /** @native */
  function drawCross(): void {
    canvas.colours.fill(0);
    for (let i = FAULT_LEDS.length; i--; ) canvas.colours[FAULT_LEDS[i]] = canvas.lit(Hue.Red);
    canvas.present();
  }

  function show(isRecurring: boolean): void {
    faultAtMs = ticker.lastEdgeMs;
    if (isRecurring) ticker.stop();
    else ticker.wakeAt(ticker.eventMs + SHOWN_MS);
    try {
      drawCross();
    } catch (_theLedsAreAtFault) {
      // There is no other way to show it.
    }
  }

  return { screen, show, isRecurring: () => ticker.lastEdgeMs === faultAtMs };
}
