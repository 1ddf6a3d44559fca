/** A name that the build knows must mean nothing on an object, or in a scope, that only shares it. */
import { compiled, faithfully } from "./both-ways.ts";

const TABLES = { STRIDE: 11, LIST: Int32Array.of(1, 2), NAMES: ["a", "b"] };
const SHORT = (detail = "") => `/** @shortNames ${detail} */
interface Thing {
  weight: number;
  length?: number;
  mark: number;
}
const things: Thing[] = [{ weight: getTime(), mark: 1 }];
global.y = () => things[0].mark;`;

// biome-ignore format: a line is one case
test.each([
  ["a field that is named like a table", "const mine = { STRIDE: 3 }; global.x = [mine.STRIDE, tables.STRIDE];"],
  ["a write to such a field", "const mine = [{ LIST: 3 }]; mine[0].LIST++; global.x = mine;"],
  ["tables that are passed on", "const held = [{ of: tables }]; global.x = held.map((one) => one.of.STRIDE);"],
  ["a parameter named tables", "global.x = [{ STRIDE: 3 }].map((tables) => tables.STRIDE);"],
  ["an effect on the way to a table", "let n = 0; const get = () => (n++, tables); global.x = [get().STRIDE, get().LIST[1], n];"],
  ["variables that are named like the build's", "let n = 0; const unpack = () => n++, toBytes = unpack; unpack(); toBytes(); global.x = [n, tables.LIST[0]];"],
  ["a function in a block", "function f() { return 1; } if (getTime()) { function f() { return 2; } global.y = f; } global.x = f();"],
  ["a short field's name on a built-in", `${SHORT()} global.x = "text".length;`],
  ["a short field's name in JSON", `${SHORT()} global.x = JSON.stringify({ weight: 1 });`],
  ["a short field's name from JSON", `${SHORT()} global.x = JSON.parse('{"weight":2}').weight;`],
  ["a short field's name as a key", `${SHORT()} const o = { weight: 1 }; global.x = o[getTime() ? "weight" : ""];`],
  ["a short field's name in a listing", `${SHORT("listed")} global.x = []; for (const key in { weight: 1 }) global.x.push(key);`],
  ["a function whose one use is by new", "function Make() { return [1]; } global.x = new Make();"],
  ["an element that is given a fraction", "const a = new Int32Array(2); a[0] = getTime() / 3; global.x = a[0];"],
  ["a key that ends in + 0", "const o = { a0: 1, a: 2 }, key = getTime() ? 'a' : 'b'; global.x = o[key + 0];"],
])("%s keeps its meaning", (_, source) => faithfully(source, TABLES));

test("the fields of a listed interface are shortened, and its listed keys still find them", async () => {
  const source = `${SHORT("listed").replace("  length?: number;\n", "")}
    global.x = []; for (const key in things[0]) global.x.push(things[0][key]);
    global.x.push(things[0].weight);`;
  expect(await faithfully(source)).not.toContain("weight");
});

test("a local may have the name of a global that its function does not use", async () => {
  const code = await faithfully(`let total = getTime();
    global.add = (more: number) => (total += more);
    global.twice = (one: number) => one + one;
    global.x = [global.add(1), global.twice(2), total];`);
  expect(code).toMatch(/add=b=>a\+=b.*twice=a=>a\+a/);
});

// biome-ignore format: a line is one case
test.each([
  ["a table that is not there", "global.x = tables.WIDTH;", "no table named WIDTH"],
  ["a table by a key", "global.x = tables[global.key];", "read a table by its name"],
  ["handing the tables to a built-in", "global.x = JSON.stringify(tables);", "no record of the tables"],
  ["the tables or a record", "global.x = (getTime() ? tables : { STRIDE: 3 }).STRIDE;", "or another object"],
  ["a write to a table", "tables.STRIDE = 3;", "no record of the tables"],
  ["a write to an element", "((list) => { list[0] = 300; })(tables.LIST);", "only its items can be read"],
  ["a change to a list of text", "[].push.call(tables.NAMES, 'c');", "only its items can be read"],
  ["a table's buffer", "global.x = tables.LIST.buffer;", "only its items can be read"],
  ["a getter", "global.x = { get a() { return 1; } };", "write a function"],
  ["defineProperty", "Object.defineProperty(global, 'x', {});", "use a plain object"],
  ["a field named valueOf", "global.x = { valueOf: getTime };", "choose another name"],
  ["a field named subarray", "global.x = { subarray: getTime };", "choose another name"],
  ["eval", "global.x = eval('1');", "write the code out"],
  ["var", "var n = getTime(); global.x = n;", "use let or const"],
  ["a global that the build adds", "global.x = [tables.LIST, unpack];", "declare yours"],
  ["an @unroll loop that skips", "/** @unroll */ function each(f) { for (let i = 0; i < 4; i += 2) f(i); } each((i) => getTime(i));", "count up from 0 in ones"],
])("%s is refused, with its line", async (_, source, advice) => {
  await expect(compiled(`;\n${source}`, TABLES)).rejects.toThrow(new RegExp(`entry\\.ts:2:.*${advice}`));
});
