/** Games that come close to using up the Pico's variables, or that do. */
import { parseConfig } from "../../lib/console/config/schema.ts";
import { erase } from "../../lib/console/flash/erase.ts";
import { flashFirmware } from "../../lib/console/flash/flash-firmware.ts";
import { findRecords } from "../../lib/console/flash/scores.ts";
import { JOURNAL_VARIABLES, spareVariables } from "../../lib/console/flash/spare-memory.ts";
import { saveNeeds } from "../../lib/console/saves/needs.ts";
import { Repl } from "../../lib/espruino/flasher/repl.ts";
import { journalOn } from "../board/journal.ts";
import { fakeHost } from "../lib/console/flash/rig.ts";
import { firmwareFor } from "../support/firmware.ts";
import { typeAt } from "./memory.ts";
import { describeOnPico, PicoHandheld } from "./rig.ts";

const SHAPE_ROWS = ["#####", "..#..", ".###.", "###..", "..###", ".##..", "####."];

function withShapes(count: number) {
  const shapes = Array.from({ length: count }, (_, n) => ({
    name: String.fromCharCode(65 + n),
    rows: [0, 1, 2, 3, 4].map((row) =>
      row === 2 ? "##@##" : SHAPE_ROWS[(n + row * (n >> 2)) % 7],
    ),
  }));
  return {
    matrix: { driver: "sk6812rgbw", width: 32, height: 32, limitMilliamps: 4000 },
    game: { width: 16, height: 32, startRows: 20, shapes },
  };
}

describeOnPico("memory", (image) => {
  test.each([
    ["the default game without native code", { features: { native: false } }],
    ["the largest matrix, with 14 large shapes", withShapes(14)],
    [
      "the largest matrix, with Modern rules",
      { ...withShapes(0), game: { width: 16, height: 32, rules: "modern" } },
    ],
  ])("%s plays and saves with no more memory than `flash` makes sure of", async (_, file) => {
    const handheld = await PicoHandheld.flashed(image, file);
    const { pico } = handheld;
    const needs = saveNeeds(handheld.config);
    const [, [name, longestScores]] = needs.longest;
    const board = handheld.flash();
    // The last place of each table is one that any game can take.
    journalOn(board).keep(name, longestScores.replaceAll('[9999999999,"AAA"]]', '[0,"AAA"]]'));
    pico.setStorage(board.flashMap.memory.bytes);
    await handheld.powerCycle().overUsb(async (link) => {
      const repl = await Repl.reach(link);
      await repl.hold();
      const spare = (await spareVariables(repl, needs)) - JOURNAL_VARIABLES;
      await repl.load();
      const free = await repl.freeVariables();
      expect(free).toBeGreaterThanOrEqual(spare);
      // Each link of this chain takes two variables.
      typeAt(pico, `global.hog=0;(n=>{while(n--)hog={h:hog}})(${(free - spare) >> 1})`);
      pico.run(5000);
    });

    handheld.tap("left", "drop", "drop", "right", "start").wait(500).tap("drop", "start").wait(600);
    expect(handheld.pausedGame()).toBeDefined();
    handheld.resume();
    for (let drops = 0; drops < 40 && handheld.pausedGame(); drops++)
      handheld.tap("drop").wait(250);
    handheld.wait(1500).tap("right", "start").wait(600).tap("left").wait(600);
    expect(handheld.error()).toBeUndefined();
    expect(handheld.results()).toContainEqual([expect.any(Number), "BAA"]);
  });

  test("a game that could run out is refused, and the old one runs again", async () => {
    const handheld = (await PicoHandheld.flashed(image)).powerCycle().wait(200);
    const firmware = await firmwareFor();
    // The first of these starts, with too little to spare. The second runs out as it starts.
    for (const isHungry of ["process.memory().free>200", "hog.length<120"]) {
      const hog = Buffer.from(`;var hog=[];while(${isHungry})hog.push(new Uint8Array(450))`);
      const greedy = {
        ...firmware,
        image: Buffer.concat([firmware.image, hog]),
        rebuild: undefined,
      };
      const flashing = handheld.overUsb((link) =>
        flashFirmware(link, greedy, parseConfig({}), fakeHost()),
      );
      await expect(flashing).rejects.toThrow(/needs more memory.*old game runs again/);
    }
  });

  test.each([
    ["scores", (link, host) => findRecords(link, host)],
    ["erase", (link, host) => erase(link, {}, host)],
    [
      "flash",
      async (link, host) => flashFirmware(link, await firmwareFor(), parseConfig({}), host),
    ],
  ])("`%s` reaches a board whose memory is all used up", async (name, command) => {
    const handheld = (await PicoHandheld.flashed(image)).powerCycle().wait(200);
    const paused = handheld.tap("start", "drop", "start").wait(300).pausedGame();
    typeAt(handheld.pico, "for(var hog;;)hog={next:hog}");
    handheld.wait(5000);
    const result = await handheld.overUsb((link) => command(link, fakeHost()));
    if (name === "scores") expect([...result.onBoard.values()]).toEqual([paused]);
    expect(handheld.pausedGame()).toEqual(paused);
  });
});
