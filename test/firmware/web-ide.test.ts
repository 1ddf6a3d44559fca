/** `dist/firmware.js` on a board that no flasher has laid out, which keeps its journal in files. */
import { toLatin1 } from "../../lib/common/bytes.ts";
import { recordBytes } from "../../lib/console/saves/records.ts";
import { recordFile } from "../../src/formats/record-files.ts";
import { errorOn, recordsOn } from "../board/journal.ts";
import { withNative } from "../support/firmware.ts";
import { Handheld } from "../support/handheld.ts";
import { readIcons } from "../support/read-text.ts";
import { times } from "../support/scenarios.ts";

const FILE = withNative(false);
const lockedCells = (handheld) => handheld.cells().length - 4;
const goOn = (handheld) => handheld.tap("start").wait(1000);

test("it saves pause after pause, though its files fill Storage again and again", async () => {
  const handheld = await Handheld.flashed(FILE);
  const { storage } = handheld.board;
  storage.write("the game", "x".repeat(38_000));
  handheld.boot().tap("start", "drop", "start");
  for (let turn = 0; turn < 60; turn++) {
    const before = recordsOn(handheld.board);
    goOn(handheld).tap(turn % 2 ? "left" : "right", "start");
    expect([turn, recordsOn(handheld.board)]).not.toEqual([turn, before]);
  }
  expect(storage.compactions).toBeGreaterThan(1);
  const pit = handheld.tap("start").picture();
  expect(handheld.powerCycle().tap("start").picture()).toEqual(pit);
});

test("it takes in the saves that an earlier release left as files", async () => {
  const first = (await Handheld.playing(FILE)).tap("drop", "start");
  const [records, handheld] = [recordsOn(first.board), await Handheld.flashed(FILE)];
  const { storage } = handheld.board;
  for (const [name, value] of Object.entries(records)) {
    storage.write(recordFile(name, 1), toLatin1(recordBytes(value)));
    storage.write(recordFile(name, 0), "\xff", 0, 900);
  }
  expect(lockedCells(handheld.boot().tap("start"))).toBe(4);
  expect([recordsOn(handheld.board), storage.list(/save/)]).toEqual([records, []]);
});

test("a full Storage stops nothing", async () => {
  const handheld = await Handheld.flashed(FILE);
  const { storage } = handheld.board;
  storage.write("filler", "x".repeat(storage.getFree() - 60));
  handheld.boot().tap("start", "drop", "start");
  expect(readIcons(handheld.picture())).toEqual(["Pause"]);
  expect(lockedCells(goOn(handheld))).toBe(4);
  handheld.tap(...times(14, "drop")).wait(1100);
  expect([readIcons(handheld.picture()).length, errorOn(handheld.board)]).toEqual([1, undefined]);
});

test("a game whose fence has been moved plays on, and leaves those pages alone", async () => {
  const handheld = await Handheld.laidOut(FILE);
  const { storage, flash } = handheld.board;
  storage.compact();
  const { work } = flash;
  handheld.powerCycle().tap("start", "drop", "start");
  expect([readIcons(handheld.picture()), flash.work]).toEqual([["Pause"], work]);
});
