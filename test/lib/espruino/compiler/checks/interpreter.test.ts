import { runInNewContext } from "node:vm";
import {
  GLOBALS,
  STATIC_MEMBERS,
} from "../../../../../lib/espruino/compiler/tree/espruino-globals.ts";
import { describeOnInterpreter, runOnInterpreter } from "../../../../support/interpreter.ts";
import { compile } from "./compile.ts";
import { ORDINARY_PROGRAM, SAMPLES } from "./samples/index.ts";

const PRELUDE = 'globalThis.report = function (v) { print("reported " + JSON.stringify([v])); };\n';

function runOnNode(code) {
  const lines = [];
  const script = code.replace(/^export \{[^}]*\};/m, "");
  runInNewContext(PRELUDE + script, { print: (line) => lines.push(line) });
  return lines;
}

/** What the code reports, and what it throws. */
async function runOnEspruino(code) {
  return (await runOnInterpreter(PRELUDE + code)).match(/(reported|Uncaught) [^\r\n]*/g) ?? [];
}

async function expectAgreement(source) {
  for (const minify of [false, true]) {
    const { code } = compile(source, { minify });
    const onNode = runOnNode(code);
    expect(onNode).not.toEqual([]);
    expect(await runOnEspruino(code)).toEqual(onNode);
  }
}

describeOnInterpreter("the build's checks, against the real interpreter", () => {
  test.concurrent.each(SAMPLES.filter(({ runsAlike }) => !runsAlike))(
    "$rule: $title throws or differs from Node",
    async ({ refused }) => {
      const { code } = compile(refused);
      expect(await runOnEspruino(code)).not.toEqual(runOnNode(code));
    },
  );

  test.concurrent.each(SAMPLES)("$rule: the near miss of $title agrees with Node", ({ allowed }) =>
    expectAgreement(allowed),
  );

  test("ordinary code agrees with Node", () => expectAgreement(ORDINARY_PROGRAM));

  test.each(["E", "D1"])("a top-level %s hides the built-in", async (name) => {
    const probe = `report(typeof ${name} === "string");`;
    expect(await runOnEspruino(`${probe} var ${name} = "mine"; ${probe}`)).toEqual([
      "reported [false]",
      "reported [true]",
    ]);
  });

  test("every built-in that the checks allow exists", async () => {
    const members = [...STATIC_MEMBERS].flatMap(([owner, names]) =>
      [...names].map((name) => `${owner}.${name}`),
    );
    const probes = [...GLOBALS, ...members].map(
      (name) => `if (typeof ${name} === "undefined") report("${name}");`,
    );
    expect(await runOnEspruino(`${probes.join("\n")} report("done");`)).toEqual([
      'reported ["done"]',
    ]);
  });
});
