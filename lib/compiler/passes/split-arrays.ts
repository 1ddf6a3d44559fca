/** An array that starts empty and, once loops are unrolled, has only fixed indexes is no array at all. */
import type * as ES from "estree";
import type { Tags } from "../stages/tags.ts";
import { declaration, identifier, literal } from "../tree/nodes.ts";
import type { Tree } from "../tree/tree.ts";

function isEmptyArray(node: ES.Node | undefined): boolean {
  return node?.type === "ArrayExpression" && node.elements.length === 0;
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
    const names = isEmptyArray(array) ? nameElements(tree, name, tree.usesOf(name)) : [];
    if (names.length === 0) continue;
    tree.replace(tree.topStatementOf(array as ES.Node), ...names.map((own) => declaration(own)));
  }
}

/** Makes separate fields of one that is in an own field. */
export function splitArrayFields(tree: Tree, { ownFields }: Tags): void {
  const membersByField = tree.byPropertyName("MemberExpression");
  for (const [field, properties] of tree.byPropertyName("Property")) {
    if (!ownFields.has(field) || !properties.every(({ value }) => isEmptyArray(value))) continue;
    const members = membersByField.get(field) ?? [];
    const isEmptied = (member: ES.Node): boolean =>
      tree.isWritten(member) &&
      isEmptyArray((tree.parentOf(member) as ES.AssignmentExpression).right);
    const names = nameElements(
      tree,
      field,
      members.filter((member) => !isEmptied(member)),
    );
    if (names.length === 0) continue;

    for (const member of members.filter(isEmptied)) tree.replace(tree.parentOf(member), literal(0));
    for (const property of properties) {
      tree.replace(
        property,
        ...names.map((own) => ({ ...property, key: identifier(own), value: literal(0) })),
      );
    }
    for (const own of names) ownFields.add(own);
  }
}
