/** Draws the chain over the matrix, from a dot on its first LED to an arrow on its last. */
import { byId, element, labelled } from "../common/dom.ts";
import type { Handheld } from "../device/handheld.ts";
import type { Strip } from "../platform/strip.ts";

const ARROWHEAD = "M-0.3 -0.25L0 0L-0.3 0.25";

function setAttributes(node: Element | null, attributes: Record<string, string | number>): void {
  for (const [name, value] of Object.entries(attributes)) node?.setAttribute(name, String(value));
}

function drawPath(overlay: SVGElement, strip: Strip): void {
  const { width, height } = strip.matrix;
  const points: [number, number][] = [];
  strip.leds().forEach((led, i) => {
    points[led] = [i % width, Math.floor(i / width)];
  });
  const [first] = points;
  const [before, last] = points.slice(-2);
  const degrees = (Math.atan2(last[1] - before[1], last[0] - before[0]) * 180) / Math.PI;

  setAttributes(overlay, {
    viewBox: `-0.5 -0.5 ${width} ${height}`,
    "aria-label": `The strip's path, from pixel ${first.join(", ")} to pixel ${last.join(", ")}`,
  });
  setAttributes(overlay.querySelector("polyline"), { points: points.join(" ") });
  setAttributes(overlay.querySelector("circle"), { cx: first[0], cy: first[1] });
  setAttributes(overlay.querySelector("path"), {
    d: ARROWHEAD,
    transform: `translate(${last}) rotate(${degrees})`,
  });
}

export function stripPathSwitch(handheld: Handheld, strip: Strip): Node {
  const overlay = byId<SVGElement>("strip-path");
  const box = element("input", { type: "checkbox" });
  box.onchange = () => setAttributes(overlay, { display: box.checked ? "inline" : "none" });
  strip.rewired.listen(() => drawPath(overlay, strip));
  handheld.gameChanged.follow(() => drawPath(overlay, strip));
  return labelled("Show the strip's path", box);
}
