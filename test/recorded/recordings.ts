import { readFileSync } from "node:fs";
import { brotliDecompressSync } from "node:zlib";
import { packagePath } from "../../tools/node/paths.ts";
import type { Transcript } from "./transcript.ts";

export const GAMES_FILE = packagePath("test/fixtures/recorded-games.json");
export const TOURS_FILE = packagePath("test/fixtures/recorded-tours.json");
export const TRANSCRIPTS_FILE = packagePath("test/fixtures/recorded-transcripts.json.br");

/** What is done to a console, from power-on. `npm run record` makes them. */
export interface Session {
  name: string;
  config: object;
  /** What E.hwRand returns. */
  seed: number;
  /** The button edges, as moves.ts describes them. A tour may also use the marks in on-virtual-board.ts. */
  moves: string;
}

/** A whole game, from power-on to the score. */
export interface Recording extends Session {
  /** The benchmark gives each group a column. */
  group: string;
  score: number;
  lines: number;
  level: number;
}

export function readRecordings(): Recording[] {
  return JSON.parse(readFileSync(GAMES_FILE, "utf8"));
}

export function readTours(): Session[] {
  return JSON.parse(readFileSync(TOURS_FILE, "utf8"));
}

/** What the console put out in each game and tour, by its name. */
export function readTranscripts(): Record<string, Transcript> {
  return JSON.parse(brotliDecompressSync(readFileSync(TRANSCRIPTS_FILE)).toString());
}
