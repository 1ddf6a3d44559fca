import { HostedConsole } from "../../lib/console/host/hosted-console.ts";
import { UNPLUGGED, VirtualHardware } from "../../lib/console/host/virtual-hardware.ts";
import { outcomeOf } from "../../lib/console/scenario/outcome.ts";
import { checkScenario } from "../../lib/console/scenario/parse.ts";
import { Console } from "./console.ts";
import { configOf } from "./remembered.ts";

/** The app on the virtual HAL, with no build between, for when a test needs to see inside it. */
export class VirtualConsole extends Console {
  hardware: VirtualHardware;
  hosted: HostedConsole;
  frameCount = 0;
  /** Each change of the buzzer, as [when, hertz]. */
  tones: number[][] = [];
  shown: Int32Array;
  /** Hears the entries that a strip would be sent. */
  onFrame?: (entries: Int32Array) => void;
  /** Every edge and timer is handled through this. */
  call = (callback: () => void, _edge?: { button: number; isDown: boolean }) => callback();

  constructor(
    file = {},
    seed = 1,
    /** Pass an earlier console's, to switch that one on again. */
    readonly files = new Map<string, string>(),
    heldAtPowerOn: number[] = [],
    link = UNPLUGGED,
  ) {
    super(configOf(file));
    const own = {
      link,
      sendFrame: (ledCount) => {
        this.frameCount++;
        this.shown = hal.frame.slice();
        this.onFrame?.(hal.frame.subarray(0, -1).subarray(0, ledCount || undefined));
      },
      randomSeed: () => seed ^ hal.nowMs(),
      playTone: (hertz) => this.tones.push([hal.nowMs(), hertz]),
    };
    this.hardware = new VirtualHardware(this.tables.LED_COUNT, own, files);
    const { hal } = this.hardware;
    for (const button of heldAtPowerOn) this.hardware.setButton(button, true);
    this.hosted = new HostedConsole(hal, this.tables);
    this.hosted.powerOn();
  }

  /** Starts in play, from a scenario, just as the second for getting ready ends. */
  static from(scenario, file = {}) {
    const console = new VirtualConsole({ ...file, game: scenario.game }).wait(1);
    console.hosted.playOnFrom(checkScenario(scenario, "test.json").scenario);
    return console.wait(1000);
  }

  /** Makes a new console with the same Storage. */
  switchedOnAgain(file = {}) {
    return new VirtualConsole(file, 1, this.files).wait(1);
  }

  get nowMs() {
    return this.hardware.nowMs;
  }

  get status() {
    return this.hosted.status();
  }

  outcome() {
    return outcomeOf(this.hosted.game);
  }

  entryAt(led: number): number {
    return this.shown[led];
  }

  wait(ms: number) {
    this.hardware.wait(ms, (callback) => this.call(callback));
    return this;
  }

  edge(button: number, isDown: boolean) {
    this.call(() => this.hardware.setButton(button, isDown), { button, isDown });
  }
}
