/** Times a program on the real interpreter, from outside, one callback at a time. */
import { readFileSync } from "node:fs";
import type { Config } from "../../lib/config/schema.ts";
import { packagePath } from "../../tools/node/paths.ts";
import { bytesExpression, playStatement, preludeSource } from "../interpreter/prelude.ts";
import { runOnEspruino } from "../interpreter/run.ts";

export const RUNS = 5;

export interface Callback {
  atMs: number;
  isEdge: boolean;
  ledsWritten: number;
  /** A checksum of what was written. */
  picture: number;
  /** The steps until the first write to the strip, if there was one. */
  stepsToWrite: number;
  steps: number;
}

export interface Session {
  program: Uint8Array;
  config: Config;
  seed: number;
  moves: string;
  /** Code to run before the program. */
  setUp?: string;
}

/** The first callback is the loading of the program. Each figure is the best of RUNS runs. */
export function measure({ program, config, seed, moves, setUp = "" }: Session): Callback[] {
  const script = `
    ${preludeSource()}
    ${readFileSync(packagePath("test/bench/probe.espruino.js"), "utf8")}
    ${setUp}
    rig.seed = ${seed};
    rig.program = ${bytesExpression(program)};
    rig.startTiming();
    eval(rig.program);
    rig.stopTiming();
    rig.install();
    ${playStatement(moves, config)}
  `;
  const runs = Array.from({ length: RUNS }, () =>
    runOnEspruino(script).map((line) => line.split(" ").map(Number)),
  );
  if (runs.some((run) => run.length !== runs[0].length)) {
    throw new Error("The program behaves differently from run to run, so it cannot be compared.");
  }
  return runs[0].map(([atMs, isEdge, ledsWritten, picture], index) => {
    const [step, toWrite, total] = [4, 5, 6].map((column) =>
      Math.min(...runs.map((run) => run[index][column])),
    );
    const [stepsToWrite, steps] = [toWrite / step, total / step];
    return { atMs, isEdge: isEdge === 1, ledsWritten, picture, stepsToWrite, steps };
  });
}
