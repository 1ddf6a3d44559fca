/** Finds which pin each button really pulls low. */
import { BUTTON_NAMES } from "../../hal/button.ts";
import type { Config } from "../config/schema.ts";
import type { Maker } from "./maker.ts";

type Buttons = Config["buttons"];

export interface ButtonFindings {
  /** The keys of `buttons` to change. */
  changes: Partial<Buttons>;
  /** Faults in the wiring that no change of config can mend. */
  faults: string[];
}

/** Has the maker hold each button in turn, starting with none. `lowPins` reads the board's pins. */
export async function checkButtons(
  buttons: Buttons,
  maker: Maker,
  lowPins: (pins: string[]) => Promise<string[]>,
): Promise<ButtonFindings> {
  const pins = Object.values(buttons).filter((pin) => pin !== null);
  const stuck = await lowPins(pins);
  const faults = stuck.map(
    (pin) =>
      `${pin} is low with no button held. Look for a short to ground; a four-legged switch ` +
      "that is turned by 90° is always closed.",
  );
  const working = pins.filter((pin) => !stuck.includes(pin));
  const changes: Partial<Buttons> = {};
  for (const name of BUTTON_NAMES) {
    const pin = buttons[name];
    if (pin === null) continue;
    if (!(await maker.hold(name))) break;
    const low = await lowPins(working);
    if (low.length > 1) {
      faults.push(
        `${name} pulls ${low.join(" and ")} low together. Look for a short between them.`,
      );
    } else if (low.length === 1) {
      if (low[0] !== pin) changes[name] = low[0];
    } else if (!stuck.includes(pin)) {
      faults.push(`${name} does nothing. Check its wires, to ${pin} and to ground.`);
    }
  }
  return { changes, faults };
}
