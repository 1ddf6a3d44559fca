/** Polls gamepads, which send no events. Controls have the numbers of the W3C's standard layout. */
import { Button } from "../../hal/button.ts";
import type { Switches } from "../platform/switches.ts";

const BUTTON_OF_CONTROL: Record<number, Button> = {
  0: Button.RotateLeft,
  1: Button.RotateRight,
  2: Button.Hold,
  3: Button.Drop,
  4: Button.Hold,
  5: Button.Hold,
  9: Button.Start,
  12: Button.Drop,
  13: Button.Down,
  14: Button.Left,
  15: Button.Right,
};

/** A stick lets go nearer the middle than it takes hold, so that it cannot chatter. */
const STICK_PRESS = 0.6;
const STICK_RELEASE = 0.4;

/** The left stick never drops: a thumb strays upwards too easily. */
function stickPushes([x = 0, y = 0]: readonly number[]): [Button, number][] {
  return [
    [Button.Left, -x],
    [Button.Right, x],
    [Button.Down, y],
  ];
}

/** Each control that is down now, and the button that it works. */
function readControls(pads: Gamepad[], before: Map<string, Button>): Map<string, Button> {
  const down = new Map<string, Button>();
  for (const pad of pads) {
    pad.buttons.forEach(({ pressed }, control) => {
      if (pressed && control in BUTTON_OF_CONTROL) {
        down.set(`gamepad ${pad.index} control ${control}`, BUTTON_OF_CONTROL[control]);
      }
    });
    for (const [button, push] of stickPushes(pad.axes)) {
      const holder = `gamepad ${pad.index} stick ${button}`;
      if (push > (before.has(holder) ? STICK_RELEASE : STICK_PRESS)) down.set(holder, button);
    }
  }
  return down;
}

export function listenToGamepads(switches: Switches): void {
  let before = new Map<string, Button>();
  let request = 0;

  // Only changes count, so that a control held through a loss of focus stays let go.
  const poll = (): void => {
    const pads = navigator.getGamepads().filter((pad) => pad !== null);
    const now = readControls(pads, before);
    for (const holder of before.keys()) if (!now.has(holder)) switches.hold(holder, undefined);
    for (const [holder, button] of now) if (!before.has(holder)) switches.hold(holder, button);
    before = now;
    cancelAnimationFrame(request);
    if (pads.length) request = requestAnimationFrame(poll);
  };
  addEventListener("gamepadconnected", poll);
}
