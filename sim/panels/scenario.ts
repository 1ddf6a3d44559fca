/** Opens a scenario file, and hands its game to the player. */
import { checkScenarioSize } from "../../lib/scenario/parse.ts";
import { alertBox, button, hint, row, setText } from "../common/dom.ts";
import { configWith } from "../device/config-with.ts";
import { checkedScenario } from "../device/game.ts";
import type { Handheld } from "../device/handheld.ts";
import type { Preview } from "../device/preview.ts";
import { filePicker, type OpenFile, readInto } from "./files.ts";

const ADVICE = "A scenario is a game situation in a JSON file. Open one, or drop it on the page.";

/** Returns a function that opens a scenario file, for files that are dropped on the page. */
export function mountScenarioPanel(
  container: HTMLElement,
  handheld: Handheld,
  preview: Preview,
  showGame: () => void,
): OpenFile {
  const message = Object.assign(hint(), { role: "status" });
  const problem = alertBox();
  const again = button("Play it again", () => {});
  const close = button("Close it", () => handheld.powerOn(preview.config));

  const play = (text: string, name: string): void => {
    const { game, scenario } = checkedScenario(text, name);
    handheld.powerOn(configWith(game, preview.file, name), { scenario });
    message.textContent = `Playing on from ${name}. No score is kept until you close it.`;
    again.onclick = () => play(text, name);
    showGame();
  };
  const open: OpenFile = (file) =>
    readInto(problem, file, checkScenarioSize, (text) => play(text, file.name));

  handheld.gameChanged.follow(() => {
    const { isScenario } = handheld.own;
    if (!isScenario) setText(message, ADVICE);
    again.hidden = close.hidden = !isScenario;
  });
  const picker = filePicker(open);
  const choose = button("Open a scenario…", () => picker.click());
  container.append(message, row(choose, again, close), picker, problem);
  return open;
}
