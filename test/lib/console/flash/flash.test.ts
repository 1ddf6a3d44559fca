import { readFileSync } from "node:fs";
import { fromLatin1, toLatin1 } from "../../../../lib/common/bytes.ts";
import { BoardStorage, ERROR_FILE } from "../../../../lib/console/flash/board-storage.ts";
import { FILES_LOADER, sealOf } from "../../../../lib/espruino/flasher/program-files.ts";
import { Repl } from "../../../../lib/espruino/flasher/repl.ts";
import { ERROR_RECORD } from "../../../../src/formats/records.ts";
import { errorOn, journalOn } from "../../../board/journal.ts";
import {
  cutWhileWriting,
  fakeHost,
  flashBoard,
  gameAfterPowerOn,
  LARGEST_GAME_BYTES,
  LAYOUTS,
  newBoard,
  noise,
  SAFE_LAYOUTS,
  SAVES,
  savesOn,
  standIn,
  usedBoard,
} from "./rig.ts";
import { VirtualLink } from "./virtual-link.ts";

const BACKUP = "saves-33004f00-05513532-39333638";

describe.each(LAYOUTS)("on the flash of a %s", (layout) => {
  test("a blank board runs the game at once, and at power-on unless its button is held", async () => {
    const [board, host] = [newBoard(layout), fakeHost()];
    await flashBoard(board, standIn("new"), host);
    expect(board.globals.tetruino.name).toBe("new");
    expect(gameAfterPowerOn(board)).toBe("new");
    expect(Object.keys(board.globals)).toEqual(["ticks", "tetruino"]);
    board.powerOn({ holdingButton: true });
    expect(board.globals.tetruino).toBeUndefined();
    expect(host.questions).toEqual([]);
    expect(host.fractions.at(-1)).toBe(1);
    expect(/power cut/.test(host.notes.join())).toBe(!SAFE_LAYOUTS.includes(layout));
  });

  test("flashes of many sizes keep the saves, and another program's file", async () => {
    const [board, host] = [newBoard(layout), fakeHost(false)];
    board.storage.write("notes.txt", "theirs");
    await usedBoard(4000, board);
    for (let n = 0; n < 16; n++) {
      board.advance(1000);
      const { saves } = await flashBoard(board, standIn(`v${n}`, 27_000 - (n % 4) * 8007), host);
      expect([gameAfterPowerOn(board), savesOn(board)]).toEqual([`v${n}`, SAVES]);
      expect([...saves.keys()].sort()).toEqual(Object.keys(SAVES));
    }
    expect([board.storage.read("notes.txt"), host.questions]).toEqual(["theirs", []]);
  });

  test.each([4000, 27_000])("a game of %i bytes that throws leaves the old one", async (size) => {
    const board = await usedBoard(size, newBoard(layout));
    const broken = standIn("new", size, 'throw new Error("no such pin");');
    await expect(flashBoard(board, broken)).rejects.toThrow(
      /does not start.*\n.*no such pin[\s\S]*The old game runs again/,
    );
    expect(board.globals.tetruino.name).toBe("old");
    expect([gameAfterPowerOn(board), savesOn(board)]).toEqual(["old", SAVES]);
  });

  test("the old game's stored error goes with it", async () => {
    const board = await usedBoard(4000, newBoard(layout));
    journalOn(board).keep(ERROR_RECORD, "stale");
    await flashBoard(board, standIn("new"));
    expect([errorOn(board), savesOn(board)]).toEqual([undefined, SAVES]);
  });

  test("a program reads the game, a save and the last error as files", async () => {
    const [board, game] = [await usedBoard(4000, newBoard(layout)), standIn("new")];
    const { file } = await flashBoard(board, game);
    const storage = new BoardStorage(await Repl.connect(new VirtualLink(board)));
    expect(await storage.read(ERROR_FILE)).toBeUndefined();
    journalOn(board).keep(ERROR_RECORD, "boom");
    expect(await storage.read(ERROR_FILE)).toEqual(fromLatin1("boom"));
    expect(await storage.read(file)).toEqual(game.image);
    expect(await storage.read("tetruino.save0")).toEqual(fromLatin1(SAVES["tetruino.save0"]));
  });
});

