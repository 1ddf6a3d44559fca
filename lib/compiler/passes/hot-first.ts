import type { Node } from "estree";
import type { Stage } from "../stage.ts";
import { Editor } from "./editor.ts";

/**
 * Espruino finds a global by walking the list of them, in the order in which they were declared.
 * This declares first the ones that the hot functions use most, counting each use by its weight.
 */
export function declareHotNamesFirst(stage: Stage, weights: Map<string, number>): Stage {
  const editor = new Editor(stage);
  const heat = new Map<string, number>();
  for (const variable of editor.globals) {
    const weight = weights.get(variable.name);
    if (!weight) continue;
    for (const { resolved } of editor.referencesIn(variable.defs[0].node as Node)) {
      if (!resolved || resolved === variable || !editor.globals.includes(resolved)) continue;
      heat.set(resolved.name, (heat.get(resolved.name) ?? 0) + weight);
    }
  }
  const names = [...heat].sort((a, b) => b[1] - a[1]).map(([name]) => name);
  if (names.length > 0) editor.text.prepend(`var ${names.join(", ")};\n`);
  return editor.finish();
}
