/** The real game on the virtual board, with the power cut at every flash operation of every save. */
import assert from "node:assert";
import { PowerCut } from "../board/faults.ts";
import { FLASH_CHIPS } from "../board/flash-map.ts";
import type { FlashMemory } from "../board/flash-memory.ts";
import { journalOn, textsOn } from "../board/journal.ts";
import { seededWords } from "../board/random.ts";
import { withNative } from "../support/firmware.ts";
import { Handheld } from "../support/handheld.ts";
import { times } from "../support/scenarios.ts";

type Act = (handheld: Handheld) => unknown;

/** Saving is JavaScript in every build, and thousands of boots are quicker with no native code. */
const FILE = withNative(false);

/** Start begins or resumes a game, and the wait outlasts the second for getting ready. */
const goOn = (handheld) => handheld.tap("start").wait(1000);
/** This stops at the final pit, before the initials come. */
const lose = (handheld) => handheld.tap(...times(14, "drop"));
const signAndPlayAgain = (handheld) => handheld.wait(1100).tap("start", "start");
const withAPause = (handheld) => goOn(handheld.tap("drop", "start")).tap("drop");

/** Leaves too little room in the area for the next save. */
function fillArea(handheld: Handheld): Handheld {
  const { board } = handheld;
  const journal = journalOn(board);
  for (let count = 0; ; count++) {
    const [before, erases] = [board.flash.bytes.slice(), board.flash.pageErases.length];
    journal.keep("filler", `${count}`.padEnd(40));
    if (board.flash.pageErases.length === erases) continue;
    board.flash.bytes.set(before);
    return handheld.powerCycle();
  }
}

const SAVES: Record<string, [leadUp: Act, save: Act]> = {
  "a first pause": [(h) => h.tap("start", "drop"), (h) => h.tap("start")],
  "a later pause": [(h) => withAPause(h.tap("start")), (h) => h.tap("start")],
  "a game over": [(h) => withAPause(signAndPlayAgain(lose(h.tap("start")))), lose],
  signing: [(h) => lose(h.tap("start")).wait(1100).tap("right"), (h) => h.tap("start")],
  "leaving the menu": [
    (h) => h.change({ LEVEL: 1 }).openMenuAt("LEVEL").tap("right"),
    (h) => h.tap("drop", "start"),
  ],
  "erasing the scores": [
    (h) =>
      lose(h.tap("start")).wait(1100).tap("start").powerCycle().tap("rotateRight", "rotateRight"),
    (h) => h.hold("right", 2100),
  ],
  "a change of area": [
    (h) => {
      signAndPlayAgain(lose(h.change({ LEVEL: 1 }).tap("start"))).tap("drop", "start");
      goOn(fillArea(h)).tap("drop");
    },
    (h) => h.tap("start"),
  ],
};

/** Each change that `act` makes to the flash, as a function that makes it again. */
function changesOf(flash: FlashMemory, act: () => void): { work: number; redo(): void } {
  const [start, calls] = [flash.work, []];
  for (const method of ["program", "erasePage"] as const) {
    const change = flash[method].bind(flash);
    jest.spyOn(flash, method).mockImplementation((address, data) => {
      calls.push(() => change(address, data));
      change(address, data);
    });
  }
  act();
  jest.restoreAllMocks();
  return { work: flash.work - start, redo: () => calls.map((call) => call()) };
}

/** Leaves the flash as a cut after this much work would. */
function cutShort(flash: FlashMemory, from: Uint8Array, redo, work: number, tornBits: number) {
  flash.bytes.set(from);
  flash.cutPowerAfter(work, tornBits);
  // Jest's `toThrow` would work out the stack trace of each of thousands of cuts.
  assert.throws(redo, PowerCut);
  flash.restorePower();
}

function expectOldOrNew(found, old, fresh, where): void {
  const isStray = (name) => found[name] !== old[name] && found[name] !== fresh[name];
  expect([where, Object.keys({ ...found, ...old, ...fresh }).filter(isStray)]).toEqual([where, []]);
}

const CASES = [
  ...Object.keys(SAVES).map((name) => [name, "pico"]),
  ...["wifi", "esp32", "smallPages"].map((chip) => ["a change of area", chip]),
];

test.each(CASES)(
  "%s, cut at every operation on a %s's flash, clean and torn",
  async (name, chip) => {
    const [leadUp, save] = SAVES[name];
    const handheld = await (chip === "esp32"
      ? Handheld.laidOut({ board: chip }, { chip })
      : Handheld.laidOut(FILE, { flash: FLASH_CHIPS[chip] }));
    const { board } = handheld;
    const { flash } = board;
    leadUp(handheld);
    board.onFlashChange = undefined;
    const [start, old, erases] = [flash.bytes.slice(), textsOn(board), flash.pageErases.length];
    const { work, redo } = changesOf(flash, () => save(handheld));
    const [fresh, random, outcomes] = [textsOn(board), seededWords(1), new Set()];
    expect(fresh).not.toEqual(old);
    expect(flash.pageErases.length > erases).toBe(name === "a change of area");

    for (let at = 0; at < work; at += 4) {
      for (const tornBits of [0, random()]) {
        cutShort(flash, start, redo, at, tornBits);
        const [left, found, workBefore] = [flash.bytes.slice(), textsOn(board), flash.work];
        expectOldOrNew(found, old, fresh, [at, tornBits]);
        outcomes.add(JSON.stringify(found));
        // Starting writes nothing, so it has no operation at which to be cut.
        handheld.powerCycle();
        const isLit = board.strip.some((byte) => byte > 0);
        expect([at, isLit, flash.work - workBefore]).toEqual([at, true, 0]);

        // What leaves the torn entry behind is the next save, which is cut too.
        const next = { ...found, next: "the next save" };
        const recovery = changesOf(flash, () => journalOn(board).keep("next", next.next));
        expect(textsOn(board)).toEqual(next);
        for (const again of [0, 4 * (random() % (recovery.work / 4)), recovery.work - 4]) {
          cutShort(flash, left, recovery.redo, again, random());
          expectOldOrNew(textsOn(board), found, next, [at, tornBits, again]);
        }
      }
    }
    expect(outcomes).toContain(JSON.stringify(old));
  },
);

test("in play no Storage file is made, deleted or compacted, and only a save erases", async () => {
  const handheld = await Handheld.laidOut(FILE);
  const { flash, storage } = handheld.board;
  const [files, firstPage] = [storage.getStats(), flash.bytes.slice(0, 16_384)];
  flash.pageErases.length = 0;
  for (let turn = 0; turn < 150; turn++) {
    const { work } = flash;
    goOn(handheld).tap(turn % 2 ? "left" : "right");
    expect(flash.work).toBe(work);
    handheld.tap("start");
    if (turn % 50 === 0) handheld.powerCycle().wait(121_000).tap("left").wait(200);
  }
  expect(new Set(flash.pageErases)).toEqual(new Set([16_384, 32_768]));
  expect([storage.getStats(), flash.bytes.slice(0, 16_384)]).toEqual([files, firstPage]);
});
