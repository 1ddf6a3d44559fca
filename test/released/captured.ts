/** Opens what the first release wrote. The fixtures' own README says what each file is. */
import { readFileSync } from "node:fs";
import { brotliDecompressSync } from "node:zlib";
import { packagePath } from "../../tools/node/paths.ts";
import { VirtualBoard } from "../board/virtual-board.ts";
import { Handheld } from "../support/handheld.ts";

export const pathOf = (name: string) => packagePath("test/fixtures/released-c9ad647", name);

export function bytesOf(name: string): Buffer {
  const bytes = readFileSync(pathOf(name));
  return name.endsWith(".br") ? brotliDecompressSync(bytes) : bytes;
}

export const jsonOf = (name: string) => JSON.parse(bytesOf(name).toString());

/** A new Pico that has just started from this Storage. */
export function picoWith(storage: Uint8Array): VirtualBoard {
  const board = new VirtualBoard({ printErrors: true });
  board.storage.flash.bytes.set(storage);
  board.powerOn();
  board.globals.E.hwRand = () => 1;
  return board;
}

/** Plays on a copy of the board, from power-on, so that its clock starts at 0. */
export async function playOnCopy({ storage }: VirtualBoard, { config, moves }) {
  const handheld = await Handheld.flashed(config);
  handheld.board = picoWith(storage.flash.bytes);
  return handheld.play(moves);
}
