/** Shows the LEDs' current, worked out from each frame as it is sent. */
import { frameMilliamps } from "../../hal/leds/current-limit.ts";
import { element, hint, setText } from "../common/dom.ts";
import { beforeNextPaint } from "../common/next-paint.ts";
import type { Handheld } from "../device/handheld.ts";

export function ammeter(handheld: Handheld): Node[] {
  const needle = element("meter", { ariaLabel: "The LEDs' current, against the limit" });
  const reading = Object.assign(hint(), { id: "current" });
  let nowMilliamps = 0;
  let peakMilliamps = 0;

  const refresh = beforeNextPaint(() => {
    const { limitMilliamps } = handheld.shown.config.matrix;
    Object.assign(needle, { max: limitMilliamps, value: nowMilliamps });
    const [now, peak] = [nowMilliamps, peakMilliamps].map(Math.round);
    setText(reading, `About ${now} mA now, ${peak} mA at most. Limit: ${limitMilliamps} mA.`);
  });
  const measure = (): void => {
    nowMilliamps = frameMilliamps(handheld.shown.config.matrix, handheld.shown.frame);
    peakMilliamps = Math.max(peakMilliamps, nowMilliamps);
    refresh();
  };

  handheld.frameSent.listen(measure);
  handheld.gameChanged.follow(() => {
    peakMilliamps = 0;
    measure();
  });
  return [needle, reading];
}
