/** What random programs seldom reach: the corners of memory, of frames and of the boundary. */
import { asWritten, build, compiled, OUT_OF_RANGE, outcomeOf } from "./both-ways.ts";

const names = (count: number) => Array.from({ length: count }, (_, i) => `v${i}`);

const LINES = Array.from({ length: 40 }, (_, i) => `This is "line" ${i}`);

const SOURCE = `
const bytes = new Uint8Array([1, 2, 3, 4, 5, 6, 7, 300]);
const pairs = new Uint16Array(bytes.buffer);
const big = new Uint32Array([0xffffffff, 5]);
const scratch = new Uint8Array([getTime() > -1 ? 1 : 0]);
const grown = [1], rows = [];
grown.push(2);
const copied = new Uint8Array(grown);
for (let i = 0; i < 2; i++) rows.push(new Uint8Array([0]));
const sparse = [1, , 3];
const blank = {}, wide = { width: 7 }, tall = { height: 9 };
const ends = [{ at: 1 }, { at: 2 }];
const left = { hits: 0 }, right = { hits: 10 }, sides = [left, right];
const near = { side: left, aims: 0 }, far = { side: right, aims: 5 };
const marks = [{}, {}];
let mark, side = left, held = ends[0], part = bytes, isSet = false, level = 1, hook, spare;

native function read(i) { return bytes[i]; }
native function readOrZero(i) { return bytes[i] ? bytes[i + 1] | 0 : -1; }
native function write(i) { bytes[i] = 1; }
native function readBig(i) { return big[i]; }
native function cut(from, to) { part = bytes.subarray(from, to); }
native function copy(to) { bytes.set(bytes.subarray(0, 3), to); }
native function widen(from) { pairs.set(bytes.subarray(from, from + 2)); }
native function hole(i) { return sparse[i] || 9; }
native function widthOf(i) { return (i > 1 ? blank : i ? tall : wide).width || -1; }
native function hit(i) { side = sides[i]; return ++side.hits; }
native function aimAt(target) { return ++target.side.hits + target.aims++; }
native function heldAt() { return held.at; }
native function isHeld() { return held === undefined; }
native function callHook(n) { return hook(n | 0) + 1; }
native function toggle() { isSet = !isSet; level = level * 2; return isSet; }
native function half(n) { return halve(n | 0) + 1; }
native function down(n) { return n ? up(n - 1) + 1 : trip(); }
native function factorial(n) { return n ? n * lowerFactorial(n | 0) : 1; }
native function frame(a) {
  let ${names(300).map((name, i) => `${name} = a + ${i}`)};
  ${names(300)
    .map((name) => `a = (a << 1) ^ ++${name} ^ ${name};`)
    .join("")}
  return a + read(1);
}
native function swapped(n) { let cells = bytes; cells[(cells = pairs, n)] += 1; return cells[0]; }
native function fill(n) { return n + 100; }
native function min(n) { bytes.fill(n); return Math.min(n, 3) + fill(n) + fill(1); }
native function orTen(n) { return (n || 10) + 1; }
native function defaults(n) { bytes[0] ||= n; bytes[1] &&= n; return orTen() + orTen(n); }
native function first(n, unused) { return n + 1; }
native function sum(a, b) { return a + b; }
native function isAsked() { return ask() === true; }
native function isAskedOrNot() { return wonder() ? 1 : 0; }
native function nothing(n) { if (n) level = 1; }
native function spareLength() { return spare.length; }
native function spareBits() { return spare[0] | 0; }
native function spareFill() { spare.fill(1); }
native function giveSpare(n) { spare = n ? bytes : undefined; }
native function pickMark(i) { mark = marks[i]; }
native function mix(a, b, c) { return a - 2 * b + 4 * c; }
native function mixFour(a, b, c, d) { return mix(a, b, c) + 8 * d; }
native function isOdd(n) { return !!(n & 1); }
native function keep(n) { level = n; }
native function squares(n) { let sum = 0; for (let i = n & 7; i > 0; i--) sum += i * i; return sum + sum; }
native function afterLastUse(n) { let m = n + 1; m += m ^ n; m += m >> 1; return mix(m, squares(3), 1); }
native function nextTurn(n) {
  let sum = 0;
  for (let i = 0; i < 3; i++) { sum += n + (n >> 1) + (n >> 2); let m = sum ^ i; m += m & 5; level = m + m; }
  return sum;
}
native function bump() { bytes[2]++; return 1; }
native function beforeBump() { return mix(bytes[2], bump(), bump()); }
let answer = false;
function ask() { return answer; }
function wonder() { return global.reply; }
function halve(n) { return n / 2; }
function up(n) { return down(n | 0); }
function lowerFactorial(n) { return factorial(n - 1); }
function trip() { throw new Error("Tripped"); }
function doubled(n) { return 2 * n; }

global.tools = { read, readOrZero, write, readBig, cut, copy, widen, hole, widthOf, hit, heldAt, isHeld,
  callHook, toggle, half, down, factorial, frame, swapped, min, defaults, scratch,
  first, sum, isAsked, isAskedOrNot, nothing, spareLength, spareBits, spareFill, giveSpare,
  byNumber: () => [mix(1, 20, 300), mixFour(1, 2, 3, 4), isOdd(3), isOdd(4), keep(7), level, keep(8) ? 1 : 2],
  line: (i) => ${JSON.stringify(LINES)}[i],
  afterLastUse, nextTurn, beforeBump,
  sumOf: (a, b) => sum(a, b),
  sumOfFields: (both) => sum(both.a, both.b),
  setAnswer: (value) => { answer = value; },
  setIsSet: (value) => { isSet = value; },
  bytes: () => [].slice.call(bytes),
  part: () => [].slice.call(part),
  unshared: () => [copied.length, rows[0].fill(5)[0], rows[1][0]],
  hits: () => [left.hits, right.hits],
  aim: (isFar) => (isFar ? aimAt(far) | 0 : aimAt(near) | 0),
  shorthand: () => ({ isSet, level }),
  setLevel: (n) => { level = n; },
  setHook: () => { hook = doubled; },
  hold: (record) => { held = record; },
  holdEnd: (i) => { held = ends[i]; },
  held: () => held,
  markAt: (i) => { pickMark(i | 0); return mark; },
};`;

