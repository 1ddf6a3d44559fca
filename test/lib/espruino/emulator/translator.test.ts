/** Random code must leave a Pico in the same state, whether it is translated or interpreted. */
import { Pico, STORAGE_BYTES, WRITABLE_BYTES } from "../../../../lib/espruino/emulator/pico.ts";
import {
  CR_PG,
  FLASH_CR,
  FLASH_KEYR,
  KEY1,
  KEY2,
} from "../../../../lib/espruino/emulator/stm32/flash.ts";
import { Noise } from "../../../../lib/espruino/emulator/stm32/noise.ts";
import { CR1_SPE } from "../../../../lib/espruino/emulator/stm32/spi.ts";
import { decode } from "../../../../lib/espruino/emulator/thumb/code-cache.ts";
import { Op } from "../../../../lib/espruino/emulator/thumb/execute.ts";
import { engine } from "../../../../lib/espruino/emulator/translator/engine.ts";

const [FIRMWARE, RAM, RAM_END] = [0x10000, 0x20000000, 0x20018000];
const SPARE = 0x0806_0000;
const [FLASH_ACR, SYSTICK_CONTROL, SYSTICK_COUNT] = [0x40023c00, 0xe000e010, 0xe000e018];
const [SPI1, DIVIDE_BY_32] = [0x40013000, 4 << 3];
const [SKIP_ONE, WFI, IT, LOAD_LITERAL] = [0xe000, 0xbf30, 0xbf00, 0x4800];
const [SAMPLES, SAMPLE_INSTRUCTIONS, TRIALS] = [2500, 5, 12];

const noise = new Noise(1);
const below = (count: number): number => (noise.next() >>> 8) % count;
const oneOf = <Item>(items: Item[]): Item => items[below(items.length)];

/** Valid encodings by their operation, so that a rare one is tried as often as a common one. */
function encodingsByOp(): number[][] {
  const found = new Map<Op, number[]>();
  const wide = (): number => ((0xe800 + below(0x1800)) << 16) | below(0x10000);
  const makers = [
    () => below(0xe800),
    wide,
    // These have fixed bits that chance would seldom hit.
    () => 0xb662 | (noise.next() & 0x10),
    () => 0xfa00f000 | (noise.next() & 0x00ff0fff),
    () => 0xfb00f0f0 | (noise.next() & 0x00ff0f0f),
    () => 0xfb000000 | (noise.next() & 0x00ffff1f),
    () => 0xe8d0f000 | (noise.next() & 0x000f001f),
  ];
  for (let n = 0; n < 200_000; n++) {
    const encoding = oneOf(makers)();
    const { op } = decode(encoding);
    if (!found.has(op)) found.set(op, []);
    found.get(op).push(encoding);
  }
  const rearrangements = [0xfa10f080, 0xfa40f080, 0xfa50f080, 0xfa80f040, 0xfa90f080, 0xfaa0f080];
  const others = [...rearrangements, 0xfab0f080, 0xfba00000, 0xfbe00000, 0xfbb0f0f0].map((fixed) =>
    Array.from({ length: 100 }, () => fixed | (noise.next() & 0x00077707)),
  );
  found.delete(Op.Undefined);
  return [...found.values(), ...others];
}

const VECTORS = [RAM_END & 0xffff, RAM_END >>> 16, 9, FIRMWARE >>> 16];

function imageOf(halfwords: number[]): Uint8Array {
  const code = new Uint8Array(Uint16Array.from(halfwords).buffer);
  return Buffer.concat([code, Buffer.from("PICO_R1_3")]);
}

function randomImage(address = FIRMWARE): { image: Uint8Array; starts: number[] } {
  const encodings = encodingsByOp();
  const halfwords = [...VECTORS];
  const starts = Array.from({ length: SAMPLES }, () => {
    const start = address + 2 * halfwords.length;
    // Translated code is entered only after a branch.
    halfwords.push(SKIP_ONE, WFI);
    // Some samples take longer than a short run lasts.
    if (below(10) === 0) for (let n = 0; n < 20; n++) halfwords.push(LOAD_LITERAL | below(256));
    for (let n = 0; n < SAMPLE_INSTRUCTIONS; n++) {
      if (below(8) === 0) halfwords.push(IT | below(0xf0));
      const encoding = oneOf(oneOf(encodings));
      halfwords.push(...(encoding < 0 ? [encoding >>> 16, encoding & 0xffff] : [encoding]));
    }
    halfwords.push(WFI);
    return start;
  });
  return { image: imageOf(halfwords), starts };
}

function randomValue(starts: number[]): number {
  const inRam = RAM + 0x4000 + 4 * below(64);
  const atAnEdge = oneOf([RAM, RAM_END, 0x80000, 0x8000_0000, 0]) + below(16) - 8;
  const others = [atAnEdge, noise.next(), 0x0800_4000 + below(256), oneOf(starts) + 1];
  return oneOf([inRam, inRam, inRam, below(40), below(40), SYSTICK_COUNT, ...others]);
}

function switchedOn(image: Uint8Array): Pico {
  const pico = new Pico(image);
  pico.powerOn();
  pico.core.write(FLASH_ACR, 4, 15);
  pico.core.write(SYSTICK_CONTROL + 4, 4, 0xffffff);
  pico.core.write(SYSTICK_CONTROL, 4, 1);
  return pico;
}

