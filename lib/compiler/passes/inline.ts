import type { CallExpression, Function as FunctionNode, Node } from "estree";
import type { Stage } from "../stage.ts";
import { Editor, isInside, soleExpression } from "./editor.ts";

/** A body no longer than its call: a name, a constant, or a call that only passes on. */
const TRIVIAL = /^!?\w+(\(\))?$/;
const EFFECTS = /^(Call|New|Assignment|Update)Expression$/;

/** Whether the body gives the same result if it reads each argument only when it needs it. */
function canInline(
  editor: Editor,
  call: CallExpression,
  callee: FunctionNode,
  body: Node,
): boolean {
  const bodyNodes = editor.nodesIn(body);
  if (call.arguments.length > callee.params.length) return false;
  if (bodyNodes.some(({ type }) => /Function|This/.test(type))) return false;

  const bodyReferences = editor.referencesIn(body);
  const written = bodyReferences.filter((use) => use.isWrite()).map((use) => use.resolved);
  if (written.some((variable) => variable?.defs[0].type === "Parameter")) return false;
  const makesCalls = bodyNodes.some(({ type }) => type === "CallExpression");
  const hasEffects = bodyNodes.some(({ type }) => EFFECTS.test(type));

  return call.arguments.every((argument, index) => {
    const param = callee.params[index];
    const reads = bodyReferences.filter((use) => use.resolved?.identifiers[0] === param).length;
    const types = editor.nodesIn(argument).map(({ type }) => type);
    if (types.some((type) => EFFECTS.test(type)) || (reads > 1 && types.length > 1)) return false;
    if (hasEffects && types.includes("MemberExpression")) return false;
    return editor.referencesIn(argument).every(({ resolved }) => {
      const isGlobal = resolved !== null && editor.globals.includes(resolved);
      const mayChange = isGlobal && !editor.fixedValueOf(resolved);
      return !written.includes(resolved) && !(makesCalls && mayChange);
    });
  });
}

/** Puts the bodies of trivial functions, and of the named ones, in place of their calls, one level deep. */
export function inlineCalls(stage: Stage, names: string[]): Stage {
  const editor = new Editor(stage);
  const inlined: Node[] = [];
  for (const variable of editor.globals) {
    const callee = editor.fixedValueOf(variable);
    if (callee?.type !== "FunctionDeclaration" && callee?.type !== "ArrowFunctionExpression")
      continue;
    const body = soleExpression(callee);
    if (!body || !(names.includes(variable.name) || TRIVIAL.test(editor.sourceOf(body)))) continue;

    for (const { identifier } of editor.usesOf(variable)) {
      const call = editor.parentOf(identifier as Node);
      if (call?.type !== "CallExpression" || call.callee !== identifier) continue;
      const overlaps = inlined.some((other) => isInside(call, other) || isInside(other, call));
      if (overlaps || isInside(call, callee) || !canInline(editor, call, callee, body)) continue;
      const values = call.arguments.map((argument) => editor.sourceOf(argument));
      editor.replace(call, `(${editor.substitute(body, callee, values)})`);
      inlined.push(call);
    }
  }
  return editor.finish();
}
