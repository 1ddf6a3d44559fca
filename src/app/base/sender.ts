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
  let isKeptBack = false;

  function sendNow(ledCount?: number): void {
    hal.sendFrame(isKeptBack ? 0 : ledCount);
    isKeptBack = false;
    if (hal.downButtons) queuedButtons = hal.downButtons() & buttons.restingButtons();
  }

  /** The queued press may have changed nothing, and so sent nothing. */
  function sendIfKeptBack(): void {
    if (isKeptBack) sendNow();
  }

  function sendUnlessQueued(ledCount?: number): void {
    if (queuedButtons & buttons.restingButtons()) {
      if (!isKeptBack) hal.startTimer(sendIfKeptBack, 0);
      isKeptBack = true;
    } else {
      sendNow(ledCount);
    }
  }

  return { send: hal.downButtons ? sendUnlessQueued : hal.sendFrame };
}
