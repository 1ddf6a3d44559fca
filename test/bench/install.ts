/** Puts programs on emulated Picos, ready to be measured. */
import { fromLatin1, toLatin1 } from "../../lib/common/bytes.ts";
import { type Config, parseConfig } from "../../lib/console/config/schema.ts";
import { picoFor } from "../../lib/console/emulated/wired-pico.ts";
import { BoardStorage } from "../../lib/console/flash/board-storage.ts";
import { flashFirmware } from "../../lib/console/flash/flash-firmware.ts";
import { recordBytes } from "../../lib/console/saves/records.ts";
import { MOST_TABLES, SCORE_TABLES } from "../../lib/console/saves/score-tables.ts";
import { fingerprintOf } from "../../lib/console/tables/fingerprint.ts";
import { Pico } from "../../lib/espruino/emulator/pico.ts";
import { PicoLink } from "../../lib/espruino/emulator/pico-link.ts";
import { LOADER_FILE } from "../../lib/espruino/flasher/loader.ts";
import { slotBytes } from "../../lib/espruino/flasher/program-slots.ts";
import { Repl } from "../../lib/espruino/flasher/repl.ts";
import { MOST_SCORE } from "../../src/engine/course.ts";
import { recordFile } from "../../src/formats/record-files.ts";
import { SCORES_PREFIX } from "../../src/formats/records.ts";
import { PLACES } from "../../src/formats/scores.ts";
import { FLASH_CHIPS } from "../board/flash-map.ts";
import { firmwareFor } from "../support/firmware.ts";
import { POOL_EXPRESSION, type Pool, variableCounter } from "./variables.ts";
import { type Espruino, WatchedPico } from "./watched-pico.ts";

const BOOT_MS = 1500;
const [SECTOR] = FLASH_CHIPS.pico.free;

/** Learns from a board with no game what the measurements need to know, in place of symbols. */
export async function studyEspruino(image: Uint8Array): Promise<Espruino> {
  const pico = new Pico(image);
  pico.powerOn();
  pico.run(BOOT_MS);
  pico.runUntil(() => pico.isAsleep, BOOT_MS);
  const idleSp = pico.core.sp;
  const repl = await Repl.connect(new PicoLink(pico));
  const pool = await repl.evaluate<Pool>(POOL_EXPRESSION);
  const version = await repl.evaluate<string>("process.version");
  return { image, version, idleSp, pool, countVariables: variableCounter(pico.core, pool) };
}

/** The first place has the longest score. The last has 0, so that any game in points gets in. */
export function fullScoreFiles({ game, features }: Config): Map<string, string> {
  const table = Array.from({ length: PLACES }, (_, n) => [(PLACES - 1 - n) * 123_456, "ABC"]);
  table[0][0] = MOST_SCORE;
  const tables = Array(MOST_TABLES).fill([]);
  for (const { number } of SCORE_TABLES) tables[number] = table;
  const record = recordBytes(["ABC", tables]);
  const file = recordFile(SCORES_PREFIX + fingerprintOf(game), 0);
  return new Map(features.saves ? [[file, toLatin1(record)]] : []);
}

async function prepare(espruino: Espruino, config: Config, files: Map<string, string>) {
  const pico = picoFor(config, espruino.image);
  pico.powerOn();
  pico.run(BOOT_MS);
  const link = new PicoLink(pico);
  const storage = new BoardStorage(await Repl.connect(link));
  for (const [name, text] of files) await storage.write(name, fromLatin1(text));
  return { pico, link };
}

/** Flashes the game as `tetruino flash` does, over full score tables. The board is left off. */
export async function installGame(espruino: Espruino, file: object): Promise<WatchedPico> {
  const config = parseConfig(file);
  const { pico, link } = await prepare(espruino, config, fullScoreFiles(config));
  // A leaner game must not take the place of the one that is to be measured.
  await flashFirmware(link, { ...(await firmwareFor(file)), rebuild: undefined }, config);
  return new WatchedPico(pico, config, espruino);
}

/**
 * The board's own time for each flash of this game over the other, or the other way round, up to the
 * first that finds the sector full.
 */
export async function timeFlashes(espruino: Espruino, file, other): Promise<number[]> {
  const { pico } = await installGame(espruino, other);
  const count = Math.floor(SECTOR.bytes / slotBytes((await firmwareFor(file)).image.length));
  const times: number[] = [];
  while (times.length < count) {
    const next = times.length % 2 ? other : file;
    pico.powerOn();
    pico.run(BOOT_MS);
    const startMs = pico.nowMs;
    await flashFirmware(new PicoLink(pico), await firmwareFor(next), parseConfig(next));
    times.push(pico.nowMs - startMs);
  }
  return times;
}

/** Makes any program the boot code of a board with the default wiring. */
export async function installProgram(espruino: Espruino, text: string): Promise<WatchedPico> {
  const config = parseConfig({});
  const { pico } = await prepare(espruino, config, new Map([[LOADER_FILE, text]]));
  return new WatchedPico(pico, config, espruino);
}
