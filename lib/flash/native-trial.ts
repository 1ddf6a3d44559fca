/**
 * Checks a game's native code on a board. Bad machine code can hang a board or drop its USB, after
 * which nothing can be put back, so it is first run from RAM, while Storage is still untouched.
 */
import { fromBase64 } from "../common/bytes.ts";
import type { NativeCheck, ProbeAnswers } from "../common/native-check.ts";
import { UserError } from "../common/user-error.ts";
import { type BoardStorage, CHUNK_BYTES } from "./board-storage.ts";
import { boardText } from "./board-text.ts";
import { INTERRUPTED } from "./handshake.ts";
import { CorruptLink, LinkLost } from "./link.ts";
import { BoardError, BoardRestarted, type Repl } from "./repl.ts";
import { StartFailure, tryGame } from "./start.ts";

const WITHOUT_NATIVE =
  "Set `features.native: false` in flash.config.js, which is slower but needs none, and flash again.";

export class NativeFailure extends UserError {
  /** With `isOutOfReach`, the board takes no more requests until it has been plugged in again. */
  constructor(
    reason: string,
    readonly isOutOfReach = false,
    options?: ErrorOptions,
  ) {
    super(`The game's native code fails on this board: ${reason}. ${WITHOUT_NATIVE}`, options);
  }
}

const WRONG_ANSWERS = "it gives wrong answers";

/** Refuses a build of Espruino that has no way into native code, or out of it. */
export async function requireNativeCalls(repl: Repl): Promise<void> {
  const missing = await repl.evaluate<string>(
    '!E.nativeCall?"E.nativeCall":!E.getAddressOf?"E.getAddressOf":!process.env.EXPTR?"process.env.EXPTR":""',
  );
  if (missing) throw new NativeFailure(`its build of Espruino has no ${boardText(missing)}`);
}

/** Stops the board's program, to have its memory, and leaves it stopped. */
export async function probeNativeCode(
  repl: Repl,
  { codeBase64, memoryBytes, probe, checksum }: NativeCheck,
  onProgress: (fraction: number) => void,
): Promise<void> {
  const code = fromBase64(codeBase64);
  await repl.restart("reset");
  // Each of these requests is safe to run twice. The memory comes first, while most is in one piece.
  await repl.evaluate(`!(global.probe=global.probe||{memory:new Uint8Array(${memoryBytes})})`);
  await repl.evaluate(`!(probe.run=${probe})`);
  for (let offset = 0; offset < code.length; offset += CHUNK_BYTES) {
    onProgress(offset / code.length);
    const data = code.subarray(offset, offset + CHUNK_BYTES);
    await repl.evaluate(`probe.memory.set(E.toUint8Array(data),${offset})`, { data });
  }
  const answers = await runNative<ProbeAnswers | null>(
    repl,
    "probe.answers||(probe.answers=probe.run(probe.memory))",
  );
  if (!answers) throw new NativeFailure("its memory has no room for the code in one piece");
  const [passesNumbers, throws, answer] = answers;
  if (!passesNumbers || !throws || (answer ?? checksum) !== checksum) {
    throw new NativeFailure(WRONG_ANSWERS);
  }
}

/** Starts a game as `tryGame` does, and then has it play its known games. */
export async function tryNativeGame(
  storage: BoardStorage,
  file: string,
  { checksum }: NativeCheck,
): Promise<void> {
  await tryGame(storage, file).catch((error) => {
    const isOfJavaScript =
      error instanceof StartFailure && error.hasThrown && !/\bnative:\d/.test(error.message);
    if (error instanceof UserError && !isOfJavaScript && !(error instanceof CorruptLink)) {
      error.message += "\nIf that happens again, set `features.native: false` in flash.config.js.";
    }
    throw error;
  });
  // With no timers and no buttons, it cannot go on from the known games, and so cannot save one.
  const answer = await runNative(storage.repl, "clearWatch(),clearTimeout(),tetruino.check()");
  if (answer !== checksum) throw new NativeFailure(WRONG_ANSWERS);
}

async function runNative<T>(repl: Repl, expression: string): Promise<T> {
  try {
    return await repl.evaluate<T>(expression);
  } catch (cause) {
    if (cause instanceof BoardError) {
      const [firstLine] = String(cause.reason).split("\n");
      throw new NativeFailure(`it throws "${boardText(firstLine)}"`);
    }
    if (cause instanceof BoardRestarted) {
      throw new NativeFailure("the board restarted", false, { cause });
    }
    if (cause instanceof LinkLost) throw lostLink(cause);
    throw cause instanceof CorruptLink ? await explainSilence(repl, cause) : cause;
  }
}

function lostLink(cause: LinkLost): NativeFailure {
  return new NativeFailure("the connection was lost, as it is when a board restarts", true, {
    cause,
  });
}

/** A board that answers with no need of Ctrl-C was not stuck, so the link is at fault. */
async function explainSilence(repl: Repl, silence: CorruptLink): Promise<Error> {
  try {
    await repl.waitUntilIdle();
  } catch (cause) {
    if (cause instanceof LinkLost) return lostLink(cause);
    return cause instanceof CorruptLink ? cause : new NativeFailure("it hangs the board", true);
  }
  return INTERRUPTED.test(repl.transcript) ? new NativeFailure("it never finishes") : silence;
}