let native: ReturnType<typeof asWritten>;
let node: typeof native;
beforeAll(async () => {
  [native, node] = [(await compiled(SOURCE)).tools, asWritten(SOURCE).tools];
});

type Use = (tools: typeof native) => unknown;

test.each<[string, Use]>([
  ["the first and last elements", (t) => [t.read(0), t.read(7), t.readBig(1)]],
  ["a read past either end that is only tested or cut", (t) => [-1, 7, 8].map(t.readOrZero)],
  ["a view that JavaScript is handed", (t) => [t.cut(2, 5), t.part(), t.cut(8, 8), t.part()]],
  ["a copy onto itself", (t) => [t.copy(1), t.bytes(), t.copy(5), t.bytes()]],
  ["a copy between two widths in one buffer", (t) => [t.widen(6), t.bytes()].slice(1)],
  ["arrays that JavaScript builds at start-up", (t) => t.unshared()],
  ["a hole in a plain array", (t) => [0, 1, 2].map(t.hole)],
  ["a field that a record lacks", (t) => [0, 1, 2].map(t.widthOf)],
  ["changing records in a list", (t) => [t.hit(0), t.hit(1), t.hit(1), t.hits()]],
  ["changing records in others that change", (t) => [t.aim(0), t.aim(1), t.aim(1), t.hits()]],
  ["a record that JavaScript picks", (t) => [t.holdEnd(1), t.heldAt(), t.held(), t.isHeld()]],
  ["records that only native code names", (t) => [t.markAt(0), t.markAt(0) === t.markAt(1)]],
  ["no record", (t) => [t.holdEnd(2), t.isHeld(), t.held()]],
  ["booleans and shorthand fields", (t) => [t.toggle(), t.shorthand(), t.toggle(), t.shorthand()]],
  ["a whole result of a call out", (t) => t.half(8)],
  ["an error through several frames of each sort", (t) => t.down(3)],
  ["recursion through JavaScript", (t) => t.factorial(12)],
  ["a record for a parameter that is not used", (t) => t.first(1, {})],
  ["functions that JavaScript only calls", (t) => t.byNumber()],
  ["a long list of text", (t) => [0, 1, 39, 40].map(t.line)],
  ["an argument whose register a later argument takes", (t) => t.afterLastUse(9)],
  ["a variable that a loop needs on its next turn", (t) => t.nextTurn(9)],
  ["an element that a later argument changes", (t) => t.beforeBump()],
  ["a frame of 300 locals", (t) => t.frame(5)],
  ["an index that changes its array", (t) => [t.swapped(3), t.bytes()]],
  ["functions with the names of built-ins", (t) => [t.min(7), t.bytes()]],
  ["a missing argument, ||= and &&=", (t) => [t.defaults(4), t.bytes()]],
  ["an undefined result that is only tested", (t) => t.isAskedOrNot()],
  ["the result of a function that gives none", (t) => t.nothing(0)],
  ["an array that might have been unset", (t) => [t.giveSpare(1), t.spareLength(), t.spareBits()]],
])("%s: native code agrees with Node", (_, use) => {
  expect(outcomeOf(() => use(native))).toBe(outcomeOf(() => use(node)));
});

