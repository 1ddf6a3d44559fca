/**
 * The built game on the Pico's own firmware, emulated, worked by its pins and judged by its LEDs.
 */
import { createHash } from "node:crypto";
import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { basename, delimiter, join } from "node:path";
import { BUTTON_NAMES } from "../../hal/button.ts";
import { parseConfig } from "../../lib/console/config/schema.ts";
import { flashFirmware } from "../../lib/console/flash/flash-firmware.ts";
import { Pico, type PicoOptions, type Snapshot } from "../../lib/espruino/emulator/pico.ts";
import { PicoLink } from "../../lib/espruino/emulator/pico-link.ts";
import { Repl } from "../../lib/espruino/flasher/repl.ts";
import { PAUSED_GAME_PREFIX, SCORES_PREFIX } from "../../src/formats/records.ts";
import { ScoresField } from "../../src/formats/scores.ts";
import { type BoardFlash, errorOn, picoFlash, recordsOn } from "../board/journal.ts";
import { fakeHost } from "../lib/console/flash/rig.ts";
import { Console } from "../support/console.ts";
import { firmwareFor } from "../support/firmware.ts";
import { readIcons } from "../support/read-text.ts";

const IMAGES = (process.env.ESPRUINO_PICO_IMAGE ?? "").split(delimiter).filter(Boolean);
const HOW_TO_GET_ONE =
  "ESPRUINO_PICO_IMAGE is not set. Set it to a file like espruino_2v29_pico_1r3.bin, " +
  "from https://www.espruino.com/Download";

/** The firmware starts its clock, and a game measures that clock, in the first seconds. */
export const SETTLING_MS = 7000;
/** Nothing falls or scrolls in this game, so the two minutes before sleep are quick to emulate. */
export const STILL = { mode: "zen" };
const LONGEST_BOOT_MS = 3000;
const MOST_DROPS = 40;

/**
 * A test here runs many seconds of a board's time, and a busy computer is slower than the board.
 */
const TEST_LIMIT_MS = 600_000;

/** `describe`, once for each image. With none the suite is skipped, and says how to get one. */
export function describeOnPico(title: string, body: (image: string) => void) {
  jest.setTimeout(TEST_LIMIT_MS);
  for (const image of IMAGES) describe(`${title}, on ${basename(image)}`, () => body(image));
  if (!IMAGES.length) describe.skip(`${title} (skipped: ${HOW_TO_GET_ONE})`, () => body(""));
}

/** Flashes the game for a config file's contents over USB, which stays plugged in. */
export async function flashGame(pico: Pico, file = {}, host = fakeHost()) {
  return flashFirmware(new PicoLink(pico), await firmwareFor(file), parseConfig(file), host);
}

const blanks = new Map<string, Snapshot>();

/** Gives a Pico with empty Storage, which has started and has USB plugged in. */
export function blankPico(image: string): Pico {
  const pico = new Pico(readFileSync(image));
  if (blanks.has(image)) pico.restore(blanks.get(image));
  else {
    pico.powerOn();
    pico.run(1500);
    new PicoLink(pico);
    blanks.set(image, pico.snapshot());
  }
  return pico;
}

const storages = new Map<string, Uint8Array>();

/** Storage as a first flash leaves it. That takes seconds, so the suites of a run share it. */
export async function flashedStorage(image: string, file = {}): Promise<Uint8Array> {
  const key = createHash("sha1")
    .update(JSON.stringify([image, file]))
    .digest("hex");
  const path = process.env.TETRUINO_BUILDS && join(process.env.TETRUINO_BUILDS, `${key}.storage`);
  if (path && existsSync(path)) return readFileSync(path);
  if (!storages.has(key)) {
    const pico = blankPico(image);
    await flashGame(pico, file);
    storages.set(key, pico.getStorage());
  }
  if (path) {
    // Another suite may be reading, so the file appears whole or not at all.
    writeFileSync(`${path}.${process.pid}`, storages.get(key));
    renameSync(`${path}.${process.pid}`, path);
  }
  return storages.get(key);
}

export class PicoHandheld extends Console {
  constructor(
    readonly pico: Pico,
    file = {},
  ) {
    super(parseConfig(file));
  }

