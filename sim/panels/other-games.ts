/** Tells of the paused games that are stored, and that the handheld is not showing. */
import { RECORD_PREFIX } from "../../src/formats/record-files.ts";
import { PAUSED_GAME_PREFIX } from "../../src/formats/records.ts";
import { button, element, hint, row, setText } from "../common/dom.ts";
import { keysStarting } from "../common/storage.ts";
import type { Handheld } from "../device/handheld.ts";
import { filesOfRecord, pausedGameRecord, type Saves } from "../device/saves.ts";
import { swapInWaitingGame, waitingGames } from "../device/waiting-games.ts";

const OF_OTHER_OPTIONS =
  "A paused game is kept for another pit or other pieces. It comes back when Settings has those again.";

export function mountOtherGames(notices: HTMLElement, handheld: Handheld, saves: Saves): void {
  const count = hint();
  const swap = button("Switch to the next", () => {
    const { config } = handheld.own;
    handheld.putDown();
    swapInWaitingGame(config);
    handheld.powerOn(config);
  });
  const waiting = element("div", { className: "notice" }, count, row(swap));
  const ofOtherOptions = hint(OF_OTHER_OPTIONS);
  notices.append(element("div", { id: "other-games" }, waiting, ofOtherOptions));

  handheld.gameChanged.follow(() => {
    const { config, files } = handheld.own;
    const isOwn = files === saves.lasting;
    const { length } = waitingGames(config);
    const ownFiles = filesOfRecord(pausedGameRecord(config));
    const allFiles = keysStarting(RECORD_PREFIX + PAUSED_GAME_PREFIX);
    waiting.hidden = !isOwn || length === 0;
    ofOtherOptions.hidden = !isOwn || allFiles.every((file) => ownFiles.includes(file));
    setText(count, `${length} more paused ${length === 1 ? "game is" : "games are"} waiting.`);
  });
}
