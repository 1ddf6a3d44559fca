import {
  assemble,
  branch,
  compareAndBranch,
  Label,
} from "../../../../../lib/espruino/compiler/native/assembler.ts";
import * as t from "../../../../../lib/espruino/compiler/native/thumb.ts";

const hex = (halfwords: Iterable<number>): string =>
  Array.from(halfwords, (halfword) => halfword.toString(16).padStart(4, "0")).join(" ");

/** The text and the bytes are as GNU objdump prints them. A branch's target counts from its PC. */
// biome-ignore format: a line is one instruction
const ENCODINGS: [string, string, t.Instruction][] = [
  ["ands r5, r2", "4015", t.ands(5, 2)],
  ["add r8, pc", "44f8", t.add(8, 15)],
  ["movw sl, #5", "f240 0a05", t.movw(10, 5)],
  ["stmdb sp!, {r8, r9, sl, fp, ip}", "e92d 1f00", t.pushHigh()],
  ["ldmia.w sp!, {r8, r9, sl, fp, ip}", "e8bd 1f00", t.popHigh()],
  ["ldrh r5, [r2, r7]", "5bd5", t.ldrhAt(5, 2, 7)],
  ["ldrb.w r5, [r2, #3968]", "f892 5f80", t.ldrb(5, 2, 3968)],
  ["strb.w r5, [r2, #3968]", "f882 5f80", t.strb(5, 2, 3968)],
  ["ite eq", "bf0c", t.ite(t.EQ)],
  ["ite le", "bfd4", t.ite(t.LE)],
  ["eors r5, r2", "4055", t.eors(5, 2)],
  ["lsls r5, r2", "4095", t.lsls(5, 2)],
  ["lsrs r5, r2", "40d5", t.lsrs(5, 2)],
  ["asrs r5, r2", "4115", t.asrs(5, 2)],
  ["adcs r5, r2", "4155", t.adcs(5, 2)],
  ["sbcs r5, r2", "4195", t.sbcs(5, 2)],
  ["addw r5, r7, #2924", "f607 356c", t.addw(5, 7, 2924)],
  ["ldrb r5, [r2, #0]", "7815", t.ldrb(5, 2)],
  ["strb r5, [r2, #0]", "7015", t.strb(5, 2)],
  ["ldrb r5, [r2, #31]", "7fd5", t.ldrb(5, 2, 31)],
  ["strb.w r5, [r2, #32]", "f882 5020", t.strb(5, 2, 32)],
  ["negs r5, r2", "4255", t.negs(5, 2)],
  ["cmp r5, r2", "4295", t.cmp(5, 2)],
  ["orrs r5, r2", "4315", t.orrs(5, 2)],
  ["mvns r5, r2", "43d5", t.mvns(5, 2)],
  ["movs r5, r2", "0015", t.movs(5, 2)],
  ["uxth r5, r2", "b295", t.uxth(5, 2)],
  ["uxtb r5, r2", "b2d5", t.uxtb(5, 2)],
  ["muls r5, r2", "4355", t.muls(5, 2)],
  ["ldrb r5, [r2, r7]", "5dd5", t.ldrbAt(5, 2, 7)],
  ["adds r5, r2, r7", "19d5", t.adds(5, 2, 7)],
  ["adds r5, r2, #7", "1dd5", t.addsSmall(5, 2, 7)],
  ["subs r5, r2, r7", "1bd5", t.subs(5, 2, 7)],
  ["subs r5, r2, #7", "1fd5", t.subsSmall(5, 2, 7)],
  ["str r5, [r2, r7]", "51d5", t.strAt(5, 2, 7)],
  ["strb r5, [r2, r7]", "55d5", t.strbAt(5, 2, 7)],
  ["ldr r5, [r2, r7]", "59d5", t.ldrAt(5, 2, 7)],
  ["sdiv r5, r2, r7", "fb92 f5f7", t.sdiv(5, 2, 7)],
  ["mla r5, r2, r7, r6", "fb02 6507", t.mla(5, 2, 7, 6)],
  ["movs r5, r2", "0015", t.lslsBy(5, 2, 0)],
  ["lsrs r5, r2, #28", "0f15", t.lsrsBy(5, 2, 28)],
  ["asrs r5, r2, #28", "1715", t.asrsBy(5, 2, 28)],
  ["ubfx r5, r3, #0, #10", "f3c3 0509", t.ubfx(5, 3, 0, 10)],
  ["smull r5, r2, r7, r6", "fb87 5206", t.smull(5, 2, 7, 6)],
  ["movs r5, #109", "256d", t.movsByte(5, 109)],
  ["cmp r5, #109", "2d6d", t.cmpByte(5, 109)],
  ["adds r5, #109", "356d", t.addsByte(5, 109)],
  ["subs r5, #109", "3d6d", t.subsByte(5, 109)],
  ["ldr r5, [r3, #8]", "689d", t.ldr(5, 3, 8)],
  ["str r5, [r3, #8]", "609d", t.str(5, 3, 8)],
  ["ldr.w r5, [r2, #3968]", "f8d2 5f80", t.ldr(5, 2, 3968)],
  ["str.w r5, [r2, #3968]", "f8c2 5f80", t.str(5, 2, 3968)],
  ["ldr r5, [sp, #436]", "9d6d", t.ldr(5, 13, 436)],
  ["str r5, [sp, #436]", "956d", t.str(5, 13, 436)],
  ["ldr.w r5, [sp, #2324]", "f8dd 5914", t.ldr(5, 13, 2324)],
  ["str.w r5, [sp, #2324]", "f8cd 5914", t.str(5, 13, 2324)],
  ["cbz r5, +54", "b1dd", t.cbz(5, false, 54)],
  ["movw r4, #44434", "f64a 5492", t.movw(4, 44434)],
  ["movt r4, #44434", "f6ca 5492", t.movt(4, 44434)],
  ["mov sp, sl", "46d5", t.mov(13, 10)],
  ["bx sl", "4750", t.bx(10)],
  ["blx sl", "47d0", t.blx(10)],
  ["sub sp, #164", "b0a9", t.addToSp(-164)],
  ["add sp, #344", "b056", t.addToSp(344)],
  ["push {r0, r1, r3, r4, r6, lr}", "b55b", t.push(0, 1, 3, 4, 6, 14)],
  ["pop {r0, r1, r3, r4, r6, pc}", "bd5b", t.pop(0, 1, 3, 4, 6, 15)],
  ["bls.n -132", "d9be", t.narrowBranch(9, -132)],
  ["bls.n +126", "d93f", t.narrowBranch(9, 126)],
  ["bls.w -33294", "f677 aef9", t.wideBranch(9, -33294)],
  ["bls.w +32244", "f247 86fa", t.wideBranch(9, 32244)],
  ["b.n -660", "e6b6", t.narrowBranch(14, -660)],
  ["b.n +1388", "e2b6", t.narrowBranch(14, 1388)],
  ["b.w -21104", "f7fa bec8", t.wideBranch(14, -21104)],
  ["b.w +44434", "f00a bec9", t.wideBranch(14, 44434)],
  ["bl -21104", "f7fa fec8", t.bl(-21104)],
  ["bl +44432", "f00a fec8", t.bl(44432)],
];