function storageWith(spare: Uint8Array): Uint8Array {
  const storage = new Uint8Array(WRITABLE_BYTES).fill(0xff);
  storage.set(spare, STORAGE_BYTES);
  return storage;
}

test.each([
  ["the firmware", FIRMWARE],
  ["the spare sector", SPARE],
])("translated code in %s does what the interpreter does, and counts the same", (_, address) => {
  const { image, starts } = randomImage(address);
  const [translating, interpreting] = [switchedOn(image), switchedOn(image)];
  for (const pico of [translating, interpreting]) pico.setStorage(storageWith(image));
  const { core } = translating;
  const { shortcut } = core;
  // Only code that is asked for again and again is translated.
  core.cyclesLeft = 1000;
  while (core.instructionsInRun === 0) for (const start of starts) shortcut.run(start + 4, -1);
  translating.restore(interpreting.snapshot());
  interpreting.core.shortcut = undefined;

  let translatedCount = 0;
  core.shortcut = {
    get romLine() {
      return shortcut.romLine;
    },
    run(pc, romLine) {
      translatedCount -= core.instructions;
      const next = shortcut.run(pc, romLine);
      translatedCount += core.instructions;
      return next;
    },
  };

  for (const start of starts) {
    for (let trial = 0; trial < TRIALS; trial++) {
      const values = Array.from({ length: 15 }, () => randomValue(starts));
      const [flags, cycles, stacked] = [below(16), oneOf([64, 300, 300]), oneOf(starts) + 1];
      const [ours, theirs] = [translating, interpreting].map(({ core }) => {
        core.registers.set(values);
        for (let n = 0; n < 16; n += 2) core.write(RAM + 0x4000 + 16 * n + 4 * trial, 4, stacked);
        const isInterruptWaiting = trial % 2 === 0;
        Object.assign(core, {
          pc: start,
          flags,
          itState: 0,
          lowestSp: RAM_END,
          isInterruptWaiting,
        });
        let failure = "";
        try {
          core.run(cycles);
        } catch (error) {
          failure = error.message;
        }
        const { registers, ge, itState, primask, lowestSp, instructions } = core;
        const state = [core.flags, ge, itState, primask, lowestSp, instructions, core.cycles];
        return `from ${start}: ${registers} ${state} ${failure}`;
      });
      if (ours !== theirs) expect(ours).toBe(theirs);
    }
  }
  expect(JSON.stringify(translating.snapshot()) === JSON.stringify(interpreting.snapshot())).toBe(
    true,
  );
  expect(translatedCount).toBeGreaterThan(SAMPLES * TRIALS);
});

test("translated code in the spare sector follows each way of changing it", () => {
  // adds r0, #step; subs r1, #1; bne back; bx lr
  const adding = (step) => storageWith(imageOf([0x3000 | step, 0x3901, 0xd1fc, 0x4770]));
  const pico = switchedOn(imageOf(VECTORS));
  const { core } = pico;
  const fetches = jest.spyOn(core.bus, "fetch");
  function step(): number {
    fetches.mockClear();
    const sum = core.call(SPARE, [0, 20_000]);
    expect(fetches.mock.calls.length).toBeLessThan(30_000);
    return sum / 20_000;
  }
  pico.setStorage(adding(3));
  const [first, snapshot] = [step(), pico.snapshot()];
  pico.setStorage(adding(5));
  const second = step();
  pico.restore(snapshot);
  const third = step();
  for (const key of [KEY1, KEY2]) core.write(FLASH_ACR + FLASH_KEYR, 4, key);
  core.write(FLASH_ACR + FLASH_CR, 4, CR_PG);
  core.write(SPARE, 2, 0x3002);
  expect([first, second, third, step()]).toEqual([3, 5, 3, 2]);
});

test("a translated loop that polls an SPI port sees each change at the interpreter's cycle", () => {
  const image = imageOf([
    ...VECTORS,
    0x60c1, // send: str r1, [r0, #DR]
    0x60c1, // str r1, [r0, #DR]
    0x3107, // adds r1, #7
    0xb2ca, // uxtb r2, r1
    0x6883, // poll: ldr r3, [r0, #SR]
    0x18e4, // adds r4, r4, r3
    0x3a01, // subs r2, #1
    0xd5fb, // bpl poll
    0xe7f6, // b send
  ]);
  const [translated, interpreted] = [true, false].map((isTranslated) => {
    const { core } = switchedOn(image);
    if (!isTranslated) core.shortcut = undefined;
    const reads = jest.spyOn(core.bus, "read");
    core.write(SPI1, 4, CR1_SPE | DIVIDE_BY_32);
    core.registers[0] = SPI1;
    while (core.cycles < 400_000) core.run(5000);
    return { state: `${core.registers} ${core.cycles}`, readCount: reads.mock.calls.length };
  });
  expect(translated.state).toBe(interpreted.state);
  expect(translated.readCount).toBeLessThan(0.8 * interpreted.readCount);
});

test("where WebAssembly may not be compiled, the Pico is interpreted", () => {
  const refusal = jest.spyOn(engine, "Module").mockImplementation(() => {
    throw new Error("Refused by the page's policy");
  });
  try {
    const { image, starts } = randomImage();
    const { core } = switchedOn(image);
    core.pc = starts[0];
    core.step();
    expect([core.shortcut, core.pc]).toEqual([undefined, starts[0] + 4]);
  } finally {
    refusal.mockRestore();
  }
});
