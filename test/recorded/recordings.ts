import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { packagePath } from "../../tools/node/paths.ts";
import { playMoves } from "./moves.ts";

export const RECORDINGS_FILE = packagePath("test/fixtures/recorded-games.json");

/** A whole game, from power-on to the score. `npm run record` makes them. */
export interface Recording {
  name: string;
  /** What the benchmark files it under. */
  group: string;
  config: object;
  /** What E.hwRand returns. */
  seed: number;
  moves: string;
  score: number;
  lines: number;
  level: number;
  pictures: string;
}

export function readRecordings(): Recording[] {
  return JSON.parse(readFileSync(RECORDINGS_FILE, "utf8"));
}

/** Plays the moves, and returns a digest of what the matrix showed as each button was pressed. */
export function digestPictures(console, moves: string): string {
  const hash = createHash("sha256");
  const look = () => hash.update(console.picture().join(""));
  playMoves(moves, {
    wait: (ms) => console.wait(ms),
    edge(button, isDown) {
      if (isDown) look();
      console.edge(button, isDown);
    },
  });
  return look().digest("hex").slice(0, 16);
}
