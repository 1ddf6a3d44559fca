/** Stops the board's clock, and steps it. Unlike the game's pause, this leaves the pit in view. */
import { button, hint, row, setText } from "../common/dom.ts";
import { beforeNextPaint } from "../common/next-paint.ts";
import type { Handheld } from "../device/handheld.ts";

/** A step is one frame at 60 Hz. */
const STEP_MS = 17;
/** The search for the next picture needs a limit, because a still screen sends none. */
const LONGEST_STEP_MS = 10_000;

export function clockControls(handheld: Handheld): Node[] {
  const { clock } = handheld;
  const reading = Object.assign(hint(), { id: "clock" });
  const toggle = button("", () => (clock.isRunning ? clock.stop() : clock.run()));
  const step = button(`Step ${STEP_MS} ms`, () => {
    clock.stop();
    clock.step(STEP_MS);
  });
  const stepToPicture = button("Step to next picture", () => {
    clock.stop();
    const shown = String(handheld.shown.frame);
    clock.step(LONGEST_STEP_MS, () => String(handheld.shown.frame) !== shown);
  });

  clock.changed.follow(
    beforeNextPaint(() => {
      setText(toggle, clock.isRunning ? "Stop the clock" : "Run the clock");
      const seconds = (clock.nowMs / 1000).toFixed(3);
      setText(
        reading,
        clock.isRunning ? "Running." : `Stopped at ${seconds} s. Buttons still work.`,
      );
    }),
  );
  return [row(toggle, step, stepToPicture), reading];
}
