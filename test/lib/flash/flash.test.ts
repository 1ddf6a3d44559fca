import { readFileSync } from "node:fs";
import { fromLatin1, toLatin1 } from "../../../lib/common/bytes.ts";
import { BoardStorage } from "../../../lib/flash/board-storage.ts";
import { erase } from "../../../lib/flash/erase.ts";
import { ERROR_FILE, PADDING_FILE } from "../../../lib/flash/files.ts";
import { checksumTrailer, LOADER } from "../../../lib/flash/loader.ts";
import { Repl } from "../../../lib/flash/repl.ts";
import {
  cutWhileWriting,
  fakeHost,
  flashBoard,
  gameAfterPowerOn,
  newBoard,
  noise,
  SAVES,
  savesOn,
  standIn,
  usedBoard,
} from "./rig.ts";
import { VirtualLink } from "./virtual-link.ts";

const BACKUP = "saves-33004f00-05513532-39333638";

test("a blank board runs the game at once, and at power-on unless its button is held", async () => {
  const [board, host] = [newBoard(), fakeHost()];
  await flashBoard(board, standIn("new"), host);
  expect(board.globals.tetruino.name).toBe("new");
  expect(gameAfterPowerOn(board)).toBe("new");
  board.powerOn({ holdingButton: true });
  expect(board.globals.tetruino).toBeUndefined();
  expect(host.questions).toEqual([]);
  expect(host.fractions).toEqual(host.fractions.toSorted((a, b) => a - b));
  expect(host.fractions.at(-1)).toBe(1);
});

test("neither the loader nor the flasher leaves a global behind", async () => {
  const board = await usedBoard();
  expect(Object.keys(board.globals)).toEqual(["ticks", "tetruino"]);
});

test("100 flashes over a running game keep the saves, and leave only one game", async () => {
  const [board, host] = [await usedBoard(), fakeHost()];
  for (let n = 0; n < 100; n++) {
    board.advance(1000);
    const { saves } = await flashBoard(board, standIn(`v${n}`, 22_000 - (n % 4) * 6007), host);
    expect(board.globals.tetruino.name).toBe(`v${n}`);
    expect(savesOn(board)).toEqual(SAVES);
    expect([...saves.keys()].sort()).toEqual(Object.keys(SAVES));
    expect(board.storage.list(/^tetruino\.[ab]$/)).toHaveLength(1);
  }
});

test.each([
  ["with saves", 22_000, true],
  ["with saves", 9001, true],
  ["without saves", 22_000, false],
])("after a flash %s of %i bytes, 2,000 saves erase only the last page", async (_, size, used) => {
  const board = used ? await usedBoard() : newBoard();
  await flashBoard(board, standIn("new", size));
  const firstPages = board.storage.flash.bytes.slice(0, 32_768);
  board.storage.pageErases.length = 0;
  for (let n = 0; n < 2000; n++) board.storage.write(`tetruino.save${n % 2}`, noise(n, 900));
  expect(new Set(board.storage.pageErases)).toEqual(new Set([2]));
  expect(Buffer.compare(board.storage.flash.bytes.subarray(0, 32_768), firstPages)).toBe(0);
});

test("a board whose Storage is one page gets no padding", async () => {
  const board = newBoard({ env: { BOARD: "ESPRUINOWIFI" } });
  await flashBoard(board, { ...standIn("new"), board: { name: "custom", boardIds: [] } });
  expect(board.storage.list()).not.toContain(PADDING_FILE);
});

test("the old game's stored error goes with it", async () => {
  const board = await usedBoard();
  board.storage.write(ERROR_FILE, "stale");
  await flashBoard(board, standIn("new"));
  expect(board.storage.read(ERROR_FILE)).toBeUndefined();
});

test("a game that throws as it starts is reported, and the old one goes on", async () => {
  const board = await usedBoard();
  const broken = standIn("new", 22_000, 'throw new Error("no such pin");');
  await expect(flashBoard(board, broken)).rejects.toThrow(/does not start.*\n.*no such pin/);
  expect(board.globals.tetruino.name).toBe("old");
  expect(gameAfterPowerOn(board)).toBe("old");
  expect(savesOn(board)).toEqual(SAVES);
  expect(board.storage.files().find((f) => f.name === "tetruino.save0").address).toBeGreaterThan(
    32_767,
  );
});

