/**
 * The Thumb-2 instructions that the compiler uses, each as its halfwords. All are in ARMv7-M, and
 * the names are those of ARM's manual. Registers are R0 to R7 unless a comment says otherwise.
 */
export type Instruction = number[];

export const [R0, R1, R2, R3, R4, R5, R6, R7] = [0, 1, 2, 3, 4, 5, 6, 7];
export const [R8, R9, R10, R11, R12, SP, LR, PC] = [8, 9, 10, 11, 12, 13, 14, 15];

/** A condition's opposite differs only in its lowest bit. */
export const [EQ, NE, HS, LO, MI, PL, VS, , HI, , GE, LT, GT, LE, ALWAYS] = Array(15).keys();

const registerPair = (opcode: number) => (d: number, m: number) => [opcode | (m << 3) | d];
const registerTrio = (opcode: number) => (d: number, n: number, m: number) => [
  opcode | (m << 6) | (n << 3) | d,
];
const withByte = (opcode: number) => (d: number, byte: number) => [opcode | (d << 8) | byte];

export const ands = registerPair(0x4000);
export const eors = registerPair(0x4040);
export const lsls = registerPair(0x4080);
export const lsrs = registerPair(0x40c0);
export const asrs = registerPair(0x4100);
export const adcs = registerPair(0x4140);
export const sbcs = registerPair(0x4180);
export const negs = registerPair(0x4240);
export const cmp = registerPair(0x4280);
export const orrs = registerPair(0x4300);
export const muls = registerPair(0x4340);
export const mvns = registerPair(0x43c0);
export const movs = registerPair(0x0000);
export const uxth = registerPair(0xb280);
export const uxtb = registerPair(0xb2c0);

export const adds = registerTrio(0x1800);
export const subs = registerTrio(0x1a00);
export const strAt = registerTrio(0x5000);
export const strbAt = registerTrio(0x5400);
export const ldrAt = registerTrio(0x5800);
export const ldrhAt = registerTrio(0x5a00);
export const ldrbAt = registerTrio(0x5c00);

/** The last operand of these is a count, from 1 to 31; `lslsBy` takes 0 too. */
export const lslsBy = registerTrio(0x0000);
export const lsrsBy = registerTrio(0x0800);
export const asrsBy = registerTrio(0x1000);

/** The last operand of these is a number below 8. */
export const addsSmall = registerTrio(0x1c00);
export const subsSmall = registerTrio(0x1e00);

export const movsByte = withByte(0x2000);
export const cmpByte = withByte(0x2800);
export const addsByte = withByte(0x3000);
export const subsByte = withByte(0x3800);

/** These four take any register, and leave the flags alone. */
export const mov = (d: number, m: number) => [0x4600 | ((d & 8) << 4) | (m << 3) | (d & 7)];
export const add = (d: number, m: number) => [0x4400 | ((d & 8) << 4) | (m << 3) | (d & 7)];
export const bx = (m: number) => [0x4700 | (m << 3)];
export const blx = (m: number) => [0x4780 | (m << 3)];

/** The next instruction runs if the condition holds, and the one after if it does not. */
export const ite = (condition: number) => [0xbf04 | (condition << 4) | ((~condition & 1) << 3)];

/** Whether it is a `movsByte` or a short `ldr`, which an `ite` may govern. */
export const isLoad = ([halfword, more]: Instruction): boolean =>
  more === undefined && [0x2000, 0x6800, 0x9800].includes(halfword & 0xf800);

/** Whether it is a sum or a shift by a count into this register, which sets the flags by its result. */
export function setsFlagsBy(register: number, [halfword]: Instruction): boolean {
  if (halfword < 0x2000) return (halfword & 7) === register;
  return halfword >> 12 === 3 && ((halfword >> 8) & 7) === register;
}

export const addToSp = (bytes: number) => [(bytes < 0 ? 0xb080 : 0xb000) | (Math.abs(bytes) >> 2)];

/** The list may end with LR in a push, and with PC in a pop. */
const listOf = (registers: number[]) =>
  registers.reduce((bits, r) => bits | (1 << Math.min(r, 8)), 0);
