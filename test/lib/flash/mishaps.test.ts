import { fromLatin1, toLatin1 } from "../../../lib/common/bytes.ts";
import { flash } from "../../../lib/flash/flash.ts";
import { LinkLost } from "../../../lib/flash/link.ts";
import { Repl } from "../../../lib/flash/repl.ts";
import { seededWords } from "../../board/random.ts";
import type { VirtualBoard } from "../../board/virtual-board.ts";
import {
  copyOf,
  cutWhileWriting,
  fakeHost,
  flashBoard,
  gameAfterPowerOn,
  newBoard,
  SAVES,
  savesOn,
  spread,
  standIn,
  usedBoard,
  visitAtBytes,
} from "./rig.ts";
import { VirtualLink } from "./virtual-link.ts";

const NEW = standIn("new");
let used: VirtualBoard;
/** The requests of a flash that goes well: where each ends on the link, and its work in flash. */
let requests: { sentBytes: number; workFrom: number; workTo: number; compacts: boolean }[];

beforeAll(async () => {
  used = await usedBoard();
  requests = [];
  const board = copyOf(used);
  const link = new VirtualLink(board);
  const write = link.write.bind(link);
  link.write = (text) => {
    const [workFrom, compactions] = [board.storage.flash.work, board.storage.compactions];
    write(text);
    const compacts = board.storage.compactions > compactions;
    requests.push({
      sentBytes: link.sentBytes,
      workFrom,
      workTo: board.storage.flash.work,
      compacts,
    });
  };
  await flash(link, NEW, fakeHost());
});

async function expectNextFlashToMend(board, host, where) {
  await flashBoard(board, standIn("next"), host);
  expect([where, gameAfterPowerOn(board), savesOn(board)]).toEqual([where, "next", SAVES]);
  const { storage } = board;
  expect([where, storage.list().length]).toEqual([where, 3 + Object.keys(SAVES).length]);
  const free = storage.getFree();
  expect([where, storage.flash.isErased(49_152 - free, free)]).toEqual([where, true]);
}

describe("with the link cut", () => {
  async function expectWholeGames(states: Iterable<[flashBytes: string, cut: number]>) {
    const [board, started] = [newBoard(), new Set()];
    for (const [bytes, cut] of states) {
      board.storage.flash.bytes.set(fromLatin1(bytes));
      started.add(gameAfterPowerOn(board));
      expect([cut, savesOn(board)]).toEqual([cut, SAVES]);
    }
    expect(started).toEqual(new Set(["old", "new"]));
  }

  // What starts at power-on depends only on the bytes in flash, so each state is tried just once.
  test("after any request, the flash fails, and a whole game starts, with its scores", async () => {
    const [board, states] = [newBoard(), new Map()];
    for (const { sentBytes: cutAfterBytes } of requests) {
      const flashing = flashBoard(copyOf(used, board), NEW, fakeHost(), { cutAfterBytes });
      await expect(flashing).rejects.toThrow(LinkLost);
      states.set(toLatin1(board.storage.flash.bytes), cutAfterBytes);
    }
    await expectWholeGames(states);
  });

  test("at 200 seeded points, a whole game starts, with its scores", async () => {
    const [board, states] = [copyOf(used), new Map()];
    const cuts = spread(200, requests.at(-1).sentBytes, 1);
    const link = new VirtualLink(board);
    visitAtBytes(link, cuts, (cut) => states.set(toLatin1(board.storage.flash.bytes), cut));
    await flash(link, NEW, fakeHost());
    expect(cuts).toEqual([]);
    await expectWholeGames(states);
  });

  test("and a battery keeping the board on, the next flash works over the half-typed line", async () => {
    const spare = newBoard();
    for (const cutAfterBytes of spread(30, requests.at(-1).sentBytes, 2)) {
      const [board, host] = [copyOf(used, spare), fakeHost()];
      const cutLink = new VirtualLink(board, { cutAfterBytes });
      await expect(flash(cutLink, NEW, host)).rejects.toThrow(LinkLost);
      const link = Object.assign(new VirtualLink(board), { console: cutLink.console });
      await flash(link, standIn("next"), host);
      expect([gameAfterPowerOn(board), savesOn(board)]).toEqual(["next", SAVES]);
    }
  });
});

