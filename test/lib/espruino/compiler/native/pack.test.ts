import fc from "fast-check";
import { toLatin1 } from "../../../../../lib/common/bytes.ts";
import { pack } from "../../../../../lib/espruino/compiler/native/pack.ts";
import { NativeCalls } from "../../../../board/native.ts";

test("any mixture of runs, ramps and noise comes back whole, with zeroes after it", () => {
  const noise = fc.uint8Array({ minLength: 1, maxLength: 1500, size: "max" });
  const run = fc
    .tuple(fc.nat(3000), fc.nat(255))
    .map(([length, byte]) => new Uint8Array(length + 1).fill(byte));
  const ramp = fc
    .tuple(fc.nat(600), fc.nat(255))
    .map(([length, step]) => Uint8Array.from({ length: length + 1 }, (_, i) => i * step));
  const mixture = fc.array(fc.oneof(noise, run, ramp), { minLength: 1, maxLength: 4 });
  fc.assert(
    fc.property(mixture, (tables) => {
      const bytes = Buffer.concat(tables);
      const ends = tables.map((_, i) => Buffer.concat(tables.slice(0, i + 1)).length);
      const { getAddressOf, nativeCall } = new NativeCalls().builtIns();
      const written = new Uint8Array(bytes.length + 4);
      const address = getAddressOf(written, true);
      const unpack = nativeCall(1, "void(int)", toLatin1(pack(bytes, [0, ...ends])));
      unpack(address);
      expect(Buffer.concat([bytes, Buffer.alloc(4)]).equals(written)).toBe(true);
    }),
    { seed: 1, numRuns: 60 },
  );
});

test("bytes that come again take almost no more room", () => {
  const noise = fc.sample(fc.uint8Array({ minLength: 500, maxLength: 500 }), { seed: 1 })[0];
  expect(pack(Buffer.concat([noise, noise])).length).toBeLessThan(pack(noise).length + 10);
});

test("a table that rises evenly packs to far less than other bytes of its values do", () => {
  const ramp = Uint8Array.from({ length: 250 }, (_, i) => 7 * i);
  expect(pack(ramp, [0, ramp.length]).length).toBeLessThan(pack(ramp).length - 150);
});
