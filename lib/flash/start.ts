import { toLatin1 } from "../common/bytes.ts";
import { UserError } from "../common/user-error.ts";
import { type BoardStorage, quote } from "./board-storage.ts";
import { ERROR_FILE } from "./files.ts";
import { FRESH_LINE, INTERRUPTED } from "./handshake.ts";
import { CONTENTS_OF } from "./loader.ts";
import { BoardRestarted } from "./repl.ts";

/** The new game threw an error, or hung, before it had started. */
export class StartFailure extends UserError {
  /** Whether it was the stepping stone, so that a stack trace has positions in that. */
  isOfStone = false;
  /** Whether the message is of an error that the game threw, and not of a hang or a restart. */
  hasThrown = false;

  constructor(reason: string, options?: ErrorOptions) {
    const shown = reason.replace(/[^\n -~]/g, "").trim();
    super(`The new game does not start on this board:\n${shown}`, options);
  }
}

/** The firmware sets this global as the last thing in its start-up. */
export function isGameRunning({ repl }: BoardStorage): Promise<boolean> {
  return repl.evaluate("!!global.tetruino");
}

/**
 * Runs a game that the loader would not choose yet, and throws unless it starts. The board is held,
 * so no game that a restart has started can answer for it.
 */
export async function tryGame(storage: BoardStorage, file: string): Promise<void> {
  const { repl } = storage;
  const starts = async (): Promise<boolean> => {
    const contents = `(${CONTENTS_OF})(Storage,${quote(file)})`;
    await repl.evaluate(`delete global.tetruino,!(global.trial=${contents})`);
    repl.link.write(`${FRESH_LINE}eval(trial)\n`);
    await repl.waitUntilIdle();
    return isGameRunning(storage).catch((cause) => {
      if (!(cause instanceof BoardRestarted)) throw cause;
      throw new StartFailure("The board restarted. Check that its supply can feed the LEDs.", {
        cause,
      });
    });
  };
  if (await starts()) return;
  if (INTERRUPTED.test(repl.transcript)) throw new StartFailure("It never finished starting.");
  // The `eval` must run at top level, so it is sent with no checksum, and may need a second try.
  await repl.restart("reset");
  if (!(await starts())) throw await explain(storage);
}

/** Restarts the board as power-on would, and throws unless the game starts. */
export async function startFromLoader(storage: BoardStorage): Promise<void> {
  await storage.repl.restart("load");
  if (!(await isGameRunning(storage))) throw await explain(storage);
}

async function explain(storage: BoardStorage): Promise<StartFailure> {
  const printed = /Uncaught[\s\S]*?(?=>?<\d[\w .]|$)/.exec(storage.repl.transcript)?.[0];
  const stored = await storage.read(ERROR_FILE);
  const thrown = stored ? toLatin1(stored) : printed;
  const failure = new StartFailure(thrown ?? "It ended without an error.");
  failure.hasThrown = thrown !== undefined;
  return failure;
}
