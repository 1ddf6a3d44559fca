import { readFileSync } from "node:fs";
import { fromLatin1, textChecksum, toLatin1 } from "../../lib/common/bytes.ts";
import { openJournal } from "../../src/formats/journal.ts";
import { PowerCut } from "../board/faults.ts";
import { FlashMemory } from "../board/flash-memory.ts";
import { seededWords } from "../board/random.ts";

const AREA_BYTES = 160;

function journalIn(flash: FlashMemory) {
  return openJournal(
    {
      bytes: AREA_BYTES,
      textAt: (area, at, length) =>
        toLatin1(flash.bytes.subarray(area * AREA_BYTES + at).slice(0, length)),
      program: (area, at, text) => flash.program(area * AREA_BYTES + at, fromLatin1(text)),
      wipe: (area) => flash.erasePage(area * AREA_BYTES, AREA_BYTES),
    },
    textChecksum,
  );
}

function textsIn(flash: FlashMemory) {
  const journal = journalIn(flash);
  return JSON.stringify(["a", "b"].map((name) => journal.textOf(name)));
}

const WRITES = ["a=1", "b=two", "a=three", "b=", "b=five", "a=6", "a="].map((w) => w.split("="));

/** Every state that a cut can leave as this is written, the finished one last. */
function* cutsOf(from: Uint8Array, [name, text]: string[], random: () => number) {
  for (let work = 0; ; work += 4) {
    for (const tornBits of [0, random()]) {
      const flash = new FlashMemory(from.length);
      flash.bytes.set(from);
      flash.cutPowerAfter(work, tornBits);
      try {
        expect(journalIn(flash).keep(name, text)).toBe(true);
        return yield flash;
      } catch (error) {
        if (!(error instanceof PowerCut)) throw error;
        yield flash;
      }
    }
  }
}

test("with a cut at every operation, and at every one of the write after, a text is old or new", () => {
  const [random, strays] = [seededWords(3), []];
  let [flash, pairs] = [new FlashMemory(2 * AREA_BYTES), 0];
  const check = (before: FlashMemory, cuts: FlashMemory[]) => {
    const allowed = [textsIn(before), textsIn(cuts.at(-1))];
    strays.push(...cuts.map(textsIn).filter((texts) => !allowed.includes(texts)));
  };
  for (const write of WRITES) {
    const cuts = [...cutsOf(flash.bytes, write, random)];
    check(flash, cuts);
    for (const cut of cuts) {
      const again = [...cutsOf(cut.bytes, [write[0], "again"], random)];
      check(cut, again);
      expect(journalIn(again.at(-1)).textOf(write[0])).toBe("again");
      pairs += again.length;
    }
    flash = cuts.at(-1);
  }
  expect([strays, textsIn(flash)]).toEqual([[], '["","five"]']);
  expect(pairs).toBeGreaterThan(3000);
});

test("a text that does not fit is refused, and the earlier one stays", () => {
  const flash = new FlashMemory(2 * AREA_BYTES);
  const journal = journalIn(flash);
  expect([journal.keep("a", "1"), journal.keep("a", "x".repeat(200))]).toEqual([true, false]);
  expect([journal.textOf("a"), textsIn(flash)]).toEqual(["1", '["1",""]']);
});

test("the same text again is not written", () => {
  const flash = new FlashMemory(2 * AREA_BYTES);
  journalIn(flash).keep("a", "1");
  const { work } = flash;
  expect([journalIn(flash).keep("a", "1"), flash.work]).toEqual([true, work]);
});

test("format 1 opens, and is what is written", () => {
  const [stored, written] = [0, 1].map(() => new FlashMemory(2 * AREA_BYTES));
  stored.bytes.set(readFileSync("test/fixtures/journal-v1.bin"));
  for (const [name, text] of WRITES.slice(0, 6)) journalIn(written).keep(name, text);
  expect([textsIn(stored), written.bytes]).toEqual(['["6","five"]', stored.bytes]);
});
