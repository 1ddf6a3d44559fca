/** Espruino finds a global by walking the list of them, in the order in which they were declared. */
import type * as ES from "estree";
import type { Tags } from "../stages/tags.ts";
import {
  declaration,
  isFunction,
  isSimpleValue,
  nodesIn,
  returnsAtOnce,
  soleExpression,
  usesCallDetails,
} from "../tree/nodes.ts";
import { applyPasses, type Tree } from "../tree/tree.ts";

/** By global: its uses in the `@hot` functions, each counted by that function's weight. */
function heatOfNames(tree: Tree, tags: Tags): Map<string, number> {
  const heat = new Map<string, number>();
  for (const [hotName, { detail }] of tags.hot) {
    const hot = tree.fixedValueOf(hotName);
    for (const node of isFunction(hot) ? nodesIn(hot.body) : []) {
      if (node.type !== "Identifier" || node.name === hotName || !tree.isGlobal(node.name))
        continue;
      heat.set(node.name, (heat.get(node.name) ?? 0) + Number(detail));
    }
  }
  return heat;
}

function asArrow(original: ES.Function): ES.ArrowFunctionExpression {
  const { params, start } = original;
  const body = (returnsAtOnce(original) && soleExpression(original)) || original.body;
  return {
    type: "ArrowFunctionExpression",
    params,
    body,
    expression: body.type !== "BlockStatement",
    start,
  };
}

type MayMove = (name: string, use: ES.Node) => boolean;

/** No hot function is made longer to read, or has to be made afresh at each call. */
function intoColdCall(tree: Tree, { hot }: Tags): MayMove {
  const hotFunctions = new Set([...hot.keys()].map((name) => tree.declarerOf(name) as ES.Node));
  return (name, use) =>
    tree.isInFunction(use) &&
    !!tree.callOf(use) &&
    !hot.has(name) &&
    !hotFunctions.has(tree.topStatementOf(use));
}

/** In a loop, it would be another function on each turn. */
function intoStartUp(tree: Tree): MayMove {
  return (_, use) =>
    !tree.isInFunction(use) &&
    /^(Property|(Array|Call|Assignment)Expression)$/.test(tree.parentOf(use).type) &&
    /^(VariableDeclaration|ExpressionStatement)$/.test(tree.topStatementOf(use).type);
}

/** A function that has a name takes five of Espruino's variables. So one that is used once goes there. */
function moveSingleUses(tree: Tree, mayMove: MayMove): void {
  const changed = new Set<ES.Node>();
  for (const name of tree.globals) {
    const value = tree.fixedValueOf(name);
    const [use, another] = tree.usesOf(name);
    if (!isFunction(value) || !use || another || usesCallDetails(value)) continue;
    const [home, user] = [value, use].map((node) => tree.topStatementOf(node));
    if (home === user || changed.has(home) || changed.has(user) || !mayMove(name, use)) continue;
    tree.replace(use, asArrow(value));
    tree.removeDeclaration(name);
    changed.add(home);
  }
}

/** An arrow is shorter, and Espruino looks its name up far faster than that of a declaration. */
function makeArrows(tree: Tree): void {
  const isAsClass = (use: ES.Node): boolean =>
    !!tree.memberOf(use) || tree.parentOf(use).type === "NewExpression";
  for (const name of tree.globals) {
    const value = tree.fixedValueOf(name);
    if (value?.type !== "FunctionDeclaration" || usesCallDetails(value)) continue;
    if (!tree.usesOf(name).some(isAsClass)) tree.replace(value, declaration(name, asArrow(value)));
  }
}

/** Declares the hottest globals first. One whose value depends on nothing moves there whole. */
export function arrangeGlobals(tree: Tree, tags: Tags): void {
  const heat = heatOfNames(tree, tags);
  // A hot function is known by its name, which it loses if it is moved.
  for (const rule of [intoColdCall, intoStartUp]) {
    applyPasses(tree, [() => moveSingleUses(tree, rule(tree, tags))]);
  }
  applyPasses(tree, [makeArrows]);

  const hottestFirst = [...heat]
    .filter(([name]) => tree.isGlobal(name))
    .sort((a, b) => b[1] - a[1]);
  const declarations = hottestFirst.map(([name]) => {
    const declarer = tree.declarerOf(name) as ES.FunctionDeclaration | ES.VariableDeclarator;
    const value = isFunction(declarer) ? declarer : declarer.init;
    const statement = tree.topStatementOf(declarer) as ES.Statement;
    if (value && !isFunction(value) && !isSimpleValue(value)) return declaration(name);
    tree.replace(statement);
    return statement;
  });
  tree.program.body.unshift(...declarations);
}
