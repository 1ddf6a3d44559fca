/** An array of zeroes that, once loops are unrolled, has only fixed indexes is no array at all. */
import type * as ES from "estree";
import type { Tags } from "../stages/tags.ts";
import { declaration, identifier, literal } from "../tree/nodes.ts";
import type { Tree } from "../tree/tree.ts";

function isZeroes(node: ES.Node | undefined): boolean {
  return (
    node?.type === "NewExpression" &&
    (node.callee as ES.Identifier).name === "Int32Array" &&
    node.arguments[0]?.type === "Literal"
  );
}

/** Puts a name of its own in place of each element, and returns those, unless an index is not fixed. */
function nameElements(tree: Tree, name: string, uses: ES.Node[]): string[] {
  const elements = uses.map((use) => tree.memberOf(use));
  if (!elements.every((element) => element?.computed && element.property.type === "Literal"))
    return [];
  const names = (elements as ES.MemberExpression[]).map((element) => {
    const { object, property } = element;
    const own = identifier(`${name}$${(property as ES.Literal).value}`);
    tree.replace(element, object.type === "MemberExpression" ? { ...object, property: own } : own);
    return own.name;
  });
  return [...new Set(names)].sort();
}

/** Makes separate variables of such an array. */
export function splitArrayVariables(tree: Tree): void {
  for (const name of tree.globals) {
    const array = tree.fixedValueOf(name);
    const names = isZeroes(array) ? nameElements(tree, name, tree.usesOf(name)) : [];
    if (names.length === 0) continue;
    tree.replace(
      tree.topStatementOf(array as ES.Node),
      ...names.map((own) => declaration(own, literal(0))),
    );
  }
}

/** Makes separate fields of one that is in an own field. */
export function splitArrayFields(tree: Tree, { ownFields }: Tags): void {
  const membersByField = tree.byPropertyName("MemberExpression");
  for (const [field, properties] of tree.byPropertyName("Property")) {
    if (!ownFields.has(field) || !properties.every(({ value }) => isZeroes(value))) continue;
    const names = nameElements(tree, field, membersByField.get(field) ?? []);
    if (names.length === 0) continue;

    for (const property of properties) {
      tree.replace(
        property,
        ...names.map((own) => ({ ...property, key: identifier(own), value: literal(0) })),
      );
    }
    for (const own of names) ownFields.add(own);
  }
}
