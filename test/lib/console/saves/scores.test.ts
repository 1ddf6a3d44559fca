import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { crc32, fromLatin1, toBase64 } from "../../../../lib/common/bytes.ts";
import { findRecords, restoreRecords } from "../../../../lib/console/flash/scores.ts";
import { Archive } from "../../../../lib/console/saves/archive.ts";
import { recordBytes } from "../../../../lib/console/saves/records.ts";
import { reportOn } from "../../../../lib/console/saves/report.ts";
import { recordFile } from "../../../../src/formats/record-files.ts";
import { ERROR_RECORD } from "../../../../src/formats/records.ts";
import { readBackupFile, writeBackupFile } from "../../../../tools/node/backup-file.ts";
import { backupFolder } from "../../../../tools/node/backup-folder.ts";
import { errorOn, journalOn, recordsOn } from "../../../board/journal.ts";
import { fakeHost, LAYOUTS, newBoard, savesOn } from "../flash/rig.ts";
import { VirtualLink } from "../flash/virtual-link.ts";
import { boardWith, everyCut, gameFor, needsOf, pausedGame, scores, settings } from "./rig.ts";

const folder = mkdtempSync(join(tmpdir(), "tetruino-"));
afterAll(() => rmSync(folder, { recursive: true }));

const OWN = needsOf().fingerprint;
const [BEST, GAME] = [`best.${OWN}`, `game.${OWN}`];
const asMap = (records) => new Map<string, unknown>(Object.entries(records));
const find = (board, host = fakeHost()) => findRecords(new VirtualLink(board), host);
const restore = (board, records, host = fakeHost(), needs = needsOf()) =>
  restoreRecords(new VirtualLink(board), asMap(records), needs, host);