test.each<[string, Use]>([
  ["a read past the end", (t) => t.read(8)],
  ["a read before the start", (t) => t.read(-1)],
  ["a write past the end", (t) => t.write(8)],
  ["a write before the start", (t) => t.write(-1)],
  ["an element of over 31 bits", (t) => t.readBig(0)],
  ["a view past the end", (t) => t.cut(0, 9)],
  ["a view from a negative index", (t) => t.cut(-1, 8)],
  ["a view that ends before it starts", (t) => t.cut(3, 2)],
  ["a copy past the end", (t) => t.copy(6)],
  ["a copy between two widths that overlap", (t) => t.widen(1)],
  ["a field of no record", (t) => [t.hold(undefined), t.heldAt()]],
  ["a record that was made after start-up", (t) => t.hold({ at: 5 })],
  ["a call of no function", (t) => t.callHook(1)],
  ["a fraction from a call out", (t) => t.half(7)],
  ["a fraction stored by JavaScript", (t) => t.setLevel(1.5)],
  ["an overflow deep in a recursion", (t) => t.factorial(13)],
  ["a record from a caller outside the program", (t) => t.sum(1, {})],
  ["a missing argument in a sum", (t) => t.sum(1)],
  ["an argument that turns out undefined", (t) => t.sumOf(1)],
  ["a missing field of an argument from outside", (t) => t.sumOfFields({ a: 1 })],
  ["an undefined number stored by JavaScript", (t) => t.setLevel()],
  ["an undefined boolean that JavaScript reads back", (t) => t.setIsSet()],
  ["an undefined result that is compared", (t) => [t.setAnswer(), t.isAsked()]],
  ["the length of no array", (t) => [t.giveSpare(0), t.spareLength()]],
  ["the bits of an element of no array", (t) => [t.giveSpare(0), t.spareBits()]],
  ["filling no array", (t) => [t.giveSpare(0), t.spareFill()]],
])("%s throws, and native code works on", (_, use) => {
  expect(() => use(native)).toThrow(OUT_OF_RANGE);
  expect(native.factorial(5)).toBe(120);
});

test("a long list of text is packed with the tables", async () => {
  expect((await build(SOURCE)).code).not.toContain("This is");
});

test("JavaScript can give native code a function to call", () => {
  native.setHook();
  expect(native.callHook(4)).toBe(9);
});

test.each([
  ["a changing record", "one"],
  ["a function", "step"],
  ["a plain array", "list"],
])("JavaScript's function need not have %s that it does not use", async (_, given) => {
  const { run } = await compiled(`const one = { n: 1 }, list = [1, 2];
    native function step(unused, n) { return n + one.n++ + list[n & 1]; }
    const ways = [{ go: step }, { go: (_, n) => 7 * n }];
    native function run(way) { return ways[way].go(${given}, 3) + 1; }
    global.run = run;`);
  expect([run(0), run(1)]).toEqual([7, 22]);
});

test("a record may take another's field, if nothing can have changed that", async () => {
  const after = (change) =>
    compiled(`const first = { n: 1, m: 4 }; ${change};
      const all = [first, { n: first.m }];
      native function run(i) { return all[i].n + 1; }
      global.run = run;`);
  expect((await after("")).run(1)).toBe(5);
  for (const change of ["first.m = 5", "first[global.key] = 5", "Object.assign(first, { m: 5 })"])
    await expect(after(change)).rejects.toThrow("cannot lay this out");
});