test.each(ENCODINGS)("%s is %s", (_, expected, instruction) => {
  expect(hex(instruction)).toBe(expected);
});

const padding = (bytes: number) => Array(bytes / 2).fill(0);

/** The halfwords of a branch that passes over so many bytes, forwards or backwards. */
function over(bytes: number, make: (target: Label) => ReturnType<typeof branch>): string {
  const [target, gap] = [new Label(), padding(Math.abs(bytes))];
  if (bytes < 0) return hex(assemble([target, gap, make(target)], 0).slice(gap.length));
  const code = assemble([make(target), gap, target], 0);
  return hex(code.slice(0, code.length - gap.length));
}

test.each([
  [0, [...t.cmpByte(1, 0), ...t.narrowBranch(t.EQ, -2)]],
  [2, t.cbz(1, false, 0)],
  [128, t.cbz(1, false, 126)],
  [130, [...t.cmpByte(1, 0), ...t.narrowBranch(t.EQ, 128)]],
  [256, [...t.cmpByte(1, 0), ...t.narrowBranch(t.EQ, 254)]],
  [258, [...t.cmpByte(1, 0), ...t.wideBranch(t.EQ, 258)]],
  [-2, [...t.cmpByte(1, 0), ...t.narrowBranch(t.EQ, -8)]],
  [-250, [...t.cmpByte(1, 0), ...t.narrowBranch(t.EQ, -256)]],
  [-252, [...t.cmpByte(1, 0), ...t.wideBranch(t.EQ, -258)]],
])("a test for 0 that passes over %i bytes takes the shortest form", (bytes, expected) => {
  expect(over(bytes, (target) => compareAndBranch(1, 0, t.EQ, target))).toBe(hex(expected));
});

test.each([
  [2048, t.narrowBranch(t.ALWAYS, 2046)],
  [2050, t.wideBranch(t.ALWAYS, 2050)],
  [-2044, t.narrowBranch(t.ALWAYS, -2048)],
  [-2046, t.wideBranch(t.ALWAYS, -2050)],
])("a jump over %i bytes takes the shortest form", (bytes, expected) => {
  expect(over(bytes, branch)).toBe(hex(expected));
});

test("a branch that grows can put another out of reach", () => {
  const [near, far] = [new Label(), new Label()];
  const code = assemble(
    [branch(near, t.NE), branch(far), padding(254), near, padding(4000), far],
    0,
  );
  expect(hex(code.slice(0, 2))).toBe(hex(t.wideBranch(t.NE, 258)));
});
