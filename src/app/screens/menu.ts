/** One item at a time. Left and right change it, start leaves, and the others go to another item. */
import { Button, isSideways } from "../../../hal/button.ts";
import { min } from "../../engine/maths.ts";
import { Effect, type Hooks } from "../base/hooks.ts";
import type { Screen, Showable } from "../base/screen.ts";
import { COLOURS, LEVEL, RULES } from "../settings/list.ts";
import type { Parts } from "./parts.ts";

/** What pressing right does on an item. */
export const enum Command {
  ChangeSetting,
  ShowScores,
  MapButtons,
  ResetSettings,
  EraseScores,
}

/** The fields of an entry of MENU_ITEMS. */
export const enum ItemField {
  Command = 0,
  /** Only a setting has a slot. */
  Slot = 1,
  Label = 2,
  /** The names of a setting's values start here, as does what a command says at each press. */
  FirstName = 3,
}

/** Left, down and right, in the font. */
const ARROWS = "<;>";
/** A command that destroys something asks first. */
const PRESSES_TO_DESTROY = 2;

interface Reports {
  closed(): void;
  scoresAsked(): void;
  buttonsAsked(): void;
  eraseConfirmed(): void;
}

interface Menu extends Showable {
  /** Shows the menu again at the item where it was left. */
  showAgain(): void;
}

export function createMenu(parts: Parts, hooks: Hooks, report: Reports): Menu {
  const { GRAVITY, MENU_ITEMS, TITLE_PICTURE } = parts.tables;
  const { pages, settings } = parts;
  const { values } = settings;
  let itemIndex = 0;
  let item: string[];
  let command: Command;
  let slot: number;
  /** How often right has been pressed on a command. */
  let rightPresses: number;

  function levelCount(): number {
    return GRAVITY[values[RULES.slot]].length;
  }

  function drawItem(): void {
    values[LEVEL.slot] = min(values[LEVEL.slot], levelCount() - 1);
    const value = command === Command.ChangeSetting ? values[slot] : rightPresses;
    const name = item[ItemField.FirstName + value] || `${value + 1}`;
    const showsColours = slot === COLOURS.slot;
    pages.show(
      [[item[ItemField.Label], name, showsColours ? "" : ARROWS]],
      showsColours ? TITLE_PICTURE : undefined,
    );
  }

  function openItem(step: number): void {
    itemIndex = (itemIndex + step + MENU_ITEMS.length) % MENU_ITEMS.length;
    item = MENU_ITEMS[itemIndex].split(",");
    command = +item[ItemField.Command];
    slot = +item[ItemField.Slot];
    rightPresses = 0;
    drawItem();
  }

  function changeSetting(step: number): void {
    const count = item.length - ItemField.FirstName || levelCount();
    values[slot] = (values[slot] + step + count) % count;
    settings.applyPalette();
    drawItem();
  }

  function runCommand(): void {
    if (command === Command.MapButtons) {
      report.buttonsAsked();
    } else if (command === Command.ShowScores) {
      report.scoresAsked();
    } else {
      rightPresses = min(rightPresses + 1, PRESSES_TO_DESTROY);
      if (rightPresses === PRESSES_TO_DESTROY) {
        if (command === Command.ResetSettings) settings.adopt([]);
        else report.eraseConfirmed();
      }
      drawItem();
    }
  }

  const screen: Screen = {
    name: "menu",
    press(button) {
      if (button === Button.Start) report.closed();
      else if (!isSideways(button))
        openItem(button === Button.Down || button === Button.Drop ? 1 : -1);
      else if (command === Command.ChangeSetting) changeSetting(button === Button.Right ? 1 : -1);
      else if (button === Button.Right) runCommand();
      else openItem(0);
      hooks.onEffect(Effect.Move);
    },
    tick: pages.tick,
  };

  return { screen, show: () => openItem(-itemIndex), showAgain: drawItem };
}
