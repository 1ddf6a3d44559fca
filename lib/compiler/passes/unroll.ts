import type { Node } from "estree";
import type { Constants } from "../../tables/index.ts";
import type { Stage } from "../stage.ts";
import { Editor, soleExpression } from "./editor.ts";

/** The functions of src/engine/loops.ts: the constant that counts their turns, and what joins them. */
const LOOPS: Record<string, [count: string, joiner: string]> = {
  forEachCell: ["SHAPE_SIZE", ","],
  bitsOfAnyCell: ["SHAPE_SIZE", "|"],
  bitsOfEveryColumn: ["PIT_WIDTH", "&"],
};

/** Writes those loops out in full, where their body is a single expression. */
export function unrollLoops(stage: Stage, constants: Constants): Stage {
  const editor = new Editor(stage);
  for (const variable of editor.globals.filter(({ name }) => Object.hasOwn(LOOPS, name))) {
    const [count, joiner] = LOOPS[variable.name];
    for (const { identifier } of editor.usesOf(variable)) {
      const call = editor.parentOf(identifier as Node);
      const visit = call?.type === "CallExpression" ? call.arguments[0] : undefined;
      if (!call || visit?.type !== "ArrowFunctionExpression") continue;
      const body = soleExpression(visit);
      if (!body) continue;
      const turns = Array.from(
        { length: constants[count] as number },
        (_, index) => `(${editor.substitute(body, visit, [`${index}`])})`,
      );
      editor.replace(call, `(${turns.join(joiner)})`);
    }
  }
  return editor.finish();
}
