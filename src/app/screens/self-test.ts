/**
 * A pattern that shows how the matrix is wired, and an LED at the chain's far end for each button.
 * @native
 */
import { Button } from "../../../hal/button.ts";
import type { Hal } from "../../../hal/hal.ts";
import type { Screen, Showable } from "../base/screen.ts";
import type { AppTables } from "../base/tables.ts";
import type { Ticker } from "../base/ticker.ts";
import { type Canvas, Hue } from "../picture/canvas.ts";

/** Waiting this long is the way out when start does not work. */
const IDLE_MS = 60000;

function hueOf(button: Button): Hue {
  return 1 + (button % Hue.White);
}

export function createSelfTest(
  hal: Hal,
  tables: AppTables,
  ticker: Ticker,
  canvas: Canvas,
  report: { finished(): void },
): Showable {
  const { CAN_DIM, DIM_COLOURS, LED_COUNT, SELF_TEST_PATTERN } = tables;
  /** The first press of start only tests it, and so does a bounce on letting go after power-on. */
  let isStartTested: boolean;

  function lightButton(button: Button, colour: number): void {
    hal.frame[LED_COUNT - 1 - button] = canvas.palette[colour];
    hal.sendFrame();
  }

  const screen: Screen = {
    name: "self-test",
    press(button) {
      ticker.wakeAt(ticker.eventMs + IDLE_MS);
      if (button === Button.Start && isStartTested) report.finished();
      else lightButton(button, DIM_COLOURS + hueOf(button));
      if (button === Button.Start) isStartTested = true;
    },
    release: (button) => lightButton(button, CAN_DIM ? hueOf(button) : 0),
    tick: report.finished,
  };

  function show(): void {
    isStartTested = false;
    for (let i = 0; i < SELF_TEST_PATTERN.length; i += 2) {
      hal.frame.subarray(SELF_TEST_PATTERN[i]).fill(SELF_TEST_PATTERN[i + 1]);
    }
    hal.sendFrame();
    ticker.wakeAt(ticker.eventMs + IDLE_MS);
  }

  return { screen, show };
}
