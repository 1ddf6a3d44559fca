import { fromLatin1, toLatin1 } from "../../../lib/common/bytes.ts";
import { parseConfig } from "../../../lib/config/schema.ts";
import { flash } from "../../../lib/flash/flash.ts";
import { isSave } from "../../../lib/saves/files.ts";
import { recordIn } from "../../../lib/saves/records.ts";
import { seededWords } from "../../board/random.ts";
import { type BoardOptions, VirtualBoard } from "../../board/virtual-board.ts";
import { type Faults, VirtualLink } from "./virtual-link.ts";

export const LARGEST_IMAGE_BYTES = 22_000;
export const PICO = { name: "Espruino Pico", boardIds: ["PICO_R1_3"] };
/** With every feature left out, the game builds far sooner. */
export const NO_FEATURES = Object.fromEntries(
  Object.keys(parseConfig({}).features).map((f) => [f, false]),
);

/** A stand-in game of an exact size. It reports its name, and only if its last byte is there. */
export function standIn(name: string, size = LARGEST_IMAGE_BYTES, start = "") {
  const head = `var ticks=0;${start}setInterval(function(){ticks++},100);/*`;
  const tail = `*/global.tetruino={name:"${name}"};`;
  const filler = "".padEnd(size - head.length - tail.length, `${name} `);
  return { image: fromLatin1(head + filler + tail), board: PICO, modules: [] };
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
  const said = { questions: [], notes: [], fractions: [] };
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
    progress: (_step, fraction) => void said.fractions.push(fraction),
    note: (message) => void said.notes.push(message),
  };
}

export function newBoard(options: BoardOptions = {}): VirtualBoard {
  return new VirtualBoard({ printErrors: true, ...options });
}

export function flashBoard(board: VirtualBoard, bundle, host = fakeHost(), faults: Faults = {}) {
  return flash(new VirtualLink(board, faults), bundle, host);
}

/** A board that has been flashed with the game "old", and has been played on since. */
export async function usedBoard(size = LARGEST_IMAGE_BYTES): Promise<VirtualBoard> {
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