describe("showing", () => {
  test("lists results by mode and rules, races as times, and leaves the board alone", async () => {
    const records = readBackupFile("test/fixtures/scores-backup-v1.json");
    const board = await boardWith(Object.fromEntries(records));
    board.run("var marker = 7");
    const { work } = board.flash;
    const { all, onBoard } = await find(board);
    expect(reportOn(all, onBoard, OWN).split("\n")).toEqual([
      `This config's game options (${OWN}):`,
      "  Marathon, Classic",
      "    1  ABC      12,400",
      "    2  AAA         900",
      "  Sprint, Modern",
      "    1  ABC     1:07.05",
      "  Paused game: Marathon, Classic; score 3,100, rows 12, time 1:23.45",
      "",
      "Other game options (0a1b2c), neither ranked nor resumed with this config:",
      "  Dig, Classic",
      "    1  XYZ     0:41.20",
    ]);
    expect([board.globals.marker, board.flash.work]).toEqual([7, work]);
  });

  test("names a damaged or malformed record, and prints nothing from it", async () => {
    const board = await boardWith({ [BEST]: ["AAA", Array(8).fill([[5, "\x1b[2J"]])] });
    journalOn(board).keep(GAME, "[1,[");
    journalOn(board).keep("tetruino.save.\x1b[2J.0", "x");
    const { all, onBoard, unreadable } = await find(board);
    expect(unreadable).toEqual([BEST, GAME]);
    expect(reportOn(all, onBoard, OWN)).toMatch(/^This config's .*:\n {2}No results yet.$/);
  });
});

describe("a backup file", () => {
  const records = asMap({ [BEST]: scores(1), [GAME]: pausedGame(1), options: settings({}, 1) });

  test("holds every record, and replaces another only on request", () => {
    const path = join(folder, "mine.json");
    writeFileSync(path, "precious");
    expect(() => writeBackupFile(path, records, false)).toThrow(/already exists.*--force/);
    expect(() => writeBackupFile(path, new Map(), true)).toThrow(/no saves/);
    expect(readFileSync(path, "utf8")).toBe("precious");
    writeBackupFile(path, records, true);
    expect(readBackupFile(path)).toEqual(records);
  });

  test.each([
    ["UTF-8 with a byte order mark", (text) => Buffer.from(text)],
    ["UTF-16", (text) => Buffer.from(text, "utf16le")],
    ["big-endian UTF-16", (text) => Buffer.from(text, "utf16le").swap16()],
  ])("opens after an editor has saved it as %s", (_, encode) => {
    const path = join(folder, "shelf-1.json");
    writeBackupFile(path, records, true);
    writeFileSync(path, encode(`\uFEFF${readFileSync(path, "utf8").replaceAll("\n", "\r\n")}`));
    expect(readBackupFile(path)).toEqual(records);
    expect(new Archive(backupFolder(folder), "1").records).toEqual(records);
  });

  const holding = (record, bytes, version = 1) => {
    const good = { [recordFile("options", 0)]: toBase64(recordBytes([])) };
    const saves = { ...good, [recordFile(record, 0)]: toBase64(bytes) };
    return JSON.stringify({ version, state: "finished", saves });
  };
  const newer = fromLatin1(`${crc32(fromLatin1("[2,0]"))}[2,0]`);

  test.each([
    ["cut short", holding(BEST, recordBytes(scores(1))).slice(0, 99), /is damaged, or is not/],
    ["of something else", "null", /is damaged, or is not/],
    ["with nothing in it", '{"version":1,"state":"finished","saves":{}}', /holds no saves/],
    ["in a newer format", holding(BEST, recordBytes(scores(1)), 2), /newer Tetruino/],
    ["with a newer record", holding(BEST, newer), /newer Tetruino/],
    ["with an unknown record", holding("other", recordBytes(0)), /does not know/],
    ["with a wrong checksum", holding(BEST, recordBytes(scores(1)).slice(1)), /record \(best/],
    ["with six places", holding(BEST, recordBytes(scores(1, 6))), /record \(best/],
    ["with half a game", holding(GAME, recordBytes(pausedGame(1).slice(0, 7))), /record \(game/],
    ["with text for a setting", holding("options", recordBytes(["1"])), /record \(options/],
  ])("%s is refused", (_, text, message) => {
    const path = join(folder, "bad.json");
    writeFileSync(path, text);
    expect(() => readBackupFile(path)).toThrow(message);
  });

  test("that is missing is named", () => {
    expect(() => readBackupFile("absent.json")).toThrow(/absent.json: there is no such file/);
  });
});

describe("restoring", () => {
  const before = { [BEST]: scores(1), [GAME]: pausedGame(1), options: settings({}, 1) };
  const backedUp = { [BEST]: scores(2), options: settings({}, 0) };

  test("replaces what the backup has, and keeps a copy each time", async () => {
    const [board, host] = [await boardWith(before), fakeHost()];
    await restore(board, backedUp, host);
    expect(recordsOn(board)).toEqual({ ...before, ...backedUp });
    expect(board.globals.tetruino.name).toBe(OWN);
    await restore(board, { [BEST]: scores(3) }, host);
    const copy = join(folder, "copy.json");
    writeFileSync(copy, host.kept.get("before-restore-1"));
    expect(readBackupFile(copy)).toEqual(asMap(before));
    expect(host.notes.join()).toContain("before-restore-2");
  });

  test.each(LAYOUTS)("works on the flash of a %s, and leaves the last error", async (layout) => {
    const board = await boardWith(before, gameFor(), newBoard(layout));
    journalOn(board).keep(ERROR_RECORD, "boom");
    await restore(board, backedUp);
    expect([recordsOn(board), errorOn(board)]).toEqual([{ ...before, ...backedUp }, "boom"]);
  });

  test("cut anywhere, leaves each record as it was or as restored", async () => {
    const original = await boardWith(before);
    const restoring = (link) => restoreRecords(link, asMap(backedUp), needsOf(), fakeHost());
    const outcomes = new Set();
    for await (const { board } of everyCut(original, restoring)) {
      const found = recordsOn(board);
      for (const name in before) {
        expect([before[name], backedUp[name] ?? before[name]]).toContainEqual(found[name]);
      }
      outcomes.add(JSON.stringify(found));
      await restore(board, backedUp);
      expect(recordsOn(board)).toEqual({ ...before, ...backedUp });
    }
    expect(outcomes.size).toBe(3);
  });

  test("leaves on the computer what does not fit, where it is still shown", async () => {
    const [board, host] = [await boardWith(before, gameFor(), newBoard("smallPages")), fakeHost()];
    await restore(board, { "best.0a1b2c": scores(2), "game.0a1b2c": pausedGame(2) }, host);
    expect(recordsOn(board)).toEqual(before);
    const { all, onBoard } = await find(board, host);
    expect(reportOn(all, onBoard, OWN)).toMatch(
      /\(0a1b2c\), kept on this computer.*\n.*\n.*500,002/,
    );
  });

  test("never moves the running game's saves away to suit another config", async () => {
    const board = await boardWith(before, gameFor(), newBoard("smallPages"));
    const [files, needs] = [savesOn(board), needsOf({ game: { width: 8 } })];
    await expect(restore(board, backedUp, fakeHost(), needs)).rejects.toThrow(/Flash this config/);
    expect(savesOn(board)).toEqual(files);
  });
});
