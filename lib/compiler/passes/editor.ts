/** A bundle's text, its syntax tree and its variables, for a pass to rewrite. */
import { parse } from "acorn";
import { fullAncestor } from "acorn-walk";
import { analyze, type Reference, type Variable } from "eslint-scope";
import type { Expression, Function as FunctionNode, Identifier, Node, Program } from "estree";
import MagicString from "magic-string";
import { followedBy, type Stage } from "../stage.ts";

export function rangeOf(node: Node): [start: number, end: number] {
  return node.range as [number, number];
}

export function isInside(inner: Node, outer: Node): boolean {
  return rangeOf(inner)[0] >= rangeOf(outer)[0] && rangeOf(inner)[1] <= rangeOf(outer)[1];
}

/** A function's body, if it is one expression, whether returned or not. */
export function soleExpression({ body }: FunctionNode): Expression | undefined {
  if (body.type !== "BlockStatement") return body;
  if (body.body.length !== 1) return undefined;
  const [statement] = body.body;
  if (statement.type === "ReturnStatement") return statement.argument ?? undefined;
  return statement.type === "ExpressionStatement" ? statement.expression : undefined;
}

export class Editor {
  readonly text: MagicString;
  readonly globals: Variable[];
  readonly nodes: Node[];
  private readonly references: Reference[];
  private readonly parents = new Map<Node, Node>();

  constructor(private readonly stage: Stage) {
    const tree = parse(stage.code, { ecmaVersion: 2020, ranges: true });
    fullAncestor(tree, (node, _, ancestors) => {
      this.parents.set(node as Node, ancestors[ancestors.length - 2] as Node);
    });
    // As a module, so that references to top-level names are resolved.
    const { scopes } = analyze(tree as unknown as Program, {
      ecmaVersion: 2020,
      sourceType: "module",
    });
    this.globals = scopes[1].variables;
    this.references = scopes.flatMap((scope) => scope.references);
    this.nodes = [...this.parents.keys()];
    this.text = new MagicString(stage.code);
  }

  parentOf(node: Node): Node | undefined {
    return this.parents.get(node);
  }

  nodesIn(outer: Node): Node[] {
    return this.nodes.filter((node) => isInside(node, outer));
  }

  referencesIn(outer: Node): Reference[] {
    return this.references.filter(({ identifier }) => isInside(identifier as Node, outer));
  }

  /** Where a top-level variable is used, leaving out its declaration. */
  usesOf(variable: Variable): Reference[] {
    return variable.references.filter((reference) => !reference.init);
  }

  /** The function or other value that a top-level variable is declared with and always keeps. */
  fixedValueOf(variable: Variable): Node | undefined {
    if (this.usesOf(variable).some((use) => use.isWrite())) return undefined;
    const node = variable.defs[0].node as Node;
    return node.type === "VariableDeclarator" ? (node.init ?? undefined) : node;
  }

  sourceOf(node: Node): string {
    return this.stage.code.slice(...rangeOf(node));
  }

  /** Part of a function, with other text in place of its parameters. */
  substitute(part: Node, { params }: FunctionNode, values: string[]): string {
    const copy = new MagicString(this.stage.code);
    for (const { identifier, resolved } of this.referencesIn(part)) {
      const index = params.indexOf(resolved?.identifiers[0] as Identifier);
      if (index >= 0) this.replace(identifier as Node, `(${values[index] ?? "void 0"})`, copy);
    }
    return copy.slice(...rangeOf(part));
  }

  replace(node: Node, replacement: string, text = this.text): void {
    const parent = this.parentOf(node);
    const isShorthand = parent?.type === "Property" && parent.shorthand;
    text.update(
      ...rangeOf(node),
      isShorthand ? `${this.sourceOf(node)}: ${replacement}` : replacement,
    );
  }

  /** The same stage, if nothing was changed. */
  finish(): Stage {
    if (!this.text.hasChanged()) return this.stage;
    const map = this.text.generateMap({ hires: "boundary", source: "bundle.js" }).toString();
    return followedBy(this.stage, { code: this.text.toString(), map });
  }
}
