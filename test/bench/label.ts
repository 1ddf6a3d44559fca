/** Says what each callback of a recorded game is for, by playing it where the game can be seen. */
import { Button } from "../../hal/button.ts";
import type { Recording } from "../recorded/recordings.ts";
import { VirtualConsole } from "../support/virtual-console.ts";

export interface Label {
  /** Such as "move" or "clear 2". */
  action: string;
  isInPlay: boolean;
  isDirectionHeld: boolean;
}

const PRESSES: Record<number, string> = {
  [Button.Left]: "move",
  [Button.Right]: "move",
  [Button.Down]: "soft drop",
  [Button.Drop]: "drop",
  [Button.RotateRight]: "turn",
  [Button.RotateLeft]: "turn",
  [Button.Hold]: "hold",
};

function snapshot(console: VirtualConsole) {
  const { rows, piece, lines } = console.outcome();
  const { screen } = console.status;
  const { tookLastKick } = console.hosted.game;
  return { screen, tookLastKick, pit: rows.join(""), piece, lines, frames: console.frameCount };
}
type Snapshot = ReturnType<typeof snapshot>;

function actionOf(before: Snapshot, after: Snapshot, button?: number): string {
  if (before.screen !== "play" || after.frames === before.frames) return "other";
  if (after.lines > before.lines) return `clear ${after.lines - before.lines}`;
  if (after.pit !== before.pit) return button === Button.Drop ? "drop" : "lock";
  if (button !== undefined && PRESSES[button] === "turn" && after.tookLastKick) return "last kick";
  if (button !== undefined) return PRESSES[button] ?? "other";
  if (after.piece[0]?.[0] !== before.piece[0]?.[0]) return "repeat";
  return after.piece[0]?.[1] === before.piece[0]?.[1] ? "other" : "gravity";
}

/** The labels are in the order of `measure`'s callbacks, so the first is for loading. */
export function labelCallbacks({ config, seed, moves }: Recording): Label[] {
  const console = new VirtualConsole(config, seed);
  const labels: Label[] = [{ action: "load", isInPlay: false, isDirectionHeld: false }];
  const isDown: boolean[] = [];
  console.call = (callback, edge) => {
    const before = snapshot(console);
    callback();
    if (edge) isDown[edge.button] = edge.isDown;
    labels.push({
      action: actionOf(before, snapshot(console), edge?.button),
      isInPlay: before.screen === "play" || before.screen === "clearing",
      isDirectionHeld: Boolean(isDown[Button.Left] || isDown[Button.Right]),
    });
  };
  console.play(moves);
  return labels;
}
