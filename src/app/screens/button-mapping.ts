/**
 * Asks for a button for each action in turn; start skips one. The two buttons concerned trade
 * actions, so none is ever lost. Only play is remapped, so the menu can always be reached.
 */
import { Button } from "../../../hal/button.ts";
import { ACTIONS, type Action } from "../../engine/actions.ts";
import type { Screen, Showable } from "../base/screen.ts";
import type { Parts } from "./parts.ts";

export function createButtonMapping(parts: Parts, report: { finished(): void }): Showable {
  const { pages, settings } = parts;
  const { values } = settings;
  let asked: Action;

  /** Goes through the actions by number, and passes over any that keeps its button. */
  function askFrom(action: Action): void {
    asked = action;
    if (!ACTIONS[action]) report.finished();
    else if (ACTIONS[action].prompt) pages.show([["PRESS", ACTIONS[action].prompt, "START SKIPS"]]);
    else askFrom(action + 1);
  }

  const screen: Screen = {
    name: "button mapping",
    press(button) {
      if (button !== Button.Start) {
        values[settings.buttonFor(asked)] = values[button];
        values[button] = asked;
      }
      askFrom(asked + 1);
    },
    tick: pages.tick,
  };

  return { screen, show: () => askFrom(0) };
}
