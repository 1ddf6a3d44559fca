/** A red cross for an uncaught error. */
import type { Screen, Showable } from "../base/screen.ts";
import type { Parts } from "./parts.ts";

const SHOWN_MS = 2000;

interface Fault extends Showable<[isRecurring: boolean]> {
  /** Whether an error has come back with no button pressed. The cross then stays up. */
  isRecurring(): boolean;
}

export function createFault(parts: Parts, report: { dismissed(): void }): Fault {
  const { tables, ticker, canvas } = parts;
  let faultAtMs = -1;

  const screen: Screen = { name: "fault", press: report.dismissed, tick: report.dismissed };

  function show(isRecurring: boolean): void {
    faultAtMs = ticker.lastEdgeMs;
    if (isRecurring) ticker.stop();
    else ticker.wakeAt(ticker.eventMs + SHOWN_MS);
    try {
      canvas.drawPicture(tables.FAULT_PICTURE);
      canvas.present();
    } catch (_theLedsAreAtFault) {
      // There is no other way to show it.
    }
  }

  return { screen, show, isRecurring: () => ticker.lastEdgeMs === faultAtMs };
}
