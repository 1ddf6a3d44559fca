/**
 * Rewrites `?.`, `??`, `||=` and the like, and an object's spread, which Espruino lacks. This waits
 * until the factories are open, as the passes follow these more easily than what they become.
 */
import type * as ES from "estree";
import { called, copyOf, identifier, isPure, literal, parseAdded } from "../tree/nodes.ts";
import { refuse } from "../tree/refusal.ts";
import type { Tree } from "../tree/tree.ts";

type Expression = ES.Expression;

const SPREAD = `var $spread = (into$, from$) => {
  for (const key$ in from$ || {}) into$[key$] = from$[key$];
  return into$;
};`;

function ifNull(value: Expression, consequent: Expression, alternate: Expression): Expression {
  const [left, right] = [copyOf(value), literal(null)];
  const test: Expression = { type: "BinaryExpression", operator: "==", left, right };
  return { type: "ConditionalExpression", test, consequent, alternate };
}

/** The leftmost `?.` of a chain. */
function firstOptional(node: ES.Node): ES.MemberExpression | ES.SimpleCallExpression | undefined {
  if (node.type !== "MemberExpression" && node.type !== "CallExpression") return undefined;
  const inner = firstOptional(node.type === "MemberExpression" ? node.object : node.callee);
  return inner ?? (node.optional ? node : undefined);
}

export function lowerOperators(tree: Tree): void {
  let names = 0;

  /** Runs a value once, and gives `use` something that can be read for it any number of times. */
  function held(value: ES.Node, use: (same: Expression) => Expression): Expression {
    const name = identifier(`held$$${names++}`);
    const body = use(copyOf(name));
    return called(
      { type: "ArrowFunctionExpression", params: [name], body, expression: true },
      value as Expression,
    );
  }

  function heldIfNeeded(value: ES.Node, use: (same: Expression) => Expression): Expression {
    return isPure(value) ? use(value as Expression) : held(value, use);
  }

  /** A field has to stay one, to be written to or to be called on its object. */
  function heldInPlace(place: ES.Node, use: (same: Expression) => Expression): Expression {
    if (place.type !== "MemberExpression" || isPure(place)) return heldIfNeeded(place, use);
    return held(place.object, (object) =>
      heldIfNeeded(place.property, (property) => use({ ...place, object, property })),
    );
  }

  function chain(whole: Expression): Expression {
    const link = firstOptional(whole);
    if (!link) return whole;
    const guarded = (key: "object" | "callee") => (base: Expression) => {
      Object.assign(link, { optional: false, [key]: base });
      return ifNull(base, literal(undefined), chain(whole));
    };
    return link.type === "MemberExpression"
      ? heldIfNeeded(link.object, guarded("object"))
      : heldInPlace(link.callee, guarded("callee"));
  }

  function logicalAssignment(node: ES.AssignmentExpression): Expression {
    return heldInPlace(node.left, (place) => {
      const right: Expression = { ...node, operator: "=", left: copyOf(place) as ES.Pattern };
      const operator = node.operator.slice(0, 2) as ES.LogicalOperator;
      if (operator === "??") return ifNull(place, right, place);
      return { type: "LogicalExpression", operator, left: place, right };
    });
  }

  function spread({ properties }: ES.ObjectExpression): Expression {
    let fields: ES.ObjectExpression = { type: "ObjectExpression", properties: [] };
    const parts: Expression[] = [fields];
    for (const property of properties) {
      if (property.type === "Property") fields.properties.push(property);
      else {
        fields = { type: "ObjectExpression", properties: [] };
        parts.push(property.argument, fields);
      }
    }
    const isEmpty = (part: Expression): boolean =>
      part.type === "ObjectExpression" && part.properties.length === 0;
    return parts.reduce((into, from) =>
      isEmpty(from) ? into : called(identifier("$spread"), into, from),
    );
  }

  const spreaders = tree
    .all("ObjectExpression")
    .filter(({ properties }) => properties.some(({ type }) => type === "SpreadElement"));
  const logical = [...tree.all("LogicalExpression"), ...tree.all("AssignmentExpression")].filter(
    ({ operator }) => /^(\?\?=?|\|\|=|&&=)$/.test(operator),
  );
  for (const node of tree.inOrder([...tree.all("ChainExpression"), ...logical, ...spreaders])) {
    if (node.type === "ObjectExpression") tree.replace(node, spread(node));
    else if (node.type === "AssignmentExpression") tree.replace(node, logicalAssignment(node));
    else if (node.type === "LogicalExpression")
      tree.replace(
        node,
        heldIfNeeded(node.left, (left) => ifNull(left, node.right, left)),
      );
    else if (tree.isWritten(node) || tree.callOf(node))
      refuse(node, "a chain with ?. loses its object here: test for that object first");
    else tree.replace(node, chain(node.expression));
  }
  if (spreaders.length > 0) tree.program.body.unshift(...parseAdded(SPREAD));
}