export const push = (...registers: number[]) => [0xb400 | listOf(registers)];
export const pop = (...registers: number[]) => [0xbc00 | listOf(registers)];

/** These two move R8 to R12, which the short forms cannot name. */
export const pushHigh = () => [0xe92d, 0x1f00];
export const popHigh = () => [0xe8bd, 0x1f00];

/** A load or a store is half as long within this many bytes of its base. */
export const NEAR_BYTES = 128;

/** A word's offset is a multiple of 4, below 4,096. The base may be SP. */
const wordAccess =
  (narrow: number, onStack: number, wide: number) => (t: number, n: number, offset: number) => {
    if (n === SP && offset < 1024) return [onStack | (t << 8) | (offset >> 2)];
    return offset < NEAR_BYTES
      ? [narrow | (offset << 4) | (n << 3) | t]
      : [wide | n, (t << 12) | offset];
  };
export const str = wordAccess(0x6000, 0x9000, 0xf8c0);
export const ldr = wordAccess(0x6800, 0x9800, 0xf8d0);

/** The offset is below 4,096. */
const byteAccess =
  (narrow: number, wide: number) =>
  (t: number, n: number, offset = 0) =>
    offset < 32 ? [narrow | (offset << 6) | (n << 3) | t] : [wide | n, (t << 12) | offset];
export const strb = byteAccess(0x7000, 0xf880);
export const ldrb = byteAccess(0x7800, 0xf890);

/** These take R8 to R12 too. */
const withHalfword = (opcode: number) => (d: number, value: number) => [
  opcode | ((value >> 1) & 0x400) | (value >> 12),
  ((value << 4) & 0x7000) | (d << 8) | (value & 0xff),
];
export const movw = withHalfword(0xf240);
export const movt = withHalfword(0xf2c0);

/** The number is below 4,096. */
export const addw = (d: number, n: number, value: number) => withHalfword(0xf200 | n)(d, value);

export const sdiv = (d: number, n: number, m: number) => [0xfb90 | n, 0xf0f0 | (d << 8) | m];
export const mla = (d: number, n: number, m: number, a: number) => [
  0xfb00 | n,
  (a << 12) | (d << 8) | m,
];
export const smull = (low: number, high: number, n: number, m: number) => [
  0xfb80 | n,
  (low << 12) | (high << 8) | m,
];
export const ubfx = (d: number, n: number, lowest: number, width: number) => [
  0xf3c0 | n,
  ((lowest >> 2) << 12) | (d << 8) | ((lowest & 3) << 6) | (width - 1),
];

/** Puts any 32-bit number in a register, in as few bytes as it can. */
export function loadNumber(d: number, value: number): Instruction {
  if (value >= 0 && value < 256) return movsByte(d, value);
  if (value < 0 && value >= -256) return [...movsByte(d, ~value), ...mvns(d, d)];
  return [...movw(d, value & 0xffff), ...(value >>> 16 ? movt(d, value >>> 16) : [])];
}

/** A branch's offset counts from 4 bytes past its start. Within 256 KB, both J bits equal the sign. */
export function bl(offset: number): Instruction {
  return [0xf000 | ((offset >> 12) & 0x7ff), 0xf800 | ((offset >> 1) & 0x7ff)];
}

export function cbz(register: number, isOpposite: boolean, offset: number): Instruction {
  return [0xb100 | (+isOpposite << 11) | ((offset & 64) << 3) | ((offset & 62) << 2) | register];
}

export function narrowBranch(condition: number, offset: number): Instruction | undefined {
  const reach = condition === ALWAYS ? 2048 : 256;
  if (offset < -reach || offset >= reach) return undefined;
  return [
    (condition === ALWAYS ? 0xe000 : 0xd000 | (condition << 8)) | ((offset >> 1) & (reach - 1)),
  ];
}

export function wideBranch(condition: number, offset: number): Instruction {
  const [high, low] = bl(offset);
  if (condition === ALWAYS) return [high, low & ~0x4000];
  return [(high & ~0x3c0) | (condition << 6), low & (offset < 0 ? 0xafff : 0x87ff)];
}
