import { PowerCut } from "../board/faults.ts";
import { FlashMemory } from "../board/flash-memory.ts";
import { Handheld } from "../support/handheld.ts";
import { readText } from "../support/read-text.ts";
import { times } from "../support/scenarios.ts";

const lockedCells = (handheld) => handheld.cells().length - 4;

test("nothing is written but at pause, at game over and on leaving the menu", async () => {
  const handheld = await Handheld.start();
  const writes = (act) => {
    const { work } = handheld.board.storage.flash;
    act().wait(50);
    return handheld.board.storage.flash.work > work;
  };
  expect({
    demo: writes(() => handheld.wait(30_000).tap("left")),
    menu: writes(() => handheld.openMenuAt("LEVEL").tap("right")),
    leavingMenu: writes(() => handheld.tap("start")),
    play: writes(() => handheld.tap("start", "drop", "drop").wait(5000)),
    pause: writes(() => handheld.tap("start")),
    paused: writes(() => handheld.wait(20_000).tap("start", "drop")),
    gameOver: writes(() => handheld.tap(...times(25, "drop"))),
  }).toEqual({
    demo: false,
    menu: false,
    leavingMenu: true,
    play: false,
    pause: true,
    paused: false,
    gameOver: true,
  });
});

/** Each different state in which a power cut can leave the flash, during what `save` programs. */
function tornImages(flash: FlashMemory, save: () => void): Uint8Array[] {
  const before = flash.bytes.slice();
  const program = jest.spyOn(flash, "program");
  const startWork = flash.work;
  save();
  const images = [];
  for (let cutAt = 0; cutAt <= flash.work - startWork; cutAt++) {
    const torn = new FlashMemory(before.length, flash.pageBytes);
    torn.bytes.set(before);
    torn.cutPowerAfter(cutAt);
    try {
      for (const [address, data] of program.mock.calls) torn.program(address, data);
    } catch (error) {
      if (!(error instanceof PowerCut)) throw error;
    }
    if (cutAt === 0 || Buffer.compare(torn.bytes, images.at(-1))) images.push(torn.bytes);
  }
  expect(Buffer.compare(images.at(-1), flash.bytes)).toBe(0);
  return images;
}

test.each([1, 2])(
  "with %i saved before, a save cut at any byte leaves that game or the new one",
  async (earlier) => {
    const handheld = await Handheld.start();
    const { flash } = handheld.board.storage;
    handheld.tap(...times(earlier, "start", "drop", "start"), "start", "drop");
    const found = tornImages(flash, () => handheld.tap("start")).map((image) => {
      flash.bytes.set(image);
      return lockedCells(handheld.powerCycle().tap("start")) / 4;
    });
    expect(found.length).toBeGreaterThan(50);
    expect([...new Set(found)]).toEqual([earlier, earlier + 1]);
  },
);

test("a full Storage stops nothing, and keeps the earlier save", async () => {
  const handheld = (await Handheld.playing()).tap("drop", "start");
  const { storage } = handheld.board;
  storage.write("filler", "x".repeat(storage.getFree() - 60));
  handheld.tap("start", "drop", "start");
  expect(readText(handheld.picture())[0]).toBe("SC");
  expect(lockedCells(handheld.tap("start"))).toBe(8);
  expect(lockedCells(handheld.powerCycle().tap("start"))).toBe(4);
  handheld
    .tap(...times(25, "drop"))
    .wait(1100)
    .tap("left", "right", "start");
  expect(storage.read("tetruino.error")).toBeUndefined();
});