describe("with the power cut", () => {
  const spare = newBoard();

  async function cutBoard(work, host) {
    const board = copyOf(used, spare);
    board.storage.cutPowerAfter(work);
    await expect(flashBoard(board, NEW, host)).rejects.toThrow(/flashing again restores/);
    return board;
  }

  test("inside any write, headers included, a whole game starts, with its scores", async () => {
    const writes = requests.filter((r) => !r.compacts && r.workTo > r.workFrom);
    const points = writes.flatMap(({ workFrom, workTo }, index) => {
      const length = workTo - workFrom;
      const isPlainChunk = length === 768;
      const header = isPlainChunk ? [] : [4, 8, 16, 20, 28].filter((offset) => offset < length);
      return [...header, ...spread(isPlainChunk ? 1 : 3, length, index)].map((n) => workFrom + n);
    });
    const started = new Set();
    for (const work of new Set(points)) {
      const host = fakeHost();
      const board = await cutBoard(work, host);
      expect(board.storage.isCompacting).toBe(false);
      started.add(gameAfterPowerOn(board));
      expect([work, savesOn(board)]).toEqual([work, SAVES]);
      await expectNextFlashToMend(board, host, work);
    }
    expect(started).toEqual(new Set(["old", "new"]));
  });

  test("inside a compaction, files can be lost, and the next flash restores them", async () => {
    const points = requests
      .filter((request) => request.compacts)
      .flatMap(({ workFrom, workTo }, index) => {
        const aroundErases = [0, 4, 16_388, 16_392, workTo - workFrom - 8, workTo - workFrom - 4];
        return [...aroundErases, ...spread(14, workTo - workFrom, index)].map((n) => workFrom + n);
      });
    let losses = 0;
    for (const work of points) {
      const host = fakeHost();
      const board = await cutBoard(work, host);
      expect(board.storage.isCompacting).toBe(true);
      if (!gameAfterPowerOn(board)) losses++;
      await expectNextFlashToMend(board, host, work);
    }
    expect(losses).toBeGreaterThan(0);
  });

  test("while the first loader is written, the next flash knows it for its own", async () => {
    const reference = newBoard();
    await flashBoard(reference, standIn("new", 30_000));
    const loader = reference.storage.files().find((file) => file.name === ".bootcde");
    for (const offset of [4, 8, 12, 32, 40, 100]) {
      const [board, host] = [newBoard(), fakeHost()];
      board.storage.cutPowerAfter(loader.address + offset);
      await expect(flashBoard(board, standIn("new", 30_000), host)).rejects.toThrow(LinkLost);
      board.powerOn();
      await flashBoard(board, standIn("next", 9000), host);
      expect([gameAfterPowerOn(board), host.questions]).toEqual(["next", []]);
    }
  });
});

describe("with bytes lost on the link", () => {
  test.each(["dropsSent", "dropsReceived"])(
    "one in 64 (%s) fails the check within 10 s, and changes nothing",
    async (direction) => {
      const board = copyOf(used);
      for (let phase = 0; phase < 64; phase++) {
        const startMs = board.nowMs;
        const faults = { [direction]: (n) => n % 64 === phase };
        await expect(flashBoard(board, NEW, fakeHost(), faults)).rejects.toThrow(/is corrupted/);
        expect(board.nowMs - startMs).toBeLessThan(10_000);
        expect(board.storage.flash.work).toBe(0);
      }
    },
  );

  test("one in 64 from the middle of the upload leaves the old game whole", async () => {
    const [board, host] = [copyOf(used), fakeHost()];
    const { isCut: isPoor } = cutWhileWriting(host);
    const faults = { dropsSent: (n) => n % 64 === 0 && isPoor() };
    await expect(flashBoard(board, NEW, host, faults)).rejects.toThrow(/is corrupted/);
    expect(board.nowMs).toBeLessThan(10_000);
    expect([gameAfterPowerOn(board), savesOn(board)]).toEqual(["old", SAVES]);
  });

  test.each([1, 2, 3, 4, 5])(
    "a few, either way, are made good by retries (seed %i)",
    async (seed) => {
      const [board, next] = [copyOf(used), seededWords(seed)];
      const link = new VirtualLink(board, {
        dropsSent: () => next() % 10_000 === 0,
        dropsReceived: () => next() % 5000 === 0,
      });
      await flash(link, NEW, fakeHost());
      expect(link.sentBytes).toBeGreaterThan(requests.at(-1).sentBytes);
      expect([gameAfterPowerOn(board), savesOn(board)]).toEqual(["new", SAVES]);
    },
  );

  test("any one byte of a request may go, and the request still does just what it says", async () => {
    const board = newBoard();
    let lost = 0;
    const link = new VirtualLink(board, { dropsSent: (n) => n === lost });
    const repl = await Repl.connect(link);
    for (let offset = 1; offset < 600; offset++) {
      lost = link.sentBytes + offset;
      const data = Uint8Array.of(104, 105);
      expect(await repl.evaluate("[data, Storage.getFree()]", { data })).toEqual(["hi", 49_152]);
    }
  });

  test("every request may safely run twice, as it does when its reply is lost", async () => {
    const board = copyOf(used);
    const link = new VirtualLink(board);
    const write = link.write.bind(link);
    link.write = (text) => write(text + text);
    await flash(link, NEW, fakeHost());
    expect([gameAfterPowerOn(board), savesOn(board)]).toEqual(["new", SAVES]);
  });
});
