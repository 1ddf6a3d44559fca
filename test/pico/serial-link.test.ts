import { readFileSync } from "node:fs";
import { LINK_BAUD } from "../../hal/espruino/link.ts";
import { fromLatin1 } from "../../lib/common/bytes.ts";
import { Pico, type PicoOptions } from "../../lib/espruino/emulator/pico.ts";
import { PicoLink } from "../../lib/espruino/emulator/pico-link.ts";
import { SerialWire } from "../../lib/espruino/emulator/serial-wire.ts";
import { Repl } from "../../lib/espruino/flasher/repl.ts";
import { noise } from "../lib/console/flash/rig.ts";
import { HOSTILE_TEXT, linkProbeFor } from "../support/link-probe.ts";
import { blankPico, describeOnPico, flashGame, PicoHandheld, STILL } from "./rig.ts";

const CONSOLE_BAUD = 9600;
const FRAME = [0, 3, 10, 17, 19, 127, 128, 255, 85, 170, 1, 254];
const FRAME_MS = 120;
const STILL_ALIVE = "[typeof wasTyped, typeof tetruino]";

/** Fills about this long with text for the console and with noise, at its rate and at the link's. */
function injectTraffic(wire: SerialWire, ms: number): void {
  const burst = fromLatin1(`${HOSTILE_TEXT}${noise(1, 8)}`);
  const roundMs = 10_000 * burst.length * (1 / LINK_BAUD + 8 / CONSOLE_BAUD);
  for (let filledMs = 0; filledMs < ms; filledMs += roundMs) {
    for (let n = 0; n < 8; n++)
      wire.inject(fromLatin1(HOSTILE_TEXT.padEnd(burst.length)), CONSOLE_BAUD);
    wire.inject(burst, LINK_BAUD);
  }
}

async function evaluate<Value>(pico: Pico, expression: string): Promise<Value> {
  return (await Repl.connect(new PicoLink(pico))).evaluate<Value>(expression);
}

describeOnPico("the HAL's link", (image) => {
  let storage: Uint8Array;

  beforeAll(async () => {
    const pico = blankPico(image);
    const repl = await Repl.connect(new PicoLink(pico));
    const data = (await linkProbeFor()).image;
    await repl.evaluate('Storage.write(".bootcde",data)', { data });
    storage = pico.getStorage();
  });

  /** Gives Picos that run the probe, and have the link open. */
  async function joined(...options: PicoOptions[]) {
    const picos = options.map((each) => new Pico(readFileSync(image), each));
    const wire = new SerialWire(picos, [1.0001, 0.9999]);
    for (const pico of picos) {
      pico.setStorage(storage);
      pico.powerOn();
    }
    wire.run(2500);
    /** A request runs one board alone, so the other catches up after it. */
    const ask = async (n: number, expression: string): Promise<number[]> => {
      const value = await evaluate<number[]>(picos[n], expression);
      wire.run(Math.max(...picos.map(({ nowMs }) => nowMs)) - wire.nowMs);
      return value;
    };
    for (const n of picos.keys()) await ask(n, "openLink()");
    return {
      picos,
      wire,
      ask,
      /** The frames start 100 ms from now by that board's clock. */
      send: (n: number, bytes = FRAME) =>
        ask(n, `setTimeout(writeLink,100,new Uint8Array([${bytes}]))`),
      heard: (n: number) => ask(n, "[].slice.call(readLink())"),
    };
  }

  /** Each board writes to its strip without a break, while they send frames in turn. */
  async function heardWhileWriting(ledCount: number) {
    const { wire, ask, send, heard } = await joined({ lsiHz: 29_000 }, { lsiHz: 35_000 });
    const write = `require("neopixel").write(B15,leds)`;
    for (const n of [0, 1]) {
      await ask(
        n,
        `global.leds=new Uint8Array(${3 * ledCount}),setInterval(()=>${write},${ledCount / 20})`,
      );
    }
    for (const n of [0, 1, 0, 1]) {
      await send(n);
      wire.run(150 + FRAME_MS);
    }
    return [await heard(0), await heard(1)];
  }

  test("carries every byte both ways while 200 LEDs are written", async () => {
    const all = Array(4).fill(FRAME).flat();
    expect(await heardWhileWriting(200)).toEqual([all, all]);
  });

  test("loses bytes to an overrun while 400 are", async () => {
    const [heard] = await heardWhileWriting(400);
    expect(heard.length).toBeLessThan(4 * FRAME.length);
  });

  test("hears only itself with the lead pulled, and the other once it is back", async () => {
    const { wire, send, heard } = await joined({}, {});
    for (const [isIn, far] of [
      [false, []],
      [true, FRAME],
    ]) {
      if (isIn) wire.plugIn();
      else wire.pull();
      await send(0);
      wire.run(100 + FRAME_MS);
      expect([await heard(0), await heard(1)]).toEqual([FRAME, far]);
    }
  });

  test("takes text and Ctrl-C as bytes while open, and keeps none while closed", async () => {
    const { picos, wire, ask, heard } = await joined({});
    await ask(0, "global.ticks=0,setInterval(()=>{for(var i=0;i<50;i++)ticks++},5)");
    picos[0].unplugUsb();
    wire.inject(fromLatin1(HOSTILE_TEXT), LINK_BAUD);
    wire.run(500);
    expect(await heard(0)).toEqual([...fromLatin1(HOSTILE_TEXT)]);
    await ask(0, "closeLink()");
    injectTraffic(wire, 500);
    wire.run(1500);
    expect(await ask(0, "[Serial1.available(),typeof wasTyped,ticks%50]")).toEqual([
      0,
      "undefined",
      0,
    ]);
  });

  test("is deaf after a reset that found it open, with no USB", async () => {
    const { picos, wire, ask } = await joined({});
    await ask(0, "setTimeout(()=>{reset()},300)");
    injectTraffic(wire, 3000);
    wire.run(600);
    await ask(0, "echo(0),setTimeout(()=>Serial1.setConsole(),100)");
    picos[0].unplugUsb();
    wire.run(2000);
    const state = "[typeof wasTyped,typeof openLink,peek32(0x40011014)]";
    expect(await evaluate(picos[0], state)).toEqual(["undefined", "undefined", 0]);
  });

  test("leaks nothing as it is opened, read and closed", async () => {
    const { wire, ask } = await joined({});
    const usageAfterUse = async () => {
      await ask(0, "openLink()");
      wire.inject(FRAME, LINK_BAUD);
      wire.run(FRAME_MS);
      await ask(0, "readLink(),readLink(),closeLink()");
      return ask(0, "process.memory().usage");
    };
    const usages = [];
    for (let n = 0; n < 4; n++) usages.push(await usageAfterUse());
    expect(new Set(usages).size).toBe(1);
  });

  test("sends its last frame whole before a deep sleep, which traffic does not end", async () => {
    const { picos, wire, ask, heard } = await joined({}, {});
    await ask(0, `setTimeout(()=>{writeLink([${FRAME}]);closeLink();setDeepSleep(1)},1500)`);
    picos[0].unplugUsb();
    wire.run(3000);
    expect(await heard(1)).toEqual(FRAME);
    const { deeplyAsleepMs, nowMs } = picos[0];
    injectTraffic(wire, 500);
    wire.run(1000);
    expect(picos[0].deeplyAsleepMs - deeplyAsleepMs).toBeCloseTo(picos[0].nowMs - nowMs);
  });
});

