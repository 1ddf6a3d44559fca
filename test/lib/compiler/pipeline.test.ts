import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import vm from "node:vm";
import { compile } from "../../../lib/compiler/compile.ts";
import { HOT_FUNCTIONS, INLINED } from "../../../lib/compiler/hot-path.ts";
import { inlineCalls } from "../../../lib/compiler/passes/inline.ts";
import { runEsbuild } from "../../../lib/compiler/stage.ts";
import { detokenise, tokenise } from "../../../lib/compiler/tokenise.ts";
import { packagePath } from "../../../tools/node/paths.ts";
import { bytesExpression } from "../../interpreter/prelude.ts";
import { runOnEspruino } from "../../interpreter/run.ts";
import { firmwareFor } from "../../support/handheld.ts";
import { describeOnInterpreter } from "../../support/interpreter.ts";

const folder = mkdtempSync(join(tmpdir(), "tetruino-"));
afterAll(() => rmSync(folder, { recursive: true }));

function compileSource(source: string) {
  writeFileSync(join(folder, "entry.ts"), source);
  return compile({}, join(folder, "entry.ts"));
}

test.each([
  [
    "what Espruino runs differently",
    "let n = 0;\nconst f = () => n++;\nn += f();\nglobal.x = n;",
    /entry\.ts:3:/,
  ],
  ["what it cannot parse", "const list = [1];\n\nglobal.x = [...list];", /entry\.ts:3:/],
])("the build refuses %s, naming the line", async (_, source, message) => {
  await expect(compileSource(source)).rejects.toThrow(message);
});

test("the minifier never hides E or a pin", async () => {
  const names = Array.from({ length: 900 }, (_, i) => `value${i}`);
  const { code } = await compileSource(
    `let ${names.map((name) => `${name} = getTime()`)}; global.x = [${names}];`,
  );
  expect(code).not.toMatch(/\b(E|[A-H]\d)=/);
});

test("templates still give the same text", async () => {
  const { code } = await compileSource(
    // biome-ignore lint/suspicious/noTemplateCurlyInString: it is the source under test
    "const n = getTime(); global.x = `${n}${n}:${(n + 1) * 2}${`<${n - 1}>`}`;",
  );
  const global = {};
  vm.runInNewContext(code, { global, getTime: () => 4 });
  expect([global.x, /concat/.test(code)]).toEqual(["44:10<3>", false]);
});

test("every name on the hot path is declared once in the source", () => {
  const source = ["src", "hal"]
    .flatMap((top) =>
      readdirSync(packagePath(top), { recursive: true }).map((file) => packagePath(top, file)),
    )
    .filter((file) => file.endsWith(".ts") && !file.includes("drivers"))
    .map((file) => readFileSync(file, "utf8"))
    .join("\n");
  const count = (name) =>
    source.match(new RegExp(`^(export )?(function|const) ${name}\\b`, "gm"))?.length;
  const names = [...HOT_FUNCTIONS.keys(), ...INLINED].filter((name) => name !== "sendFrame");
  expect(names.filter((name) => count(name) !== 1)).toEqual([]);
});

describe("inlining", () => {
  async function inlined(contents: string) {
    const stage = await runEsbuild({ stdin: { contents }, bundle: false });
    const { code } = inlineCalls(stage, ["f"]);
    expect(vm.runInNewContext(code)).toEqual(vm.runInNewContext(contents));
    return code !== stage.code;
  }

  test.each([
    [true, "function f(a, b) { return a * b } var x = 2; f(x + 1, 4) + 1"],
    [true, "function f(a) { return { a } } f(3).a"],
    [false, "var n = 1; function f(a) { return n++ + a } f(n)"],
    [false, "var n = 1; function f(a) { return a + a } f(n++)"],
    [false, "var n = 1; function g() { n = 5 } function f(a) { return g(), a } f(n)"],
    [false, "var list = [1]; function f(a) { return list[0] = 2, a } f(list[0])"],
    [false, "var n = 1; function f(a) { return a++ } f(n), n"],
  ])("is %s of %s, and keeps its value", async (expected, source) => {
    expect(await inlined(source)).toBe(expected);
  });
});

describe("tokenising", () => {
  const everyByte = Buffer.from(Array.from({ length: 300 }, (_, i) => i % 256));
  const AWKWARD = `var a=5,b=2,s=atob("${everyByte.toString("base64")}"),t=atob("Cg==");
    [a- -b,a+ +b,a+++b,a-- -b,1 .toString(),typeof a,"if"+'in',!0,!1,!10,s.length,s.charCodeAt(209),t.length].join()`;

  test("can be undone", () => {
    expect(vm.runInNewContext(detokenise(tokenise(AWKWARD).image), { atob })).toBe(
      vm.runInNewContext(AWKWARD, { atob }),
    );
  });

  test("keeps the way back to the TypeScript", async () => {
    const { image, locate } = await firmwareFor();
    const { file, line } = locate(Buffer.from(image).indexOf('"TETRUINO"'));
    expect(readFileSync(packagePath(file), "utf8").split("\n")[line - 1]).toContain('"TETRUINO"');
  });

  describeOnInterpreter("on Espruino", () => {
    test("gives what Node gives", () => {
      const printed = runOnEspruino(`print(eval(${bytesExpression(tokenise(AWKWARD).image)}))`);
      expect(printed).toEqual([vm.runInNewContext(AWKWARD, { atob })]);
    });
  });
});
