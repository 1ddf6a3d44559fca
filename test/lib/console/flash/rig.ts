import { fromLatin1, toLatin1 } from "../../../../lib/common/bytes.ts";
import { flash } from "../../../../lib/console/flash/flash.ts";
import { ERROR_RECORD } from "../../../../src/formats/records.ts";
import { FLASH_CHIPS } from "../../../board/flash-map.ts";
import { type BoardFlash, journalOn, textsOn } from "../../../board/journal.ts";
import { seededWords } from "../../../board/random.ts";
import { type BoardOptions, VirtualBoard } from "../../../board/virtual-board.ts";
import { FEATURES } from "../../../support/firmware.ts";
import { type Faults, VirtualLink } from "./virtual-link.ts";

/** This is more than one request carries, so that a link can be cut in the middle of a game. */
const USUAL_BYTES = 7000;
export const LARGEST_GAME_BYTES = 48_000;
/** One kind of flash memory for each way in which a game and its saves can lie. */
export const LAYOUTS = ["pico", "wifi", "esp32", "smallPages", "picoWithoutSector"] as const;
/** In these, no power cut can lose a save. */
export const SAFE_LAYOUTS = LAYOUTS.slice(0, -1);
export const PICO = { name: "Espruino Pico", boardIds: ["PICO_R1_3"] };
/** With every feature left out, the game builds far sooner. */
export const NO_FEATURES = Object.fromEntries([...FEATURES, "native"].map((name) => [name, false]));

/** A stand-in game of an exact size. It reports its name, and only if its last byte is there. */
export function standIn(name: string, size = USUAL_BYTES, start = "") {
  const head = `var ticks=0;${start}setInterval(function(){ticks++},100);/*`;
  const tail = `*/global.tetruino={name:"${name}"};`;
  const filler = "".padEnd(size - head.length - tail.length, `${name} `);
  return { image: fromLatin1(head + filler + tail), board: PICO, modules: [] };
}

export function noise(seed: number, length: number): string {
  const next = seededWords(seed);
  return toLatin1(new Uint8Array(length).map(next));
}

/** These saves are of no kind that this version knows, and hold every value of a byte. */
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
    // The terminal's host has methods, which need their object.
    note(message) {
      this.notes.push(message);
    },
  };
}

/** Cuts the link of this host's next flash, once that has written a little of the game. */
export function cutWhileWriting({ steps }): Faults {
  const from = steps.length;
  return {
    isCut: () => steps.slice(from).filter((step) => step === "Writing the game").length > 1,
  };
}

const optionsOf = new WeakMap<VirtualBoard, BoardOptions>();

export function newBoard(options: BoardOptions | keyof typeof FLASH_CHIPS = {}): VirtualBoard {
  const chosen = typeof options === "string" ? { flash: FLASH_CHIPS[options] } : options;
  const board = new VirtualBoard({ printErrors: true, ...chosen });
  optionsOf.set(board, chosen);
  return board;
}

export function flashBoard(board: VirtualBoard, bundle, host = fakeHost(), faults: Faults = {}) {
  return flash(new VirtualLink(board, faults), bundle, host);
}

/** A board that has been flashed with the game "old", and has been played on since. */
export async function usedBoard(size = USUAL_BYTES, board = newBoard()): Promise<VirtualBoard> {
  await flashBoard(board, standIn("old", size));
  const journal = journalOn(board);
  for (const [name, text] of Object.entries(SAVES)) expect(journal.keep(name, text)).toBe(true);
  return board;
}

/** A running copy of a board. Each new board or restart is slow, so a spare board can be reused. */
export function copyOf(
  original: VirtualBoard,
  board = newBoard(optionsOf.get(original)),
): VirtualBoard {
  board.flash.bytes.set(original.flash.bytes);
  board.powerOn();
  return board;
}

export function gameAfterPowerOn(board: VirtualBoard): string | undefined {
  board.powerOn();
  return board.globals.tetruino?.name;
}

export function savesOn(board: BoardFlash): Record<string, string> {
  const { [ERROR_RECORD]: _, ...saves } = textsOn(board);
  return saves;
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
