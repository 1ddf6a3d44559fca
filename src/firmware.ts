/** The board's entry point: the one file that knows both the app and a platform. */
import { board, type Thrown } from "../hal/espruino/board.ts";
import { createClock } from "../hal/espruino/clock.ts";
import { DRIVERS, type DriverName } from "../hal/espruino/drivers/index.ts";
import { INPUTS, type InputName } from "../hal/espruino/inputs/index.ts";
import { createBoardHal } from "../hal/espruino/platform.ts";
import type { WiringTables } from "../hal/espruino/tables.ts";
import type { AppTables } from "./app/base/tables.ts";
import { createConsole } from "./app/console.ts";
import { createKnownGames } from "./app/known-games.ts";
import { openBoardJournal } from "./board-journal.ts";
import { ERROR_RECORD, LONGEST_ERROR } from "./formats/records.ts";

export interface FirmwareTables extends AppTables, WiringTables {
  DRIVER: DriverName;
  INPUT: InputName;
}

export function runFirmware(tables: FirmwareTables): void {
  const clock = createClock(tables);
  const leds = DRIVERS[tables.DRIVER].create(tables);
  const input = INPUTS[tables.INPUT].create(tables, clock);
  const hal = createBoardHal(tables, clock, leds, input, openBoardJournal(tables));
  const { parts, flow, features } = createConsole(hal, tables);
  const playKnownGames = createKnownGames(parts);

  /** The desktop's commands use this, through the board's console. */
  const remote: Record<string, unknown> = { selfTest: flow.showSelfTest };
  if (features.recorder) remote.replay = features.recorder.lastRecording;
  if (input.readOwn) remote.input = input.readOwn;
  if (tables.IS_NATIVE) remote.check = playKnownGames;

  /** Throwing again makes Espruino print the error, which is safe only while someone is reading. */
  function onUncaughtError(error?: Thrown): void {
    const report = `${error}\n${error ? error.stack || "" : ""}`;
    // Espruino 2v26 does not name the console in a stack, but does name all else that runs code.
    const wasTypedAtConsole =
      report.indexOf("at REPL") > 0 ||
      (report.indexOf("at line") > 0 && !/from system|in \.boot/.test(report));
    if (!wasTypedAtConsole) {
      flow.showFault(() => hal.writeRecord(ERROR_RECORD, report.slice(0, LONGEST_ERROR)));
    }
    if (wasTypedAtConsole || remote.isMonitored) throw error;
  }

  // Without USB the console would move to a serial port, where any output blocks the game.
  if (board.global.USB) board.USB.setConsole(true);
  board.process.on("uncaughtException", onUncaughtError);
  clock.calibrateSoon();
  leds.start();
  flow.powerOn();

  // The flasher takes this as the sign that the game has started.
  board.global.tetruino = remote;
}
