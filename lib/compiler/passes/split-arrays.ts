import type { Node } from "estree";
import type { Stage } from "../stage.ts";
import { Editor, rangeOf } from "./editor.ts";

/** Makes separate variables of an array that starts empty and, once unrolled, has only fixed indexes. */
export function splitArrays(stage: Stage): Stage {
  const editor = new Editor(stage);
  for (const variable of editor.globals) {
    const value = editor.fixedValueOf(variable);
    if (value?.type !== "ArrayExpression" || value.elements.length > 0) continue;

    const elements = new Map<Node, string>();
    const uses = editor.usesOf(variable);
    for (const { identifier } of uses) {
      const access = editor.parentOf(identifier as Node);
      if (access?.type !== "MemberExpression" || access.property.type !== "Literal") continue;
      elements.set(access, `${variable.name}$${access.property.value}`);
    }
    if (uses.length === 0 || elements.size < uses.length) continue;

    for (const [access, name] of elements) editor.replace(access, name);
    const declarator = variable.defs[0].node as Node;
    editor.text.update(...rangeOf(declarator), [...new Set(elements.values())].join(", "));
  }
  return editor.finish();
}