describe("the loader", () => {
  const checksummed = (name, serial) => {
    const { image } = standIn(name, 200);
    return toLatin1(image) + toLatin1(checksumTrailer(image, serial));
  };
  const damaged = (file) => file.replace("ticks", "tocks");

  test.each([
    ["the newer game, in either file", checksummed("a", 16), checksummed("b", 15), "a"],
    ["the newer game, in either file", checksummed("a", 9), checksummed("b", 10), "b"],
    [
      "the older game, if the newer is damaged",
      checksummed("a", 1),
      damaged(checksummed("b", 2)),
      "a",
    ],
    ["nothing, if both are damaged", damaged(checksummed("a", 1)), "short", undefined],
  ])("starts %s", (_, a, b, started) => {
    const board = newBoard({ printErrors: false });
    board.storage.write(".bootcde", LOADER);
    board.storage.write("tetruino.a", a);
    board.storage.write("tetruino.b", b);
    expect(gameAfterPowerOn(board)).toBe(started);
  });

  test("starts a game whose trailer is in format 1", () => {
    const board = newBoard();
    board.storage.write(".bootcde", LOADER);
    board.storage.write("tetruino.b", readFileSync("test/fixtures/sealed-game-v1.txt", "latin1"));
    expect(gameAfterPowerOn(board)).toBe("fixture");
  });
});

describe("someone else's program", () => {
  const boardWith = (name, size = 100) => {
    const board = newBoard();
    board.storage.write(name, "var theirs=1;".padEnd(size));
    board.storage.write("notes.txt", "theirs too");
    board.powerOn();
    return board;
  };

  test.each([".bootcde", ".bootrst", ".varimg"])(
    "in %s is replaced only on a yes",
    async (name) => {
      const [board, refusing] = [boardWith(name), fakeHost(false)];
      const work = board.storage.flash.work;
      await expect(flashBoard(board, standIn("new"), refusing)).rejects.toThrow(
        /nothing was written/,
      );
      expect(refusing.questions).toEqual([expect.stringContaining(name)]);
      expect(board.storage.flash.work).toBe(work);
      await flashBoard(board, standIn("new"));
      expect(gameAfterPowerOn(board)).toBe("new");
      expect(board.storage.read("notes.txt")).toBe("theirs too");
    },
  );

  test("stays if the game will not start", async () => {
    const board = boardWith(".bootcde");
    await expect(flashBoard(board, standIn("new", 500, "throw 1;"))).rejects.toThrow(/not start/);
    expect(board.globals.theirs).toBe(1);
  });

  test("makes way first if the game does not fit beside it", async () => {
    const board = boardWith(".bootcde", 40_000);
    await flashBoard(board, standIn("new"));
    expect(gameAfterPowerOn(board)).toBe("new");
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
    await expect(flashBoard(board, standIn("new"), hostWith(text))).rejects.toThrow(BACKUP);
    expect(board.globals.tetruino.name).toBe("old");
  });

  test("scores set after a failed flash outrank its backup, which is kept", async () => {
    const [board, host] = [await usedBoard(), fakeHost()];
    const cut = cutWhileWriting(host);
    await expect(flashBoard(board, standIn("new"), host, cut)).rejects.toThrow(/was lost/);
    board.powerOn();
    board.storage.write("tetruino.save0", noise(9, 900));
    await flashBoard(board, standIn("new"), host);
    expect(savesOn(board)).toEqual({ ...SAVES, "tetruino.save0": noise(9, 900) });
    expect(host.kept.get(`${BACKUP}.previous`)).toContain(btoa(SAVES["tetruino.save0"]));
  });
});

describe("erase", () => {
  test.each([
    [{}, [...Object.keys(SAVES), "notes.txt"], SAVES],
    [{ saves: true }, ["notes.txt"], {}],
    [{ all: true }, [], SAVES],
    [{ all: true, saves: true }, [], {}],
  ])("%j removes the game, and leaves %j", async (options, left, savesAfterFlash) => {
    const [board, host] = [await usedBoard(), fakeHost()];
    board.storage.write("notes.txt", "theirs");
    await erase(new VirtualLink(board), options, host);
    expect(board.globals.tetruino).toBeUndefined();
    expect(board.storage.list()).toEqual(left);
    expect(host.kept.get(BACKUP)).toContain(btoa(SAVES["tetruino.save1"]));
    await flashBoard(board, standIn("new"), host);
    expect(savesOn(board)).toEqual(savesAfterFlash);
  });

  test("does nothing on a no", async () => {
    const board = await usedBoard();
    await expect(erase(new VirtualLink(board), {}, fakeHost(false))).rejects.toThrow(/Nothing/);
    expect(board.globals.tetruino.name).toBe("old");
  });

  test("leaves someone else's program alone", async () => {
    const board = newBoard();
    board.storage.write(".bootcde", "var theirs=1;");
    await erase(new VirtualLink(board), {}, fakeHost());
    expect(board.globals.theirs).toBe(1);
  });
});

test("a running game can be questioned, and its files read and written, undisturbed", async () => {
  const board = await usedBoard();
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
