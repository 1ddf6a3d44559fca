import { readFileSync } from "node:fs";
import vm from "node:vm";
import { detokenise, tokenise } from "../../../../lib/espruino/compiler/tokenise.ts";
import { packagePath } from "../../../../tools/node/paths.ts";
import { firmwareFor } from "../../../support/firmware.ts";
import { describeOnInterpreter, runOnInterpreter } from "../../../support/interpreter.ts";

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
    const { file, line } = locate(Buffer.from(image).indexOf('"GAME OVER"'));
    expect(readFileSync(packagePath(file), "utf8").split("\n")[line - 1]).toContain('"GAME OVER"');
  });

  describeOnInterpreter("on Espruino", () => {
    test("gives what Node gives", async () => {
      const image = Buffer.from(tokenise(AWKWARD).image).toString("base64");
      const printed = await runOnInterpreter(`print("<" + eval(atob("${image}")) + ">")`);
      expect(printed).toContain(`<${vm.runInNewContext(AWKWARD, { atob })}>`);
    });
  });
});
