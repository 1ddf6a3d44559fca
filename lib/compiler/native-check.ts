/** What a flash needs in order to try a build's native code on a board, and the answer to expect. */
import type { AppTables } from "../../src/app/base/tables.ts";
import { createConsole } from "../../src/app/console.ts";
import { createKnownGames } from "../../src/app/known-games.ts";
import { toBase64 } from "../common/bytes.ts";
import { UserError } from "../common/user-error.ts";
import { VirtualHardware } from "../host/virtual-hardware.ts";
import type { NativeCode } from "./native/index.ts";
import { prelude } from "./native/prelude.ts";

/** This is plain JSON, so that the simulator's page can carry it. */
export interface NativeCheck {
  /** The same bytes that the game's image has. */
  codeBase64: string;
  /** The size of the native memory, which starts with those. */
  memoryBytes: number;
  /**
   * A function for the board. Given the memory, it runs the code from RAM and gives `ProbeAnswers`, or
   * null if it cannot load it.
   */
  probe: string;
  /** What the known games come to when they are run as TypeScript. */
  checksum: number;
}

/**
 * Whether a number reached native code and came back, whether native code could throw, and the known
 * games' checksum. That is null if they called out to JavaScript, which only the whole game has.
 */
export type ProbeAnswers = [passesNumbers: boolean, throws: boolean, checksum: number | null];

const KNOWN_GAMES = "playKnownGames";

export function nativeCheckOf({ functions, loaded }: NativeCode, tables: AppTables): NativeCheck {
  const entry = functions.find(({ name }) => name === KNOWN_GAMES);
  if (!entry) {
    throw new UserError(
      "The native code cannot be checked without the known games. Restore src/firmware.ts and " +
        "src/app/known-games.ts, or set features.native to false.",
    );
  }
  const standIns = { ...loaded, callOuts: loaded.callOuts.map(() => "noCallOut") };
  const probe = `function (memory) {
    var noCallOut = () => { throw null; };
    ${prelude(standIns, { buffer: "memory", onRefusal: "return null;" })}
    var answers = [asInteger(-123456789) === -123456789, false, null];
    try { asInteger(0.5); } catch (error) { answers[1] = /Out of range/.test(error.message); }
    try { answers[2] = nativeEntry(${entry.address | 1}, 0, "int")(); } catch (error) { if (error) throw error; }
    return answers;
  }`;
  const { parts } = createConsole(new VirtualHardware(tables.LED_COUNT).hal, tables);
  return {
    codeBase64: toBase64(loaded.bytes),
    memoryBytes: loaded.size,
    probe: probe.replace(/\s+/g, " "),
    checksum: createKnownGames(parts)(),
  };
}
