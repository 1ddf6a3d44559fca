import { readFileSync } from "node:fs";
import { fromLatin1, toBase64, toLatin1 } from "../../../lib/common/bytes.ts";
import { flash } from "../../../lib/flash/flash.ts";
import { LinkLost } from "../../../lib/flash/link.ts";
import { LOADER } from "../../../lib/flash/loader.ts";
import type { VirtualBoard } from "../../board/virtual-board.ts";
import {
  copyOf,
  cutWhileWriting,
  fakeHost,
  flashBoard,
  gameAfterPowerOn,
  holdsOnlyTheStone,
  LARGEST_GAME_BYTES,
  newBoard,
  noise,
  SAVES,
  savesOn,
  spread,
  standIn,
  usedBoard,
  visitAtBytes,
  withStone,
} from "./rig.ts";
import { VirtualLink } from "./virtual-link.ts";

const COPY = "game-33004f00-05513532-39333638";
const large = (name, start = "") => withStone(standIn(name, LARGEST_GAME_BYTES, start));
const [OLD, NEW, BROKEN] = [large("old"), large("new"), large("new", 'throw "boom";')];
const copyIn = ({ kept }) => JSON.parse(kept.get(COPY)).image;

let used: VirtualBoard;
beforeAll(async () => {
  used = await usedBoard(LARGEST_GAME_BYTES);
});

function expectTidyBoard(board: VirtualBoard, name: string, where?: unknown) {
  const running = board.globals.tetruino?.name;
  expect([where, running, gameAfterPowerOn(board), savesOn(board)]).toEqual([
    where,
    name,
    name,
    SAVES,
  ]);
  const inFirstPages = board.storage.files().filter(({ address }) => address < 32_768);
  expect(inFirstPages.map((file) => file.name).sort()).toEqual([
    ".bootcde",
    expect.stringMatching(/^tetruino\.[ab]$/),
    "tetruino.pad",
  ]);
}

async function boardCutAtTheStone() {
  const [board, host] = [copyOf(used), fakeHost()];
  const cut = flashBoard(board, NEW, host, cutWhileWriting(host));
  await expect(cut).rejects.toThrow(/was lost.*small Classic game/);
  expect(gameAfterPowerOn(board)).toBe("stone");
  return { board, host };
}

describe("a game of 32,000 bytes over another", () => {
  test("goes by the stone, and saving then erases only the last page", async () => {
    const [board, host] = [copyOf(used), fakeHost()];
    await flashBoard(board, NEW, host);
    expectTidyBoard(board, "new");
    expect(host.notes.join()).toMatch(/Copied the old game to game-.*stepping stone/);
    expect(host.fractions).toEqual(host.fractions.toSorted((a, b) => a - b));
    board.storage.pageErases.length = 0;
    for (let n = 0; n < 100; n++) board.storage.write(`tetruino.save${n % 2}`, noise(n, 900));
    expect(new Set(board.storage.pageErases)).toEqual(new Set([2]));
  });

  test("fits beside blank files that the old game has made for its next saves", async () => {
    const board = copyOf(used);
    for (const name of ["best", "game"])
      board.storage.write(`tetruino.save.${name}.0a1b2c.0`, "\xff", 0, 900);
    await flashBoard(board, NEW);
    expectTidyBoard(board, "new");
  });

  test("cut at 200 seeded points, leaves a whole game and the scores, and a way on or back", async () => {
    const whole = new VirtualLink(copyOf(used));
    await flash(whole, NEW, fakeHost());
    const [board, host, states] = [copyOf(used), fakeHost(), new Map()];
    const [link, cuts] = [new VirtualLink(board), spread(200, whole.sentBytes, 1)];
    visitAtBytes(link, cuts, (cut) =>
      states.set(toLatin1(board.storage.flash.bytes), { cut, kept: new Map(host.kept) }),
    );
    await flash(link, NEW, host);
    expect(cuts).toEqual([]);

    const started = new Set();
    for (const [index, [bytes, { cut, kept }]] of [...states].entries()) {
      board.storage.flash.bytes.set(fromLatin1(bytes));
      const name = gameAfterPowerOn(board);
      expect([cut, savesOn(board)]).toEqual([cut, SAVES]);
      const isFirstOfItsKind = !started.has(name);
      started.add(name);
      // Most states differ only in how much of a game is written, so one in six is flashed again.
      if (!isFirstOfItsKind && index % 6 > 0) continue;
      await expect(flashBoard(board, BROKEN, fakeHost(true, kept))).rejects.toThrow(/boom/);
      expectTidyBoard(board, name === "new" ? "new" : "old", cut);
    }
    expect([...started]).toEqual(["old", "stone", "new"]);
  });

  test("with the power cut at any stage, is mended by the next flash", async () => {
    const board = copyOf(used);
    const before = board.storage.flash.work;
    await flashBoard(board, NEW);
    for (const work of spread(16, board.storage.flash.work - before, 3)) {
      const host = fakeHost();
      copyOf(used, board).storage.cutPowerAfter(work);
      await expect(flashBoard(board, NEW, host)).rejects.toThrow(LinkLost);
      const { isCompacting } = board.storage;
      const name = gameAfterPowerOn(board);
      if (!isCompacting)
        expect([work, typeof name, savesOn(board)]).toEqual([work, "string", SAVES]);
      await flashBoard(board, large("next"), host);
      expectTidyBoard(board, "next", work);
    }
  });
});