  /** Gives one that has the game, and is switched off and unplugged. */
  static async flashed(image: string, file = {}, options: PicoOptions = {}) {
    const pico = new Pico(readFileSync(image), options);
    pico.setStorage(await flashedStorage(image, file));
    return new PicoHandheld(pico, file);
  }

  /** Gives one on battery, at the title, whose clock has settled. */
  static async start(image: string, file = {}, options: PicoOptions = {}) {
    return (await PicoHandheld.flashed(image, file, options)).powerCycle().wait(SETTLING_MS);
  }

  /** Switches it off and on, and waits for the first picture, if one comes. */
  powerCycle() {
    this.pico.powerOn();
    this.pico.runToFrame(LONGEST_BOOT_MS);
    return this;
  }

  wait(ms: number) {
    this.pico.run(ms);
    return this;
  }

  /** On battery, waits until the firmware has nothing left to do, or has lost its power. */
  settle() {
    this.pico.run(1);
    this.pico.runUntil(() => this.pico.isAsleep || !this.pico.isOn, LONGEST_BOOT_MS);
    return this;
  }

  edge(button: number, isDown: boolean) {
    this.pico.drivePin(this.config.buttons[BUTTON_NAMES[button]], isDown ? false : undefined);
  }

  /** A tap is as long as a person's, since this board takes time to answer. */
  override tap(...buttons) {
    for (const button of buttons) this.press(button).wait(60).release(button).wait(120);
    return this;
  }

  entryAt(led: number): number {
    const { leds } = this.pico;
    return leds[3 * led] | (leds[3 * led + 1] << 8) | (leds[3 * led + 2] << 16);
  }

  get isDark(): boolean {
    return this.pico.leds.every((byte) => byte === 0);
  }

  /** Plugs in USB for as long as `use` takes. */
  async overUsb<Result>(use: (link: PicoLink) => Promise<Result>): Promise<Result> {
    const result = await use(new PicoLink(this.pico));
    this.pico.unplugUsb();
    return result;
  }

  evaluate<Value>(expression: string): Promise<Value> {
    return this.overUsb(async (link) => (await Repl.connect(link)).evaluate<Value>(expression));
  }

  /** A copy of the board's flash, which can be read without running the board. */
  flash(): BoardFlash {
    return picoFlash(this.pico.getStorage());
  }

  /** The last uncaught error that the game kept, if any. */
  error(): string | undefined {
    return errorOn(this.flash());
  }

  /** The name and value of the saved record whose name starts like this, if it is whole. */
  record(prefix: string): [string, unknown] | undefined {
    return Object.entries(recordsOn(this.flash())).find(([name]) => name.startsWith(prefix));
  }

  pausedGame(): unknown {
    return this.record(PAUSED_GAME_PREFIX)?.[1];
  }

  /** Every saved result, of whichever table, as its value and its initials. */
  results(): [number, string][] {
    return this.record(SCORES_PREFIX)?.[1][ScoresField.Tables].flat() ?? [];
  }

  /** Drops pieces until the game is over, signs with these presses if asked, and so reaches the result. */
  loseGame(...letters: string[]) {
    // The last pit stays up for a second, and is deaf to buttons.
    for (let drops = 0; drops < MOST_DROPS; drops++) {
      if (`${this.picture()}` !== `${this.tap("drop").picture()}`) continue;
      const isAsked = readIcons(this.wait(1000).picture()).includes("Best");
      return isAsked ? this.tap(...letters, "start") : this;
    }
    throw new Error("The game did not end.");
  }

  /** When the first bit left, for each of the next frames in which the lit cells differ. */
  timesOfChanges(count: number, limitMs = 2000 * count): number[] {
    const times = [];
    const endMs = this.pico.nowMs + limitMs;
    for (let cells = `${this.cells()}`; times.length < count && this.pico.nowMs < endMs; ) {
      const frame = this.pico.runToFrame(endMs - this.pico.nowMs);
      if (`${this.cells()}` === cells) continue;
      cells = `${this.cells()}`;
      times.push(frame.firstBit.ms);
    }
    return times;
  }
}

export function gapsBetween(times: number[]): number[] {
  return times.slice(1).map((ms, n) => ms - times[n]);
}