describeOnPico("a console with traffic on its link", (image) => {
  test("would run that text if its port listened to the wire", async () => {
    const pico = blankPico(image);
    const wire = new SerialWire([pico]);
    await evaluate(
      pico,
      'pinMode(B6,"af_opendrain"),poke32(0x4002040c,1<<12),poke32(0x40011014,8),setTimeout(()=>{echo(0);Serial1.setConsole()},50)',
    );
    wire.run(100);
    wire.inject(fromLatin1(`${HOSTILE_TEXT}USB.setConsole()\n`), CONSOLE_BAUD);
    wire.run(500);
    expect(await evaluate(pico, "typeof wasTyped")).toBe("number");
  });

  test.each([
    ["on battery", false],
    ["on USB", true],
  ])("starts and plays %s, and runs none of it", async (_, hasUsb) => {
    const handheld = await PicoHandheld.flashed(image);
    const { pico } = handheld;
    injectTraffic(new SerialWire([pico]), 6000);
    if (hasUsb) pico.plugInUsb();
    expect(handheld.powerCycle().wait(3000).tap("start").cells()).toHaveLength(4);
    expect(await handheld.evaluate(STILL_ALIVE)).toEqual(["undefined", "object"]);
    expect(handheld.error()).toBeUndefined();
  });

  test("sleeps deeply, and wakes to a press", async () => {
    const handheld = await PicoHandheld.flashed(image, { game: STILL });
    const { pico } = handheld;
    const wire = new SerialWire([pico]);
    handheld.powerCycle().wait(200).tap("start").wait(115_000);
    injectTraffic(wire, 20_000);
    expect(handheld.wait(12_000).pico.isDeeplyAsleep).toBe(true);
    expect(handheld.tap("left").wait(500).isDark).toBe(false);
    expect(await handheld.evaluate(STILL_ALIVE)).toEqual(["undefined", "object"]);
  });

  test("is flashed over USB, over its old game", async () => {
    const handheld = await PicoHandheld.flashed(image);
    const wire = new SerialWire([handheld.pico]);
    injectTraffic(wire, 30_000);
    await flashGame(handheld.powerCycle().pico);
    expect(wire.nowMs).toBeLessThan(30_000);
    expect(await handheld.evaluate(STILL_ALIVE)).toEqual(["undefined", "object"]);
  });

  test.each([2, 45])(
    "is flashed with no game, after %i s with its console on Serial1",
    async (seconds) => {
      const pico = new Pico(readFileSync(image));
      injectTraffic(new SerialWire([pico]), 60_000);
      pico.powerOn();
      pico.run(1000 * seconds);
      await flashGame(pico);
      expect(await evaluate(pico, STILL_ALIVE)).toEqual(["undefined", "object"]);
    },
  );
});
