/** The pit stays up for a moment when a game ends, deaf to presses that were meant for the game. */
import { ignore, type Screen, type Showable } from "../base/screen.ts";
import type { Parts } from "./parts.ts";

const DEAF_MS = 1000;

interface Reports {
  /** This comes first, in a tick of its own, as the time for slow work such as saving. */
  shown(): void;
  timeUp(): void;
}

export function createFinalPit({ ticker }: Parts, report: Reports): Showable {
  let endsAtMs: number;
  let isNew: boolean;

  const screen: Screen = {
    name: "game over",
    press: ignore,
    tick() {
      if (isNew) {
        isNew = false;
        report.shown();
        ticker.wakeAt(endsAtMs);
      } else {
        report.timeUp();
      }
    },
  };

  function show(): void {
    isNew = true;
    endsAtMs = ticker.eventMs + DEAF_MS;
    ticker.wakeAt(ticker.eventMs);
  }

  return { screen, show };
}
