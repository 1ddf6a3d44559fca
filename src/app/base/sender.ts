/**
 * Sends frames to the LEDs. A write holds every button up, so a press never waits behind two: while
 * one that came during the last write is still queued, frames are kept back to go out with its own.
 * @native
 */
import type { Buttons } from "../../../hal/debounce.ts";
import type { Hal } from "../../../hal/hal.ts";

export interface Sender {
  /** With a count, only so many LEDs from the start have changed. */
  send(ledCount?: number): void;
}

export function createSender(hal: Hal, buttons: Buttons): Sender {
  /** The buttons that were down after the last write, and had yet to be heard from. */
  let queuedButtons = 0;
  /** This runs while a frame is kept back, in case the queued press changes nothing. */
  let timer = 0;

  function sendNow(ledCount?: number): void {
    hal.sendFrame(ledCount || 0);
    if (hal.downButtons) queuedButtons = hal.downButtons() & buttons.restingButtons();
  }

  function sendKeptBack(): void {
    timer = 0;
    sendNow(0);
  }

  /** One timer can come before an edge that is queued, but a timer that it starts cannot. */
  function letEdgesIn(): void {
    timer = hal.startTimer(sendKeptBack, 0);
  }

  function sendUnlessQueued(ledCount?: number): void {
    if (queuedButtons & buttons.restingButtons()) {
      if (!timer) timer = hal.startTimer(letEdgesIn, 0);
    } else if (timer) {
      hal.stopTimer(timer);
      sendKeptBack();
    } else {
      sendNow(ledCount);
    }
  }

  return { send: hal.downButtons ? sendUnlessQueued : hal.sendFrame };
}
