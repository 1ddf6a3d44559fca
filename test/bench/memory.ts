import { bytesExpression, playStatement, preludeSource } from "../interpreter/prelude.ts";
import { runOnEspruino } from "../interpreter/run.ts";
import type { Session } from "./measure.ts";

const PICO_BLOCK_BYTES = 13;

export interface Memory {
  /** The desktop interpreter's variables in use after a game, less the rig's own. */
  variables: number;
  /** The same count, with buffers in the Pico's smaller blocks. */
  onPico: number;
  /** The variables gained between the end of the second game and the end of the fifth. */
  growth: number;
}

/** Runs the program from Storage, as the board does. */
export function measureMemory({ program, config, seed, moves }: Session): Memory {
  const startMs = Number.parseInt(moves, 10);
  const game = `
    rig.seed = ${seed} ^ ${startMs} ^ (rig.nowMs() + ${startMs});
    ${playStatement(moves, config)}
    print(process.memory().usage);`;
  const [idle, ...rest] = runOnEspruino(`
    ${preludeSource()}
    require("Storage").write("game", ${bytesExpression(program)});
    print(process.memory().usage);
    eval(require("Storage").read("game"));
    ${game.repeat(5)}
    print(process.memory().blocksize);
    print(Object.keys(global).map((name) => global[name] && global[name].buffer)
      .filter((buffer, index, all) => buffer && all.indexOf(buffer) === index)
      .reduce((bytes, buffer) => bytes + buffer.length, 0));
  `).map(Number);
  const [, second, , , fifth, blockBytes, bufferBytes] = rest;
  const variables = fifth - idle;
  const onPico = Math.round(variables + bufferBytes / PICO_BLOCK_BYTES - bufferBytes / blockBytes);
  return { variables, onPico, growth: fifth - second };
}
