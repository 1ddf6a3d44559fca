import type { Node } from "estree";
import type { Stage } from "../stage.ts";
import { Editor } from "./editor.ts";

/** Calls that only make a value: a baked table, or a name joined from text. */
const HARMLESS_CALL = /^(unpack|atob|"[^"]*"\.concat)$/;

function hasEffect(editor: Editor, node: Node): boolean {
  if (node.type === "CallExpression") return !HARMLESS_CALL.test(editor.sourceOf(node.callee));
  return /^(New|Assignment|Update)Expression$/.test(node.type);
}

/** Empties the declarations that nothing uses but that esbuild dare not drop, such as a pin's. */
export function pruneUnused(stage: Stage): Stage {
  const editor = new Editor(stage);
  for (const variable of editor.globals) {
    const value = editor.fixedValueOf(variable);
    if (!value || value.type === "FunctionDeclaration" || value.type === "Literal") continue;
    if (editor.usesOf(variable).length > 0) continue;
    if (!editor.nodesIn(value).some((node) => hasEffect(editor, node))) editor.replace(value, "0");
  }
  return editor.finish();
}
