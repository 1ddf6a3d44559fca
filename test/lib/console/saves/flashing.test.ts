import { readFileSync } from "node:fs";
import { erase } from "../../../../lib/console/flash/erase.ts";
import { flash } from "../../../../lib/console/flash/flash.ts";
import { recordFile } from "../../../../src/formats/record-files.ts";
import { journalOn, putRecords, recordsOn } from "../../../board/journal.ts";
import { fakeHost, flashBoard, newBoard, savesOn } from "../flash/rig.ts";
import { VirtualLink } from "../flash/virtual-link.ts";
import { boardWith, everyCut, gameFor, needsOf, pausedGame, scores, settings } from "./rig.ts";

const NARROW = { game: { width: 8 } };
const [USUAL_ID, NARROW_ID] = [{}, NARROW].map((file) => needsOf(file).fingerprint);
/** Its journal has areas of 4 KB, which hold the saves of one set of game options. */
const smallBoardWith = (records, game = gameFor()) =>
  boardWith(records, game, newBoard("smallPages"));
const played = (id, seed) => ({ [`best.${id}`]: scores(seed), [`game.${id}`]: pausedGame(seed) });

async function notesFrom(board, file, kept = new Map()) {
  const host = fakeHost(true, kept);
  await flashBoard(board, gameFor(file), host);
  return host.notes.join("\n");
}

describe("saved settings", () => {
  const DIMMER = { matrix: { brightness: 1 }, buttons: { left: "B4", right: "B3" } };

  test("that the config has changed are named, and stay gone when it is changed back", async () => {
    const board = await boardWith({ options: settings({}, 1) });
    expect(await notesFrom(board, DIMMER)).toMatch(/saved for buttons, matrix.brightness\. Other/);
    expect(await notesFrom(board, {})).not.toMatch(/replaces/);
    const isReplaced = (setting) => /buttons|brightness/.test(needsOf().settings[setting].key);
    expect(recordsOn(board).options).toEqual(
      settings({}, 1).map((v, n) => (isReplaced(n) ? 0 : v)),
    );
  });

  test.each([
    ["nothing has changed", gameFor()],
    ["the new game does not start", { ...gameFor(DIMMER), image: Buffer.from("throw 1") }],
  ])("are left alone if %s", async (_, game) => {
    const [board, host] = [await boardWith({ options: settings({}, 1) }), fakeHost()];
    const before = savesOn(board);
    await flashBoard(board, game, host).catch((error) => expect(`${error}`).toMatch(/not start/));
    expect(savesOn(board)).toEqual(before);
    expect(host.notes.join()).not.toMatch(/replaces/);
  });
});

