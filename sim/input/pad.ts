/** Lets a mouse, or any number of fingers, work the buttons drawn on the handheld. */
import { BUTTON_NAMES, type Button, type ButtonName } from "../../hal/button.ts";
import type { Handheld } from "../device/handheld.ts";
import { isFitted } from "../platform/browser-hal.ts";

function buttonAt(target: EventTarget | null): Button | undefined {
  const cap = target instanceof Element && target.closest<HTMLElement>("[data-button]");
  return cap ? BUTTON_NAMES.indexOf(cap.dataset.button as ButtonName) : undefined;
}

export function mountPad(shell: HTMLElement, handheld: Handheld): void {
  const { switches } = handheld;
  const caps = [...shell.querySelectorAll<HTMLButtonElement>("[data-button]")];

  shell.addEventListener("pointerdown", (event) => {
    shell.focus({ preventScroll: true });
    if (event.button === 0) switches.hold(`pointer ${event.pointerId}`, buttonAt(event.target));
  });
  for (const type of ["pointerup", "pointercancel"] as const) {
    addEventListener(type, ({ pointerId }) => switches.hold(`pointer ${pointerId}`, undefined));
  }

  for (const cap of caps) {
    // A cap with the focus would take Space and Enter for itself.
    cap.addEventListener("mousedown", (event) => event.preventDefault());
    // A long touch is a held button, not a call for the context menu.
    cap.addEventListener("contextmenu", (event) => event.preventDefault());
    // The keyboard and screen readers click without a pointer.
    cap.addEventListener("click", ({ pointerType }) => {
      if (pointerType) return;
      switches.hold("click", buttonAt(cap));
      switches.hold("click", undefined);
    });
  }

  const refresh = (): void => {
    for (const cap of caps) {
      const button = buttonAt(cap) as Button;
      cap.classList.toggle("held", switches.isHeld(button));
      cap.disabled = !isFitted(handheld.shown.config, button);
    }
  };
  switches.changed.listen(refresh);
  handheld.gameChanged.follow(refresh);
}
