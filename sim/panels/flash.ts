/** Puts the flash button on the page, with a notice while the page plays some other config. */
import refusal from "tetruino:flash-refusal";
import { hint, setText } from "../common/dom.ts";
import type { Handheld } from "../device/handheld.ts";
import type { Preview } from "../device/preview.ts";
import { mountFlashPanel } from "../flash/flash-panel.ts";

const NOTICE = "This flashes flash.config.js, not the settings that you are playing with.";

export function mountFlashButton(
  container: HTMLElement,
  handheld: Handheld,
  preview: Preview,
): void {
  if (refusal !== null) {
    container.append(hint(`This config cannot be flashed. ${refusal}`));
    return;
  }
  const differsFromPreview = (): boolean => preview.differsFromBuilt(handheld.own.config);
  mountFlashPanel(container, { differsFromPreview });

  const notice = Object.assign(hint(), { role: "status" });
  container.append(notice);
  handheld.gameChanged.follow(() => setText(notice, differsFromPreview() ? NOTICE : ""));
}
