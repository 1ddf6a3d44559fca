/** Makes the switches bounce, to see what the debouncer makes of it. */
import { element, hint, labelled, setText } from "../common/dom.ts";
import { beforeNextPaint } from "../common/next-paint.ts";
import type { Handheld } from "../device/handheld.ts";

const MOST_BOUNCE_MS = 50;

export function bounceControls(handheld: Handheld): Node[] {
  const { switches, clock } = handheld;
  const slider = element("input", { type: "range", max: `${MOST_BOUNCE_MS}`, value: "0" });
  const reading = Object.assign(hint(), { id: "bounce" });

  const refresh = beforeNextPaint(() => {
    slider.ariaValueText = `${switches.bounceMs} ms`;
    setText(
      reading,
      `Each switch bounces for ${switches.bounceMs} ms, and the debouncer waits ` +
        `${handheld.shown.config.handling.debounceMs} ms. Edges so far: ${switches.edgeCount}.`,
    );
  });
  slider.oninput = () => {
    switches.bounceMs = slider.valueAsNumber;
    refresh();
  };
  clock.changed.follow(refresh);
  return [labelled("Bounce", slider), reading];
}