describe("the old game comes back", () => {
  const AT_POWER_ON = 'if(!global.trial)throw "boom";';

  test.each([
    ["the new game throws", BROKEN],
    ["the new game throws only once the loader starts it", large("new", AT_POWER_ON)],
    ["the stone throws", withStone(NEW, 9000, 'throw "boom";')],
  ])("if %s", async (_, bundle) => {
    const [board, host] = [copyOf(used), fakeHost()];
    await expect(flashBoard(board, bundle, host)).rejects.toThrow(/boom\s+The old game runs again/);
    expectTidyBoard(board, "old");
    expect(copyIn(host)).toBe(toBase64(OLD.image));
  });

  test("after a flash that was cut at the stone, which is never taken for the old game", async () => {
    const { board, host } = await boardCutAtTheStone();
    await expect(flashBoard(board, NEW, host, cutWhileWriting(host))).rejects.toThrow(LinkLost);
    expect(copyIn(host)).toBe(toBase64(OLD.image));
    await expect(flashBoard(board, BROKEN, host)).rejects.toThrow(/old game runs again/);
    expectTidyBoard(board, "old");
  });

  test("from a stone and a copy in format 1", async () => {
    const board = newBoard();
    board.storage.write(".bootcde", LOADER);
    board.storage.write("tetruino.a", readFileSync("test/fixtures/stone-v1.txt", "latin1"));
    const kept = new Map([[COPY, readFileSync("test/fixtures/game-copy-v1.json", "utf8")]]);
    await expect(flashBoard(board, BROKEN, fakeHost(true, kept))).rejects.toThrow(/boom/);
    expect(gameAfterPowerOn(board)).toBe("fixture");
  });
});

describe("the computer's copy", () => {
  const textOf = (image, version = 1) => JSON.stringify({ version, image: toBase64(image) });
  const UNFIT = [
    ["is cut short", textOf(OLD.image).slice(0, 500)],
    ["is damaged", textOf(OLD.image.with(900, 0))],
    ["is of another game", textOf(standIn("other", 500).image)],
    ["is from a newer Tetruino", textOf(OLD.image, 2)],
  ];

  test.each(UNFIT)("is taken afresh if it %s", async (_, text) => {
    const [board, host] = [copyOf(used), fakeHost(true, new Map([[COPY, text]]))];
    await expect(flashBoard(board, BROKEN, host)).rejects.toThrow(/old game runs again/);
    expect(copyIn(host)).toBe(toBase64(OLD.image));
  });

  test("never takes the stone's place unless it is the game that the stone replaced", async () => {
    const { board } = await boardCutAtTheStone();
    for (const [, text] of UNFIT.slice(1, 3)) {
      const host = fakeHost(true, new Map([[COPY, text]]));
      await expect(flashBoard(board, BROKEN, host)).rejects.toThrow(/no copy of the old game/);
      expect([holdsOnlyTheStone(board), host.kept.get(COPY)]).toEqual([true, text]);
      expectTidyBoard(board, "stone");
    }
  });

  test("is not replaced by a game that fails its checksum as it is read", async () => {
    const [board, host] = [copyOf(used), fakeHost(true, new Map([[COPY, "earlier"]]))];
    const { address } = board.storage.files().find((file) => file.name === "tetruino.a");
    host.progress = (step) => {
      if (step === "Copying the old game") board.storage.flash.bytes[address + 900] = 0;
    };
    await expect(flashBoard(board, NEW, host)).rejects.toThrow(/changed as it was copied/);
    expect([...host.kept]).toEqual([[COPY, "earlier"]]);
  });

  test("has to be made before the board is touched", async () => {
    const [board, host] = [copyOf(used), fakeHost()];
    host.backups.set = () => {
      throw new Error("The disk is full");
    };
    await expect(flashBoard(board, NEW, host)).rejects.toThrow("The disk is full");
    expect([board.storage.flash.work, board.globals.tetruino.name]).toEqual([0, "old"]);
  });

  test("spares the next flash from reading the game back", async () => {
    const [board, { kept }] = [copyOf(used), fakeHost()];
    await flashBoard(board, NEW, fakeHost(true, kept));
    const host = fakeHost(true, kept);
    await expect(flashBoard(board, BROKEN, host)).rejects.toThrow(/boom/);
    expect(host.steps).not.toContain("Copying the old game");
    expectTidyBoard(board, "new");
  });
});

test.each([
  ["onto a blank board", LARGEST_GAME_BYTES, undefined],
  ["beside a small game", LARGEST_GAME_BYTES, 14_000],
  ["beside one as large", 23_000, 23_000],
])("the stone is not even built for a game that fits %s", async (_, size, oldSize) => {
  const [board, bundle] = [
    oldSize ? await usedBoard(oldSize) : newBoard(),
    withStone(standIn("new", size)),
  ];
  await flashBoard(board, bundle);
  expect([gameAfterPowerOn(board), bundle.buildStone.mock.calls]).toEqual(["new", []]);
});

test("a board with no room for the stone is refused, and left untouched", async () => {
  const board = copyOf(used);
  board.storage.write("notes.txt", "x".repeat(4000));
  const { work } = board.storage.flash;
  await expect(flashBoard(board, NEW)).rejects.toThrow(/full.*`tetruino erase`.*notes.txt/);
  expect([board.storage.flash.work, board.globals.tetruino.name]).toEqual([work, "old"]);
});
