/** Shows the keys, and rebinds them. */
import { BUTTON_NAMES, type ButtonName } from "../../hal/button.ts";
import { button, element, hint, row } from "../common/dom.ts";
import { type KeyBindings, keyLabel } from "../input/key-bindings.ts";

const BUTTON_LABELS: Record<ButtonName, string> = {
  left: "Left",
  right: "Right",
  down: "Down",
  drop: "Drop",
  rotateRight: "Rotate right",
  rotateLeft: "Rotate left",
  hold: "Hold or flip",
  start: "Start, pause",
};

const ADVICE = "Choose a key to change it. Escape returns to the game.";

/** Makes a control, once chosen, take the next key pressed. Escape and Tab cancel it. */
function takeNextKey(
  control: HTMLElement,
  onAsk: () => void,
  onKey: (code?: string) => void,
): void {
  const finish = (code?: string): void => {
    if (control.ariaPressed !== "true") return;
    control.ariaPressed = "false";
    onKey(code);
  };
  let wasClicked = false;
  control.ariaPressed = "false";
  control.onclick = ({ detail }) => {
    wasClicked = detail > 0;
    control.focus();
    control.ariaPressed = "true";
    onAsk();
  };
  control.onblur = () => finish();
  control.onkeydown = (event) => {
    if (control.ariaPressed !== "true" || event.code === "Tab") return;
    event.preventDefault();
    event.stopPropagation();
    if (event.repeat || !event.code) return;
    finish(event.code === "Escape" ? undefined : event.code);
    if (wasClicked) control.blur();
  };
}

export function mountKeysPanel(container: HTMLElement, bindings: KeyBindings): void {
  const message = Object.assign(hint(ADVICE), { role: "status" });

  const bind = (name: ButtonName, code: string, kept: string[]): string => {
    const loser = BUTTON_NAMES.find((other) => bindings.keysOf(other).includes(code));
    bindings.bind(name, [...kept, code]);
    const loss = loser && loser !== name ? `, and no longer ${BUTTON_LABELS[loser]}` : "";
    const warning = bindings.isRemembered ? "" : " This browser will not remember that.";
    return `${keyLabel(code)} is now ${BUTTON_LABELS[name]}${loss}.${warning}`;
  };

  const keyRow = (name: ButtonName): HTMLElement => {
    const label = BUTTON_LABELS[name];
    const change = element("button", { type: "button", className: "keys" });
    const add = element("button", { type: "button", ariaLabel: `Add a key for ${label}` }, "+");
    for (const control of [change, add]) {
      takeNextKey(
        control,
        () => message.replaceChildren(`Press a key for ${label}, or Escape to leave it.`),
        (code) => {
          const kept = control === add ? bindings.keysOf(name) : [];
          message.textContent = code ? bind(name, code, kept) : ADVICE;
        },
      );
    }
    bindings.changed.follow(() => {
      const keys = bindings.keysOf(name).map(keyLabel);
      change.textContent = keys.join(" or ") || "No key";
      change.ariaLabel = `Key for ${label}: ${change.textContent}`;
    });
    return element("div", { className: "field" }, element("span", {}, label), change, add);
  };

  const reset = button("Reset keys", () => {
    bindings.reset();
    message.textContent = "The keys are those of the config again.";
  });
  container.append(...BUTTON_NAMES.map(keyRow), message, row(reset));
}
