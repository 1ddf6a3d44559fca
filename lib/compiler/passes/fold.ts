import type { Variable } from "eslint-scope";
import type { ArrayExpression, MemberExpression, Node } from "estree";
import type { Stage } from "../stage.ts";
import { Editor, rangeOf } from "./editor.ts";

const SIMPLE_VALUE = /^(-?\d+(e\d)?|![01]|null|void 0)$/;

/** Each read of a list with its value, if the list is only ever read at fixed places. */
function fixedReads(editor: Editor, variable: Variable, list: ArrayExpression): [Node, Node][] {
  const reads: [Node, Node][] = [];
  for (const { identifier } of editor.usesOf(variable)) {
    const access = editor.parentOf(identifier as Node);
    if (access?.type !== "MemberExpression" || access.property.type !== "Literal") return [];
    const user = editor.parentOf(access);
    const isWritten =
      user?.type === "UpdateExpression" ||
      (user?.type === "AssignmentExpression" && user.left === access);
    const element = list.elements[access.property.value as number];
    if (isWritten || !element) return [];
    reads.push([access, element]);
  }
  return reads;
}

/** Puts each whole number that never changes where it is used. esbuild only does so for the simplest. */
export function foldConstants(stage: Stage): Stage {
  const editor = new Editor(stage);
  for (const variable of editor.globals) {
    const value = editor.fixedValueOf(variable);
    if (!value) continue;
    const reads =
      value.type === "ArrayExpression"
        ? fixedReads(editor, variable, value)
        : editor.usesOf(variable).map(({ identifier }) => [identifier as Node, value]);
    for (const [read, constant] of reads) {
      const text = editor.sourceOf(constant);
      if (SIMPLE_VALUE.test(text)) editor.replace(read, `(${text})`);
    }
  }
  return editor.finish();
}

/** Takes the 0 out of `a / b - 0` and `list[a + 0]`, which esbuild keeps in case `a` is text. */
export function dropZeroes(stage: Stage): Stage {
  const editor = new Editor(stage);
  for (const node of editor.nodes) {
    if (node.type !== "BinaryExpression" || editor.sourceOf(node.right) !== "0") continue;
    const isIndex = editor.parentOf(node)?.type === "MemberExpression";
    const isQuotient = node.left.type === "BinaryExpression" && node.left.operator === "/";
    if (/^[+-]$/.test(node.operator) && (isIndex || isQuotient)) {
      const start = stage.code.lastIndexOf(node.operator, rangeOf(node.right)[0]);
      editor.text.remove(start, rangeOf(node)[1]);
    }
  }
  return editor.finish();
}

function isJoinedText(node: Node): boolean {
  if (node.type === "Literal") return typeof node.value === "string";
  if (node.type !== "CallExpression" || node.callee.type !== "MemberExpression") return false;
  const { object, property } = node.callee;
  return property.type === "Identifier" && property.name === "concat" && isJoinedText(object);
}

/** esbuild turns a template into `"a".concat(b, "c")`; `"a" + b + "c"` is shorter and quicker. */
export function joinWithPlus(stage: Stage): Stage {
  const editor = new Editor(stage);
  for (const node of editor.nodes) {
    if (node.type !== "CallExpression" || !isJoinedText(node)) continue;
    const parts = [(node.callee as MemberExpression).object, ...node.arguments];
    const [start, end] = rangeOf(node);
    editor.text.prependRight(start, "((");
    parts.slice(1).forEach((part, index) => {
      editor.text.update(rangeOf(parts[index])[1], rangeOf(part)[0], ") + (");
    });
    editor.text.update(rangeOf(parts[parts.length - 1])[1], end, "))");
  }
  return editor.finish();
}
