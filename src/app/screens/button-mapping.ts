/**
 * Asks for a button for each action in turn; start skips one. The two buttons concerned trade
 * actions, and the ninth has one even if it is not fitted. Only play is remapped, so the menu can always be reached.
 */
import { Button } from "../../../hal/button.ts";
import { Action } from "../../engine/actions.ts";
import type { Screen, Showable } from "../base/screen.ts";
import type { AppTables } from "../base/tables.ts";
import type { Cards } from "../picture/cards.ts";
import { Icon } from "../picture/icons.ts";
import { type Settings, slotOfButton } from "../settings/settings.ts";

export function createButtonMapping(
  tables: AppTables,
  cards: Cards,
  settings: Settings,
  report: { finished(): void },
): Showable {
  const { values } = settings;
  let asked = Action.Left;

  function iconOf(action: Action): Icon {
    const icons = [
      Icon.MoveLeft,
      Icon.MoveRight,
      Icon.SoftDrop,
      Icon.HardDrop,
      Icon.Restart,
      Icon.Reset,
      Icon.Swap,
    ];
    return action === Action.TurnHalf ? Icon.HalfTurn : icons[action] || Icon.Buttons;
  }

  /** Goes through the actions by number, and passes over any that keeps its button. */
  function askFrom(action: Action): void {
    const prompt = tables.BUTTON_PROMPTS[action];
    asked = action;
    if (prompt)
      cards.show({
        icon: iconOf(action),
        text: "?",
        caption: `${prompt}: PRESS A BUTTON. START SKIPS`,
        isCaptionNeeded: true,
      });
    else if (prompt === "") askFrom(action + 1);
    else report.finished();
  }

  const screen: Screen = {
    name: "button mapping",
    press(button) {
      if (button !== Button.Start) {
        const otherButton = settings.buttonFor(asked);
        values[slotOfButton(otherButton)] = settings.actionOf(button);
        values[slotOfButton(button)] = asked;
      }
      askFrom(asked + 1);
    },
    tick: cards.tick,
    covers: undefined,
  };

  return { screen, show: () => askFrom(0) };
}
