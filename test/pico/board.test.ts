/** The emulated Pico itself, as far as testing it takes a firmware. */
import { readFileSync } from "node:fs";
import { toLatin1 } from "../../lib/common/bytes.ts";
import { Pico, type Snapshot } from "../../lib/espruino/emulator/pico.ts";
import { PicoLink } from "../../lib/espruino/emulator/pico-link.ts";
import { LinkLost, listen } from "../../lib/espruino/flasher/link.ts";
import { describeOnPico, PicoHandheld } from "./rig.ts";

/** The game lies after these, in the spare sector. */
const STORAGE_BYTES = 49_152;
const RAM_END = 0x20018000;

describeOnPico("the board", (image) => {
  let handheld: PicoHandheld;
  let pico: Pico;
  let atTitle: Snapshot;

  beforeAll(async () => {
    handheld = (await PicoHandheld.flashed(image)).powerCycle().wait(2000);
    ({ pico } = handheld);
    atTitle = pico.snapshot();
  });
  beforeEach(() => pico.restore(atTitle));

  test("it starts the same with a bootloader in front of the firmware as without", () => {
    const file = readFileSync(image);
    const firmware = file.readUInt32LE(4) % 0x08000000 < 0x10000 ? file.subarray(0x10000) : file;
    const whole = Buffer.concat([Buffer.alloc(0x10000, 0xff), firmware]);
    whole.writeUInt32LE(RAM_END, 0);
    whole.writeUInt32LE(0x08000189, 4);
    const [without, behind] = [firmware, whole].map((bytes) => {
      const other = new Pico(bytes);
      other.setStorage(pico.getStorage());
      other.powerOn();
      return other.runToFrame(3000);
    });
    expect(without.bytes).toHaveLength(600);
    expect(behind).toEqual(without);
  });

  test("a whole frame takes 7.3 ms on the wire, with no gap that could latch it early", () => {
    pico.powerOn();
    const { firstBit, lastBit, longestGapMs } = pico.runToFrame(3000);
    expect(lastBit.ms - firstBit.ms).toBeCloseTo(7.3, 1);
    expect(longestGapMs).toBeLessThan(0.005);
  });

  test("a snapshot goes on the same way each time, in another Pico too", () => {
    const play = (board: Pico) => {
      board.restore(atTitle);
      const log = board.startLog();
      new PicoHandheld(board).tap("start", "left", "drop", "start");
      return log;
    };
    const log = play(pico);
    expect(
      Math.min(log.frames.length, log.tones.length, log.flashOperations.length),
    ).toBeGreaterThan(2);
    expect(play(new Pico(readFileSync(image)))).toEqual(log);
  });

  test("observers see each instruction, and the game's text being read, and change nothing", () => {
    // The first frame may be one of the title's, and already drawn.
    const twoFrames = () => [handheld.press("start").pico.runToFrame(), pico.runToFrame()];
    const unobserved = twoFrames();
    pico.restore(atTitle);
    const before = pico.now.instructions;
    let [instructions, readsOfGame] = [0, 0];
    pico.core.onInstruction = () => instructions++;
    pico.onStorageRead = (offset) => {
      if (offset >= STORAGE_BYTES) readsOfGame++;
    };
    const observed = twoFrames();
    pico.core.onInstruction = pico.onStorageRead = undefined;
    expect(observed).toEqual(unobserved);
    expect(instructions).toBe(pico.now.instructions - before);
    expect(readsOfGame).toBeGreaterThan(300);
  });

  test("E.reboot() drops the link and restarts the game, and the clock runs on", async () => {
    const before = await handheld.evaluate<number>("(global.mark=1,getTime())");
    const link = new PicoLink(pico);
    link.write("E.reboot()\n");
    await expect(listen(link, 1000)).rejects.toThrow(LinkLost);
    pico.unplugUsb();
    const [time, ...rest] = await handheld
      .wait(1200)
      .evaluate<unknown[]>("[getTime(),typeof mark,typeof tetruino]");
    expect(rest).toEqual(["undefined", "object"]);
    // Setting the clock up again drops the fraction of its second.
    expect(time).toBeGreaterThan(Math.floor(before) + 1.2);
  });

  test("a time-out on the link is in the board's time", async () => {
    const link = new PicoLink(pico);
    pico.usb.receive();
    const startMs = link.nowMs();
    expect(await link.read(150)).toBe("");
    expect(link.nowMs() - startMs).toBeCloseTo(150, 1);
  });

  test("the calendar can be set, and runs into the next month", async () => {
    await handheld.evaluate('setTime(Date.parse("2024-02-29T23:59:59Z")/1000)');
    const date = await handheld.wait(1000).evaluate("new Date().toISOString()");
    expect(date).toMatch(/^2024-03-01T00:00:0[01]/);
  });

  test("it runs machine code that Espruino has put in RAM", () => {
    // ADDS R0, R0, R1 and BX LR.
    new PicoLink(pico).write(
      'print(E.nativeCall(1,"int(int,int)","\\x40\\x18\\x70\\x47")(1200,34))\n',
    );
    pico.run(150);
    expect(toLatin1(pico.usb.receive())).toContain("\n1234\r");
  });
});
