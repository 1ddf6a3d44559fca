/** Gives the shortest names to the variables and the own fields that are used most. */
import type * as ES from "estree";
import { isBoardName } from "../tree/espruino-globals.ts";
import { isFunction, nodesIn, partsOf } from "../tree/nodes.ts";
import type { Shortened } from "./index.ts";
import type { Binding } from "./scopes.ts";

const FIRST_LETTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_$";
const LETTERS = `${FIRST_LETTERS}0123456789`;
const KEYWORD = /^(do|if|in|of|for|let|new|try|var)$/;

function nameAt(number: number): string {
  let name = FIRST_LETTERS[number % FIRST_LETTERS.length];
  for (
    let rest = Math.floor(number / FIRST_LETTERS.length);
    rest--;
    rest = Math.floor(rest / LETTERS.length)
  )
    name += LETTERS[rest % LETTERS.length];
  return name;
}

/** Those that are used equally often stay in their order. */
function named<Key>(
  counts: Map<Key, number>,
  isTaken: (name: string) => boolean,
): Map<Key, string> {
  const names = new Map<Key, string>();
  let number = 0;
  for (const [key] of [...counts].sort((a, b) => b[1] - a[1])) {
    while (KEYWORD.test(nameAt(number)) || isTaken(nameAt(number))) number++;
    names.set(key, nameAt(number++));
  }
  return names;
}

function countUp<Key>(counts: Map<Key, number>, key: Key): void {
  counts.set(key, (counts.get(key) ?? 0) + 1);
}

const bindingsIn = (node: ES.Node): Binding[] =>
  nodesIn(node).flatMap((part) => (part.type === "Identifier" && part.binding) || []);

/** The outermost functions, and the variables that are declared outside them. */
function outermostIn(program: ES.Program) {
  const [functions, outer] = [[] as ES.Node[], new Set<Binding | undefined>()];
  function visit(node: ES.Node): void {
    if (node.type === "Identifier") outer.add(node.binding);
    if (node.type === "FunctionDeclaration") outer.add(node.id?.binding);
    if (isFunction(node)) functions.push(node);
    else partsOf(node).forEach(visit);
  }
  visit(program);
  return { functions, outer };
}

/** A function's locals may hide the globals that it does not use. Those of one slot share a name. */
function variableNamesOf({ program, bindings }: Shortened, isTaken: (name: string) => boolean) {
  const { functions, outer } = outermostIn(program);
  const globals = bindings.filter((binding) => outer.has(binding));
  const names = named(new Map(globals.map((binding) => [binding, binding.uses])), isTaken);
  for (const inside of functions.map(bindingsIn)) {
    const seen = new Set(inside.map((binding) => names.get(binding)));
    const locals = inside.filter((binding) => !outer.has(binding));
    const counts = new Map<number | undefined, number>();
    for (const { slot } of locals) countUp(counts, slot);
    const slotNames = named(counts, (name) => seen.has(name) || isTaken(name));
    for (const local of locals) names.set(local, slotNames.get(local.slot) as string);
  }
  return names;
}

/**
 * What to write for each name of a program. No variable gets one of the `outsideNames`, which are
 * used on built-ins: on the board, `global.x` is the variable `x`.
 */
export function shortNames(
  shortened: Shortened,
  ownFields: Set<string>,
  outsideNames: Set<string>,
): (name: ES.Identifier) => string {
  const { fields, undeclared } = shortened;
  const variableNames = variableNamesOf(
    shortened,
    (name) => isBoardName(name) || undeclared.has(name) || outsideNames.has(name),
  );

  const fieldCounts = new Map<string, number>();
  const otherFields = new Set<string>();
  for (const { name } of fields) {
    if (ownFields.has(name)) countUp(fieldCounts, name);
    else otherFields.add(name);
  }
  const fieldNames = named(fieldCounts, (name) => otherFields.has(name));

  return (node) => {
    const { binding, name } = node;
    if (binding) return variableNames.get(binding) as string;
    return (fields.has(node) && fieldNames.get(name)) || name;
  };
}
