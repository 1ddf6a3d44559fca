import { fullAncestor } from "acorn-walk";
import { analyze, type Reference, type Variable } from "eslint-scope";
import type * as ES from "estree";
import { isFunction, parseProgram, propertyName } from "../../tree/nodes.ts";
import { append, type NodeOfType } from "../../tree/tree.ts";

export type Call = ES.CallExpression | ES.NewExpression;

/** A function, or the program itself: the code that one call, or loading, runs. */
export type Routine = ES.Function | ES.Program;

/** A parsed bundle, indexed for the questions that the rules ask. */
export class Bundle {
  readonly program: ES.Program;
  readonly variables: Variable[];
  /** Uses of names that the bundle never declares. */
  readonly globalReferences: Reference[];
  private readonly nodesByType = new Map<string, ES.Node[]>();
  private readonly parents = new Map<ES.Node, ES.Node>();
  private readonly routineNodes = new Map<ES.Node, ES.Node[]>();
  private readonly variablesByName = new Map<ES.Node, Variable>();

  constructor(code: string) {
    this.program = parseProgram(code, { ranges: true });
    fullAncestor(this.program as never, (node, _state, ancestors) => {
      append(this.nodesByType, node.type, node as ES.Node);
      this.parents.set(node as ES.Node, ancestors.at(-2) as ES.Node);
    });
    for (const node of this.parents.keys()) append(this.routineNodes, this.routineOf(node), node);

    // Analysed as a module, where top-level names resolve like any others.
    const scopes = analyze(this.program, { ecmaVersion: 2022, sourceType: "module" });
    this.variables = scopes.scopes.flatMap((scope) => scope.variables);
    this.globalReferences = scopes.globalScope?.through ?? [];
    for (const variable of this.variables) {
      for (const name of variable.identifiers) this.variablesByName.set(name, variable);
      for (const use of variable.references) this.variablesByName.set(nameIn(use), variable);
    }
  }

  all<Type extends ES.Node["type"]>(...types: Type[]): NodeOfType<Type>[] {
    return types.flatMap((type) => this.nodesByType.get(type) ?? []) as NodeOfType<Type>[];
  }

  parentOf(node: ES.Node): ES.Node {
    return this.parents.get(node) ?? this.program;
  }

  /** The nodes around `node`, innermost first. */
  ancestorsOf(node: ES.Node): ES.Node[] {
    const parent = this.parents.get(node);
    return parent ? [parent, ...this.ancestorsOf(parent)] : [];
  }

  routineOf(node: ES.Node): Routine {
    const parent = this.parentOf(node);
    return isFunction(parent) || parent.type === "Program" ? parent : this.routineOf(parent);
  }

  /** What a routine itself evaluates, operands first, without the insides of nested functions. */
  nodesRunBy(routine: Routine): ES.Node[] {
    return this.routineNodes.get(routine) ?? [];
  }

  /** The part of its routine's own work that `node` stands for. */
  nodesRunWithin(node: ES.Node): ES.Node[] {
    return this.nodesRunBy(this.routineOf(node)).filter((inner) => contains(node, inner));
  }

  variableOf(node: ES.Node): Variable | undefined {
    return this.variablesByName.get(node);
  }

  /** "Math" or "Math.pow" for a node that names a built-in; otherwise undefined. */
  builtInName(node: ES.Node): string | undefined {
    if (node.type === "Identifier") return this.variableOf(node) ? undefined : node.name;
    if (node.type !== "MemberExpression" || node.object.type !== "Identifier") return undefined;
    const owner = this.builtInName(node.object);
    return owner && `${owner}.${propertyName(node) ?? "[]"}`;
  }
}

export function nameIn(reference: Reference): ES.Identifier {
  return reference.identifier as ES.Identifier;
}

export function startOf(node: ES.Node): number {
  return node.range?.[0] ?? 0;
}

export function endOf(node: ES.Node): number {
  return node.range?.[1] ?? 0;
}

export function contains(outer: ES.Node, inner: ES.Node): boolean {
  return startOf(outer) <= startOf(inner) && endOf(inner) <= endOf(outer);
}

export function isCall(node: ES.Node): node is Call {
  return node.type === "CallExpression" || node.type === "NewExpression";
}
