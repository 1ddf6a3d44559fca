/** Turns a long list of text into tables of numbers, since a build with native code packs those. */
import type * as ES from "estree";
import { fromLatin1 } from "../../../common/bytes.ts";
import type { Tags } from "../stages/tags.ts";
import { TABLE_CALLEE } from "../tree/built-in-calls.ts";
import { called, identifier, parseAdded, propertyName } from "../tree/nodes.ts";
import type { Tree } from "../tree/tree.ts";

/** A shorter list would save less than its reader takes. */
const LEAST_BYTES = 400;

const isLine = (value: unknown): value is string =>
  typeof value === "string" && /^[ -~]+$/.test(value);

function longListIn(node: ES.Node): string[] | undefined {
  if (node.type !== "ArrayExpression") return undefined;
  const values = node.elements.map((item) => item?.type === "Literal" && item.value);
  return values.every(isLine) && values.join("").length >= LEAST_BYTES ? values : undefined;
}

/** `["a", "b"][i]` becomes a call that makes the one text. The new tables are added to `arrays`. */
export function packTextLists(tree: Tree, { native }: Tags, arrays: Int32Array[]): void {
  const tableOf = (values: Iterable<number>): string =>
    `${TABLE_CALLEE}(${arrays.push(Int32Array.from(values)) - 1})`;
  // Text in native code has to stay in sight, to be refused.
  const isInNative = (node: ES.Node): boolean =>
    [...native].some((name) => tree.isInside(node, tree.declarerOf(name) as ES.Node));

  for (const member of tree.inOrder(
    tree.all("MemberExpression").filter(({ object }) => longListIn(object)),
  )) {
    if (propertyName(member) || tree.isWritten(member) || isInNative(member)) continue;
    const lines = longListIn(member.object) as string[];
    const edges = [0];
    for (const { length } of lines) edges.push(edges[edges.length - 1] + length);
    const name = `$text$${arrays.length}`;
    tree.program.body.unshift(
      ...parseAdded(`
        var ${name}$bytes = ${tableOf(fromLatin1(lines.join("")))};
        var ${name}$starts = ${tableOf(edges.slice(0, -1))};
        var ${name}$ends = ${tableOf(edges.slice(1))};
        var ${name} = (${name}$at) => ${name}$ends[${name}$at] &&
          E.toString(${name}$bytes.subarray(${name}$starts[${name}$at], ${name}$ends[${name}$at]));`),
    );
    tree.replace(member, called(identifier(name), member.property as ES.Expression));
  }
}