describe("a Pico", () => {
  test("reports progress that never goes back", async () => {
    const host = fakeHost();
    await flashBoard(await usedBoard(), standIn("new"), host);
    expect(host.fractions).toEqual(host.fractions.toSorted((a, b) => a - b));
  });

  test("takes the largest game again and again, and erases no page of Storage for it", async () => {
    const board = await usedBoard(LARGEST_GAME_BYTES);
    board.flash.pageErases.length = 0;
    for (const name of ["a", "b", "c", "d"]) {
      await flashBoard(board, standIn(name, LARGEST_GAME_BYTES));
      expect([gameAfterPowerOn(board), savesOn(board)]).toEqual([name, SAVES]);
    }
    expect(new Set(board.flash.pageErases)).toEqual(new Set([49_152]));
  });

  test("that has the game already is not written to", async () => {
    const board = await usedBoard();
    const { work } = board.flash;
    await flashBoard(board, standIn("old"));
    expect([board.flash.work, board.globals.tetruino.name]).toEqual([work, "old"]);
  });

  test("goes back to the old game if the new one throws only once the loader starts it", async () => {
    const board = await usedBoard();
    const flashing = flashBoard(board, standIn("new", 500, 'if(!global.flashing)throw "boom";'));
    await expect(flashing).rejects.toThrow(/boom\s+The old game runs again/);
    expect([gameAfterPowerOn(board), savesOn(board)]).toEqual(["old", SAVES]);
  });
});

describe("the loader of files", () => {
  const sealed = (name, serial) => {
    const { image } = standIn(name, 200);
    return toLatin1(image) + toLatin1(sealOf(image, serial));
  };
  const damaged = (file) => file.replace("ticks", "tocks");

  test.each([
    ["the newer game, in either file", sealed("a", 16), sealed("b", 15), "a"],
    ["the newer game, in either file", sealed("a", 9), sealed("b", 10), "b"],
    ["the older game, if the newer is damaged", sealed("a", 1), damaged(sealed("b", 2)), "a"],
    ["nothing, if both are damaged", damaged(sealed("a", 1)), "short", undefined],
    [
      "a game whose seal is in format 1",
      "short",
      readFileSync("test/fixtures/sealed-game-v1.txt", "latin1"),
      "fixture",
    ],
  ])("starts %s", (_, a, b, started) => {
    const board = newBoard({ printErrors: false });
    board.storage.write(".bootcde", FILES_LOADER);
    board.storage.write("tetruino.a", a);
    board.storage.write("tetruino.b", b);
    expect(gameAfterPowerOn(board)).toBe(started);
  });
});

describe("backups", () => {
  const hostWith = (text) => fakeHost(true, new Map([[BACKUP, text]]));

  test("one in format 1 is restored to a board that was wiped", async () => {
    const board = newBoard();
    const host = hostWith(readFileSync("test/fixtures/saves-backup-v1.json", "utf8"));
    await flashBoard(board, standIn("new"), host);
    expect(savesOn(board)).toEqual({ "tetruino.save0": "\x00\x01\xfe\xff" });
  });

  test.each([
    "{",
    '{"version":2,"state":"finished","saves":{}}',
    '{"version":1,"state":"finished","saves":{".bootrst":"AA=="}}',
  ])("a bad one is refused by name before the game is stopped: %s", async (text) => {
    const board = await usedBoard();
    board.run("var marker = 42");
    await expect(flashBoard(board, standIn("new"), hostWith(text))).rejects.toThrow(BACKUP);
    expect(board.globals.marker).toBe(42);
  });

  test("one has to be made before the board is written to", async () => {
    const [board, host] = [await usedBoard(), fakeHost()];
    const { work } = board.flash;
    host.backups.set = () => {
      throw new Error("The disk is full");
    };
    await expect(flashBoard(board, standIn("new"), host)).rejects.toThrow("The disk is full");
    expect([board.flash.work, board.globals.tetruino.name]).toEqual([work, "old"]);
  });

  test("scores set after a failed flash outrank its backup, which is kept", async () => {
    const [board, host] = [await usedBoard(), fakeHost()];
    const cut = cutWhileWriting(host);
    await expect(flashBoard(board, standIn("new"), host, cut)).rejects.toThrow(/was lost/);
    board.powerOn();
    journalOn(board).keep("tetruino.save0", noise(9, 900));
    await flashBoard(board, standIn("new"), host);
    expect(savesOn(board)).toEqual({ ...SAVES, "tetruino.save0": noise(9, 900) });
    expect(host.kept.get(`${BACKUP}.previous`)).toContain(btoa(SAVES["tetruino.save0"]));
  });
});

test("a running game can be questioned, and its files read and written, undisturbed", async () => {
  const board = await usedBoard(4000, newBoard("wifi"));
  board.run("var marker = 42");
  const link = new VirtualLink(board, { dropsSent: (n) => n % 4001 === 0 });
  const storage = new BoardStorage(await Repl.connect(link));
  const bytes = fromLatin1(noise(3, 4000));
  await storage.write('odd "name"', bytes);
  expect(await storage.read('odd "name"')).toEqual(bytes);
  expect(await storage.read("absent")).toBeUndefined();
  expect(await storage.repl.evaluate("[marker, tetruino.name]")).toEqual([42, "old"]);
  await expect(storage.repl.evaluate("missing()")).rejects.toThrow(/missing is not defined/);
});
