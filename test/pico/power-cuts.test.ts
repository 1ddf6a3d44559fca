/** A seeded sample of the cuts that test/firmware/power-cuts.test.ts makes, and every erase. */

import { flash } from "../../lib/console/flash/flash.ts";
import type { FlashOperation, Snapshot } from "../../lib/espruino/emulator/pico.ts";
import { PicoLink } from "../../lib/espruino/emulator/pico-link.ts";
import { LinkLost } from "../../lib/espruino/flasher/link.ts";
import { journalOn, recordsOn, textsOn } from "../board/journal.ts";
import { fakeHost, spread } from "../lib/console/flash/rig.ts";
import { gameFor } from "../lib/console/saves/rig.ts";
import { bytesOf, jsonOf } from "../released/captured.ts";
import { describeOnPico, PicoHandheld } from "./rig.ts";

type Act = (handheld: PicoHandheld) => unknown;

/** A save, with a page erase, is done within this long of the press that leads to it. */
const SAVE_MS = 800;
/** Each is cut both clean and torn. A save with fewer operations is cut at all of them. */
const POINTS_IN_A_SAVE = 33;

/** Leaves too little room in the area for the next save. */
function fillArea(handheld: PicoHandheld): PicoHandheld {
  const board = handheld.flash();
  const [{ memory }, journal] = [board.flashMap, journalOn(board)];
  for (let count = 0; memory.pageErases.length === 0; count++) {
    handheld.pico.setStorage(memory.bytes);
    journal.keep("filler", `${count}`.padEnd(300));
  }
  return handheld.powerCycle().wait(200);
}

/** Drops pieces up to the one that ends the game. */
function nearlyLose(handheld: PicoHandheld): void {
  const { pico } = handheld;
  for (const count = pico.flashOperationCount; ; ) {
    const before = pico.snapshot();
    if (handheld.tap("drop").wait(300).pico.flashOperationCount === count) continue;
    pico.restore(before);
    return;
  }
}

function toInitials(handheld: PicoHandheld): PicoHandheld {
  nearlyLose(handheld);
  return handheld.tap("drop").wait(1500);
}

const SAVES: Record<string, [leadUp: Act, save: Act]> = {
  "a pause": [() => {}, (h) => h.press("start")],
  "a game over": [nearlyLose, (h) => h.press("drop")],
  signing: [(h) => toInitials(h).tap("right"), (h) => h.press("start")],
  "leaving the menu": [
    (h) => toInitials(h).tap("start").powerCycle().wait(200).openMenuAt("LEVEL").tap("right"),
    (h) => h.press("start"),
  ],
  "erasing the scores": [
    (h) => toInitials(h).tap("start").powerCycle().wait(200).tap("rotateRight", "rotateRight"),
    (h) => h.press("right").wait(1500),
  ],
  "a change of area": [(h) => fillArea(h).resume().tap("drop"), (h) => h.press("start")],
};

describeOnPico("a power cut", (image) => {
  let handheld: PicoHandheld;
  /** A game in play, with an earlier result and an earlier pause of it saved. */
  let inPlay: Snapshot;

  beforeAll(async () => {
    handheld = (await PicoHandheld.flashed(image)).powerCycle().wait(200);
    handheld.tap("start").loseGame().tap("start", "drop", "start").wait(200).resume().tap("drop");
    inPlay = handheld.pico.snapshot();
  });
  beforeEach(() => handheld.pico.restore(inPlay));

  function switchOnAgain(): void {
    for (const button of ["start", "drop", "right"]) handheld.release(button);
    handheld.powerCycle();
  }

  test.each(Object.keys(SAVES))("in %s leaves a game, and each record old or new", (name) => {
    const [{ pico }, [leadUp, save]] = [handheld, SAVES[name]];
    leadUp(handheld);
    const old = textsOn(handheld.flash());
    const { flashOperations } = pico.startLog();
    save(handheld);
    const savedFrom = pico.snapshot();
    handheld.wait(SAVE_MS);
    pico.startLog();
    const fresh = textsOn(handheld.flash());
    expect(fresh).not.toEqual(old);
    pico.restore(savedFrom);
    pico.run(flashOperations[0].ms - pico.nowMs - 0.1);
    const justBefore = pico.snapshot();

    const erases = flashOperations.flatMap(({ kind }, index) => (kind === "erase" ? index : []));
    expect(erases).toHaveLength(name === "a change of area" ? 1 : 0);
    const count = flashOperations.length;
    const sample =
      count > POINTS_IN_A_SAVE ? spread(POINTS_IN_A_SAVE, count, 1) : flashOperations.keys();
    const points = new Set([...erases, ...sample, count - 1]);
    expect(points.size).toBeGreaterThanOrEqual(name === "erasing the scores" ? 6 : 20);
    for (const index of points) {
      for (const isTorn of [false, true]) {
        pico.restore(justBefore);
        pico.cutPowerAtFlashOperation(index + 1, { isTorn, seed: index + 1 });
        expect(pico.runUntil(() => !pico.isOn, SAVE_MS)).toBe(true);
        switchOnAgain();
        const found = textsOn(handheld.flash());
        const isStray = (key) => found[key] !== old[key] && found[key] !== fresh[key];
        const strays = Object.keys({ ...found, ...old, ...fresh }).filter(isStray);
        expect([index, isTorn, handheld.isDark, strays]).toEqual([index, isTorn, false, []]);
      }
    }
  });

  test("in a torn erase, and again in the next, does not spoil the save after that", () => {
    const { pico } = fillArea(handheld);
    for (const seed of [1, 2]) {
      handheld.resume().tap("drop");
      pico.cutPowerAtFlashOperation(1, { isTorn: true, seed });
      expect(handheld.tap("start").pico.isOn).toBe(false);
      handheld.powerCycle().wait(200);
    }
    const picture = handheld.resume().tap("right", "drop").picture();
    handheld.tap("start").wait(SAVE_MS);
    expect(handheld.powerCycle().wait(200).tap("start").picture()).toEqual(picture);
  });

  test("in each erase of a flash that lays Storage out loses no save, from any computer", async () => {
    const { pico } = handheld;
    const { records } = jsonOf("played.json.br", "6eb1c15");
    pico.setStorage(bytesOf("storage/played.bin.br", "6eb1c15"));
    handheld.powerCycle();
    const game = gameFor();
    const start = pico.snapshot();
    for (let nth = 1; ; nth++) {
      pico.restore(start);
      let erases = 0;
      pico.onFlashOperation = ({ kind }: FlashOperation) => {
        if (kind === "erase" && ++erases === nth)
          pico.cutPowerAtFlashOperation(1, { isTorn: true });
      };
      const error = await flash(new PicoLink(pico), game, fakeHost()).then(
        () => undefined,
        (e) => e,
      );
      pico.onFlashOperation = undefined;
      if (!error) return expect(nth).toBeGreaterThan(4);
      expect(error).toBeInstanceOf(LinkLost);
      pico.unplugUsb();
      pico.powerOn();
      pico.run(2000);
      await flash(new PicoLink(pico), game, fakeHost(false));
      expect([nth, recordsOn(handheld.flash())]).toEqual([nth, records]);
    }
  });
});
