import { fromLatin1, toLatin1 } from "../../../lib/common/bytes.ts";
import { flash } from "../../../lib/flash/flash.ts";
import { isSave } from "../../../lib/saves/files.ts";
import { recordIn } from "../../../lib/saves/records.ts";
import { seededWords } from "../../board/random.ts";
import { type BoardOptions, VirtualBoard } from "../../board/virtual-board.ts";
import { FEATURES } from "../../support/firmware.ts";
import { type Faults, VirtualLink } from "./virtual-link.ts";

/** Two games of this size fit a Pico together, so a flash needs no stepping stone. */
const HALF_BYTES = 22_000;
export const LARGEST_GAME_BYTES = 32_000;
/** stone-size.test.ts holds every real stone to this, and the stand-in is as large. */
export const LARGEST_STONE_BYTES = 14_000;
export const PICO = { name: "Espruino Pico", boardIds: ["PICO_R1_3"] };
/** With every feature left out, the game builds far sooner. */
export const NO_FEATURES = Object.fromEntries([...FEATURES, "native"].map((name) => [name, false]));

/** A stand-in game of an exact size. It reports its name, and only if its last byte is there. */
export function standIn(name: string, size = HALF_BYTES, start = "") {
  const head = `var ticks=0;${start}setInterval(function(){ticks++},100);/*`;
  const tail = `*/global.tetruino={name:"${name}"};`;
  const filler = "".padEnd(size - head.length - tail.length, `${name} `);
  return { image: fromLatin1(head + filler + tail), board: PICO, modules: [] };
}

/** A stand-in that comes with a stepping stone, which reports its name as "stone". */
export function withStone(bundle, size = LARGEST_STONE_BYTES, start = "") {
  return { ...bundle, buildStone: jest.fn(async () => standIn("stone", size, start).image) };
}

export function noise(seed: number, length: number): string {
  const next = seededWords(seed);
  return toLatin1(new Uint8Array(length).map(next));
}

/** These saves come close to the 2,000 bytes allowed, and hold every value of a byte. */
export const SAVES = {
  "tetruino.save0": noise(1, 900),
  "tetruino.save1": noise(2, 900),
  "tetruino.saved-game": String.fromCharCode(...Array.from({ length: 190 }, (_, n) => 255 - n)),
};

/** A computer that answers every question with `answer`, and keeps its backups in memory. */
export function fakeHost(answer = true, kept = new Map<string, string>()) {
  const said = { questions: [], notes: [], fractions: [], steps: [] };
  return {
    ...said,
    kept,
    backups: {
      get: (name) => kept.get(name),
      set: (name, text) => void kept.set(name, text),
      locate: (name) => name,
    },
    confirm: async (question) => {
      said.questions.push(question);
      return answer;
    },
    progress: (step, fraction) => {
      said.steps.push(step);
      said.fractions.push(fraction);
    },
    note: (message) => void said.notes.push(message),
  };
}

/** Cuts the link of this host's next flash, once that has written a little of the game. */
export function cutWhileWriting({ steps }): Faults {
  const from = steps.length;
  return {
    isCut: () => steps.slice(from).filter((step) => step === "Writing the game").length > 2,
  };
}

export function newBoard(options: BoardOptions = {}): VirtualBoard {
  return new VirtualBoard({ printErrors: true, ...options });
}

export function flashBoard(board: VirtualBoard, bundle, host = fakeHost(), faults: Faults = {}) {
  return flash(new VirtualLink(board, faults), bundle, host);
}

/** A board that has been flashed with the game "old", and has been played on since. */
export async function usedBoard(size = HALF_BYTES): Promise<VirtualBoard> {
  const board = newBoard();
  await flashBoard(board, standIn("old", size));
  for (const [name, data] of Object.entries(SAVES)) board.storage.write(name, data);
  return board;
}

/** A running copy of a board. Each new board or restart is slow, so a spare board can be reused. */
export function copyOf(original: VirtualBoard, board = newBoard()): VirtualBoard {
  board.storage.flash.bytes.set(original.storage.flash.bytes);
  board.run("load()");
  return board;
}

export function gameAfterPowerOn(board: VirtualBoard): string | undefined {
  board.powerOn();
  return board.globals.tetruino?.name;
}

export function holdsOnlyTheStone({ storage }: VirtualBoard): boolean {
  const games = storage.list(/^tetruino\.[ab]$/);
  return games.length === 1 && storage.read(games[0]).includes("//stone");
}

export function savesOn({ storage }: VirtualBoard): Record<string, string> {
  const saves = storage
    .list()
    .flatMap((name) =>
      isSave(name) ? [[name, recordIn(name) ? storage.writtenPart(name) : storage.read(name)]] : [],
    );
  return Object.fromEntries(saves.filter(([, text]) => text));
}

/** One seeded point in each of `count` equal stretches of 0 to `total`. */
export function spread(count: number, total: number, seed: number): number[] {
  const next = seededWords(seed);
  return Array.from({ length: count }, (_, n) =>
    Math.floor(((n + next() / 2 ** 32) * total) / count),
  );
}

/**
 * Calls `visit` as each of these numbers of bytes has gone down the link. Nothing reaches a board
 * after a cut, so one flash passes through the state that a cut at each of them would leave.
 */
export function visitAtBytes(link: VirtualLink, points: number[], visit: (point: number) => void) {
  const write = link.write.bind(link);
  link.write = (text) => {
    const start = link.sentBytes;
    while (points[0] <= start + text.length) {
      write(text.slice(link.sentBytes - start, points[0] - start));
      visit(points.shift());
    }
    write(text.slice(link.sentBytes - start));
  };
}
