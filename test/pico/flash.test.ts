import { readFileSync } from "node:fs";
import { type FlashOperation, Pico, type Snapshot } from "../../lib/emulator/pico.ts";
import { LinkLost } from "../../lib/flash/link.ts";
import { fakeHost } from "../lib/flash/rig.ts";
import { firmwareFor } from "../support/firmware.ts";
import { describeOnPico, flashGame, PicoHandheld } from "./rig.ts";

const MODERN = { game: { rules: "modern" } };

describeOnPico("flashing", (image) => {
  const hasGame = async (handheld: PicoHandheld, file = {}) => {
    const game = Buffer.from((await firmwareFor(file)).image);
    return Buffer.from(handheld.pico.getStorage()).includes(game);
  };

  test("a new board takes the game, runs it at once, and starts it again on battery", async () => {
    const handheld = new PicoHandheld(new Pico(readFileSync(image))).powerCycle();
    expect(handheld.isDark).toBe(true);
    const host = fakeHost();
    const { board } = await flashGame(handheld.pico, {}, host);
    expect([board.boardId, host.questions]).toEqual(["PICO_R1_3", []]);
    expect([await hasGame(handheld), handheld.isDark]).toEqual([true, false]);
    handheld.pico.unplugUsb();
    expect(handheld.powerCycle().wait(200).tap("start").cells()).toHaveLength(4);
    expect(handheld.error()).toBeUndefined();
  });

  describe("over a game in play", () => {
    let handheld: PicoHandheld;
    let inPlay: Snapshot;
    let results: [number, string][];

    beforeAll(async () => {
      handheld = (await PicoHandheld.flashed(image)).powerCycle().wait(200);
      handheld.tap("start").loseGame().tap("start", "drop");
      results = handheld.results();
      inPlay = handheld.pico.snapshot();
    });
    beforeEach(() => handheld.pico.restore(inPlay));

    test("the new game replaces it, and the scores are kept", async () => {
      await flashGame(handheld.pico, MODERN);
      handheld.pico.unplugUsb();
      expect(results).toHaveLength(1);
      expect([await hasGame(handheld, MODERN), handheld.results()]).toEqual([true, results]);
      // Only Modern's first piece can be held.
      const first = handheld.powerCycle().wait(200).tap("start").picture();
      expect(handheld.tap("hold").picture()).not.toEqual(first);
      expect(handheld.error()).toBeUndefined();
    });

    /** Flashes again, and tears the first operation that `isWhere` picks. */
    async function flashUntilCut(
      isWhere: (operation: FlashOperation) => boolean,
      host = fakeHost(),
    ) {
      const { pico } = handheld;
      pico.onFlashOperation = (operation) => {
        if (isWhere(operation)) pico.cutPowerAtFlashOperation(1, { isTorn: true });
      };
      await expect(flashGame(pico, MODERN, host)).rejects.toThrow(LinkLost);
      pico.onFlashOperation = undefined;
      pico.unplugUsb();
      handheld.powerCycle().wait(200);
    }

    test("a power cut while the new game is written leaves a game, and the scores", async () => {
      let [step, words] = ["", 0];
      const progress = (name: string) => {
        step = name;
      };
      const isWellUnderWay = () => step === "Writing the game" && ++words === 1000;
      await flashUntilCut(isWellUnderWay, { ...fakeHost(), progress });
      expect(handheld.tap("start").cells()).toHaveLength(4);
      expect([await hasGame(handheld, MODERN), handheld.results()]).toEqual([false, results]);
    });

    test("a power cut in an erase wipes Storage, and flashing again restores the scores", async () => {
      const host = fakeHost();
      await flashUntilCut(({ kind }) => kind === "erase", host);
      expect([handheld.isDark, handheld.results()]).toEqual([true, []]);
      await flashGame(handheld.pico, MODERN, host);
      expect([handheld.isDark, handheld.results()]).toEqual([false, results]);
    });
  });
});