describe("saves of other game options", () => {
  test("stay on the board while they fit, and are pointed out", async () => {
    const records = { [`best.${USUAL_ID}`]: scores(1, 1) };
    const [board, kept] = [await boardWith(records), new Map()];
    expect(await notesFrom(board, NARROW, kept)).toContain(
      `scores of other game options (${USUAL_ID}): kept, but neither ranked nor resumed`,
    );
    expect(recordsOn(board)).toEqual(records);
    expect([...kept.keys()].join()).not.toContain("shelf");
  });

  test("move to the computer when they do not, and come back with their options", async () => {
    const files = [{}, NARROW, { game: { height: 12 } }, { game: { preview: false } }];
    const [board, kept] = [await smallBoardWith({ options: settings({}, 1) }), new Map()];
    for (const [seed, file] of files.entries()) {
      const notes = await notesFrom(board, file, kept);
      expect(/moved scores and a paused game .* to shelf-/.test(notes)).toBe(seed > 0);
      putRecords(board, played(needsOf(file).fingerprint, seed));
    }
    for (const [seed, file] of files.entries()) {
      expect(await notesFrom(board, file, kept)).toMatch(/Brought .* back from shelf-/);
      const own = played(needsOf(file).fingerprint, seed);
      expect(recordsOn(board)).toEqual({ options: settings({}, 1), ...own });
    }
  });

  test("are merged with scores set since another computer flashed those options", async () => {
    const [board, kept] = [await smallBoardWith(played(USUAL_ID, 1)), new Map()];
    await notesFrom(board, NARROW, kept);
    await notesFrom(board, {});
    putRecords(board, { [`best.${USUAL_ID}`]: scores(2, 1) });
    await notesFrom(board, {}, kept);
    const [marathon, sprint] = recordsOn(board)[`best.${USUAL_ID}`][1].map((t) =>
      t.map(([v]) => v),
    );
    expect(marathon).toEqual([500_002, 500_001, 499_001, 498_001, 497_001]);
    expect(sprint).toEqual([500_001, 500_002, 501_001, 502_001, 503_001]);
  });

  test("go with `erase --saves`", async () => {
    const [board, host] = [await smallBoardWith(played(USUAL_ID, 1)), fakeHost()];
    await flashBoard(board, gameFor(NARROW), host);
    await erase(new VirtualLink(board), { saves: true }, host);
    await flashBoard(board, gameFor(), host);
    expect(recordsOn(board)).toEqual({});
  });

  test("come back from an archive in format 1", async () => {
    const archive = readFileSync("test/fixtures/scores-backup-v1.json", "utf8");
    const board = newBoard();
    await notesFrom(board, {}, new Map([["shelf-33004f00-05513532-39333638", archive]]));
    expect(recordsOn(board)[`best.${USUAL_ID}`][1][0][0]).toEqual([12_400, "ABC"]);
  });
});

test("a Pico keeps the full saves of five sets of game options, of the largest pit too", async () => {
  const matrix = { width: 16, height: 32, limitMilliamps: 1500 };
  const [board, kept, all] = [newBoard(), new Map(), {}];
  for (const height of [28, 29, 30, 31, 32]) {
    const file = { matrix, game: { width: 16, height } };
    await notesFrom(board, file, kept);
    expect(Object.keys(recordsOn(board))).toEqual(Object.keys(all).sort());
    for (const [name, text] of needsOf(file).longest.slice(1)) {
      all[name] = journalOn(board).keep(name, text);
    }
  }
  expect(Object.values(all)).toEqual(Array(10).fill(true));
});

test("a damaged file is cleared away, and a newer Tetruino's record is kept", async () => {
  const board = newBoard();
  board.storage.write(recordFile("options", 1), "123[1,[");
  board.storage.write(recordFile("best.abcdef", 1), `${board.run('E.CRC32("[2,0]")')}[2,0]`);
  for (let again = 0; again < 2; again++) {
    await notesFrom(board, {});
    expect(savesOn(board)).toEqual({ "best.abcdef": "[2,0]" });
  }
});

test("wherever a flash that swaps saves is cut, every record stays whole and none is lost", async () => {
  const next = { ...NARROW, matrix: { brightness: 1 } };
  const original = await smallBoardWith(played(NARROW_ID, 2), gameFor(NARROW));
  const archive = new Map();
  await flashBoard(original, gameFor(), fakeHost(true, archive));
  const before = { options: settings({}, 1), ...played(USUAL_ID, 1) };
  putRecords(original, before);
  const retired = before.options.map((value, setting) => (setting === 11 ? 0 : value));

  let host = fakeHost();
  const flashing = (link) => {
    host = fakeHost(true, new Map(archive));
    return flash(link, gameFor(next, 1500), host);
  };
  const started = new Set();
  for await (const { board, cut } of everyCut(original, flashing)) {
    const { name } = board.globals.tetruino;
    started.add(name);
    if (name === USUAL_ID) expect([cut, recordsOn(board)]).toEqual([cut, before]);
    expect([before.options, retired]).toContainEqual(recordsOn(board).options);
    await flashBoard(board, gameFor(next), host);
    expect([cut, recordsOn(board)]).toEqual([cut, { options: retired, ...played(NARROW_ID, 2) }]);
    await flashBoard(board, gameFor(), host);
    expect([cut, recordsOn(board)]).toEqual([cut, { ...before, options: retired }]);
  }
  expect(started).toEqual(new Set([USUAL_ID, NARROW_ID]));
});
