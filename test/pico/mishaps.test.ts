/** Small stand-in programs, flashed onto a real console that is in trouble or over a poor link. */
import { fromLatin1, toLatin1 } from "../../lib/common/bytes.ts";
import { BoardStorage } from "../../lib/console/flash/board-storage.ts";
import { flash } from "../../lib/console/flash/flash.ts";
import type { Pico, Snapshot } from "../../lib/espruino/emulator/pico.ts";
import { PicoLink } from "../../lib/espruino/emulator/pico-link.ts";
import { Repl } from "../../lib/espruino/flasher/repl.ts";
import { journalOn, picoFlash } from "../board/journal.ts";
import { fakeHost, SAVES, savesOn, spread, standIn } from "../lib/console/flash/rig.ts";
import { blankPico, describeOnPico } from "./rig.ts";

const game = (name: string, start = "") => standIn(name, 1000, start);
const connect = (pico: Pico) => Repl.connect(new PicoLink(pico));
const flashOnto = (pico: Pico, bundle, host = fakeHost()) =>
  flash(new PicoLink(pico), bundle, host);

async function writeFile(pico: Pico, name: string, text: string) {
  await new BoardStorage(await connect(pico)).write(name, fromLatin1(text));
}

async function stateAfterPowerOn(pico: Pico) {
  pico.powerOn();
  const name = await (await connect(pico)).evaluate("global.tetruino&&tetruino.name");
  return { name, saves: savesOn(picoFlash(pico.getStorage())) };
}

describeOnPico("someone else's program", (image) => {
  test.each([
    ["hides E", "var E=5;"],
    ["prints without end", 'setInterval(function(){print("<1 chatter>")},20);'],
  ])("that %s is replaced", async (_, program) => {
    const [pico, host] = [blankPico(image), fakeHost()];
    await writeFile(pico, ".bootcde", program);
    pico.powerOn();
    await flashOnto(pico, game("new"), host);
    expect(host.questions).toHaveLength(1);
    expect((await stateAfterPowerOn(pico)).name).toBe("new");
  });

  test("that is stuck in a loop is stopped, or else the recovery steps are given", async () => {
    const pico = blankPico(image);
    const repl = await connect(pico);
    const version = await repl.evaluate<string>('setTimeout("for(;;);",50),process.version');
    pico.run(100);
    const outcome = await flashOnto(pico, game("new")).then(() => "flashed", String);
    // Ctrl-C opens the debugger, which before 2v29 can hang if any input is waiting.
    expect(outcome).toMatch(version < "2v29" ? /^flashed|stuck in a loop/ : /^flashed/);
  });

  test("that a power cut left with a torn file name is no obstacle", async () => {
    const pico = blankPico(image);
    await writeFile(pico, "tetruino.b\0\0".padEnd(28, "\xff"), "torn");
    const listedButUnread = '[Storage.list("no.b"),Storage.read("tetruino.b")]';
    expect(await (await connect(pico)).evaluate(listedButUnread)).toEqual([["tetruino.b"], null]);
    await flashOnto(pico, game("new"));
    expect((await stateAfterPowerOn(pico)).name).toBe("new");
  });
});

describeOnPico("over a game with saves", (image) => {
  let pico: Pico;
  let used: Snapshot;

  beforeAll(async () => {
    pico = blankPico(image);
    await flashOnto(pico, game("old", 'function fail(){throw new Error("x")}'));
    const board = picoFlash(pico.getStorage());
    for (const [name, text] of Object.entries(SAVES)) journalOn(board).keep(name, text);
    pico.setStorage(board.flashMap.memory.bytes);
    expect(await stateAfterPowerOn(pico)).toEqual({ name: "old", saves: SAVES });
    used = pico.snapshot();
  });
  beforeEach(() => pico.restore(used));

  test("the loader adds no names of its own, and leaves the game's text in flash", async () => {
    const repl = await connect(pico);
    const names = await repl.evaluate<string[]>("Object.keys(global)");
    const builtIn = /^([A-Z]\w*|process)$/;
    expect(names.filter((name) => !builtIn.test(name))).toEqual(["ticks", "fail", "tetruino"]);
    const address = await repl.evaluate<number>('E.getAddressOf(fail["\\xffcod"],true)');
    expect(address).toBeGreaterThan(0);
    expect(address).toBeLessThan(pico.core.ramStart);
  });

  test.each([
    ["throws", "missing();", /does not start.*\n.*"missing" is not defined/],
    ["never ends", "for(;;);", /does not start.*\n.*never finished/],
  ])("a game that %s as it starts is reported, and the old one stays", async (_, start, error) => {
    await expect(flashOnto(pico, game("new", start))).rejects.toThrow(error);
    expect(await stateAfterPowerOn(pico)).toEqual({ name: "old", saves: SAVES });
  });

  test("a link that drops one byte in 64 fails the check, and harms nothing", async () => {
    const link = new PicoLink(pico);
    let count = 0;
    link.write = (text) => pico.usb.send(fromLatin1(text).filter(() => ++count % 64 !== 0));
    await expect(flash(link, game("new"), fakeHost())).rejects.toThrow(/is corrupted/);
    expect(await stateAfterPowerOn(pico)).toEqual({ name: "old", saves: SAVES });
  });

  test("with the link cut at 20 seeded points, a whole game starts, with its saves", async () => {
    const link = new PicoLink(pico);
    const requests: { before: Snapshot; bytes: Uint8Array }[] = [];
    link.write = (text) => {
      requests.push({ before: pico.snapshot(), bytes: fromLatin1(text) });
      pico.usb.send(fromLatin1(text));
    };
    await flash(link, game("new"), fakeHost());

    // A line that is cut short never runs, so cuts that leave the same flash need one restart.
    const started = new Map<string, string>();
    for (const point of spread(20, 100 * requests.length, 1)) {
      const { before, bytes } = requests[Math.floor(point / 100)];
      pico.restore(before);
      pico.usb.send(bytes.subarray(0, (bytes.length * (point % 100)) / 100));
      pico.run(50);
      const left = toLatin1(pico.getStorage());
      if (started.has(left)) continue;
      const { name, saves } = await stateAfterPowerOn(pico);
      expect([point, saves]).toEqual([point, SAVES]);
      started.set(left, name);
    }
    expect(new Set(started.values())).toEqual(new Set(["old", "new"]));
  });
});
