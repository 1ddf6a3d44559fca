import { crc32 } from "node:zlib";
import { parseConfig } from "../../lib/config/schema.ts";
import { linkGame } from "../../lib/hosted.ts";
import { parseScenario } from "../../lib/scenario/parse.ts";
import { hostedProgram } from "../../tools/node/hosted-source.ts";
import { Timers } from "../board/timers.ts";
import { Console } from "./console.ts";

/** The game linked to a bare HAL on virtual time, for when a test needs to see inside it. */
export class HostedConsole extends Console {
  nowMs = 0;
  frameCount = 0;
  game;
  /** Each change of the buzzer, as [when, hertz]. */
  tones: number[][] = [];
  shown: Int32Array;
  /** Hears the entries that a strip would be sent. */
  onFrame?: (entries: Int32Array) => void;
  /** Every edge and timer is handled through this. */
  call = (callback: () => void, _edge?: { button: number; isDown: boolean }) => callback();

  private timers = new Timers(() => this.nowMs, Function);
  private downButtons = [];
  private onEdge;

  constructor(
    file = {},
    seed = 1,
    /** Pass an earlier console's, to switch that one on again. */
    readonly files = new Map<string, string>(),
    heldAtPowerOn: number[] = [],
  ) {
    super(parseConfig(file));
    const { constants } = this;
    const frame = new Int32Array(constants.LED_COUNT + 1);
    const { setTimeout, clearTimeout } = this.timers.builtIns();
    this.game = linkGame(hostedProgram(), constants, {
      frame,
      sendFrame: (ledCount) => {
        this.frameCount++;
        this.shown = frame.slice();
        this.onFrame?.(frame.subarray(0, -1).subarray(0, ledCount || undefined));
      },
      lookUpAll(keys, results, table) {
        for (let i = 0; i < keys.length; i++) results[i] = table[keys[i]];
      },
      watchButtons: (onEdge) => {
        this.onEdge = onEdge;
      },
      isButtonDown: (button) => this.downButtons[button] === true,
      nowMs: () => Math.round(this.nowMs),
      startTimer: setTimeout,
      stopTimer: clearTimeout,
      randomSeed: () => seed ^ Math.round(this.nowMs),
      readFile: (name) => files.get(name),
      writeFile: (name, text) => files.set(name, text),
      eraseFile: (name) => files.delete(name),
      checksum: crc32,
      toBase64: (bytes) => Buffer.from(bytes).toString("base64"),
      fromBase64: (text) => Buffer.from(text, "base64"),
      playTone: (hertz) => this.tones.push([Math.round(this.nowMs), hertz]),
      sleep: () => {},
      wake: (onReady) => onReady(),
    });
    for (const button of heldAtPowerOn) this.downButtons[button] = true;
    this.game.startConsole();
  }

  /** In play, from a scenario. Gravity starts after a second, as it does after a pause. */
  static from(scenario, file = {}) {
    const console = new HostedConsole({ ...file, game: scenario.game }).wait(1);
    console.game.playScenario(parseScenario(JSON.stringify(scenario), "test.json").scenario);
    console.game.playOnFromScenario();
    return console;
  }

  /** A new console with the same Storage. */
  switchedOnAgain(file = {}) {
    return new HostedConsole(file, 1, this.files).wait(1);
  }

  get status() {
    return this.game.status();
  }

  entryAt(led: number): number {
    return this.shown[led];
  }

  wait(ms: number) {
    const endMs = this.nowMs + ms;
    for (let timer = this.timers.takeDue(endMs); timer; timer = this.timers.takeDue(endMs)) {
      this.nowMs = timer.dueMs;
      this.call(timer.fire);
    }
    this.nowMs = endMs;
    return this;
  }

  edge(button: number, isDown: boolean) {
    this.downButtons[button] = isDown;
    this.call(() => this.onEdge(button, isDown, Math.round(this.nowMs)), { button, isDown });
  }
}
