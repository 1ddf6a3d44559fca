/** Follows a value that JavaScript gives native code back to wherever the program may get it. */
import { generate } from "astring";
import type * as ES from "estree";
import type { Thing } from "../tree/holders.ts";
import { isFunction, isLoop, nodesRunBy, partsOf, propertyName, targetOf } from "../tree/nodes.ts";
import type { Trace } from "../tree/trace.ts";
import type { Tree } from "../tree/tree.ts";
import { isSetBeforeRead } from "./first-values.ts";

/** What a value may be, besides a number or a boolean. Each node is a place that shows as much. */
export interface Doubts {
  undefinedAt?: ES.Node;
  /** It may be worked out from undefined, which gives NaN. */
  nanAt?: ES.Node;
  /** It may be text, null, an array, a record or a function. */
  otherAt?: ES.Node;
  /** It may be an element, or come from a built-in, and nothing shows that it is there. */
  unseenAt?: ES.Node;
  /** It may be an argument from outside the program, or a field of one, which only running it can check. */
  isFromOutside?: boolean;
}

const MAKES_OTHER = /^(Array|Object|New|Function|ArrowFunction)Expression$/;
/** These built-ins always give a number or a boolean. */
const SURE_FUNCTIONS =
  /^(Math\.\w+|getTime|set(Timeout|Interval)|(digital|analog)Read|peek\d+|parseInt|isNaN|isFinite)$/;
const SURE_METHODS = /^(charCodeAt|indexOf|findIndex|includes|every|some|push)$/;

function alwaysLeaves(statement?: ES.Node | null): boolean {
  if (statement?.type === "BlockStatement") return statement.body.some(alwaysLeaves);
  if (statement?.type === "IfStatement")
    return alwaysLeaves(statement.consequent) && alwaysLeaves(statement.alternate);
  if (statement?.type === "TryStatement")
    return [statement.block, statement.handler?.body ?? statement.block].every(alwaysLeaves);
  return /^(Return|Throw)Statement$/.test(statement?.type ?? "");
}

export class Inputs {
  /** `isChecked` picks the values that need not be followed. */
  constructor(
    private readonly tree: Tree,
    private readonly trace: Trace,
    private readonly isChecked: (node: ES.Node) => boolean,
  ) {}

  /** The node is an expression, or the declaration of a parameter. */
  doubtsOf(node: ES.Node): Doubts {
    return this.doubtsOfAll([node], {});
  }

  /** The callee of a call out need not be in the program's text. */
  doubtsOfResult(callee: ES.Node): Doubts {
    const [source, doubts] = [this.tree.fixedValueOf((callee as ES.Identifier).name), {}];
    const results = isFunction(source)
      ? resultsOf(source, callee, doubts)
      : ofBuiltIn(callee, generate(callee), doubts);
    return this.doubtsOfAll(results, doubts);
  }

  private doubtsOfAll(nodes: ES.Node[], doubts: Doubts): Doubts {
    const ofOperands: Doubts = {};
    const followed = this.follow(nodes, (node) => this.sourcesOf(node, doubts));
    this.follow(followed.flatMap(operandsOf), (node) => [
      ...this.sourcesOf(node, ofOperands),
      ...operandsOf(node),
    ]);
    return { ...doubts, nanAt: ofOperands.undefinedAt };
  }

  private follow(nodes: ES.Node[], next: (node: ES.Node) => ES.Node[]): ES.Node[] {
    const followed = new Set(nodes);
    for (const node of followed) {
      const isParameter = (this.tree.parentOf(node) as ES.Function).params?.includes(node as never);
      if (isParameter || !this.isChecked(node))
        for (const source of next(node)) followed.add(source);
    }
    return [...followed].filter((node) => !this.isChecked(node));
  }

  /** Gives the nodes whose value this one may pass on, and notes what else it may be. */
  private sourcesOf(node: ES.Node, doubts: Doubts): ES.Node[] {
    switch (node.type) {
      case "Literal":
        if (!/number|boolean/.test(typeof node.value)) doubts.otherAt ??= node;
        return [];
      case "UnaryExpression":
        if (/void|delete/.test(node.operator)) doubts.undefinedAt ??= node;
        if (node.operator === "typeof") doubts.otherAt ??= node;
        return [];
      case "BinaryExpression":
      case "UpdateExpression":
        return [];
      case "AssignmentExpression":
        return /^(\|\||&&|\?\?)?=$/.test(node.operator) ? [node.right] : [];
      case "SequenceExpression":
        return node.expressions.slice(-1);
      case "ConditionalExpression":
        return [node.consequent, node.alternate];
      case "LogicalExpression":
        return node.operator === "&&" ? [node.left, node.right] : [node.right];
      case "Identifier":
        return this.isGuarded(node) ? [] : this.ofVariable(node, doubts);
      case "MemberExpression":
        return this.isGuarded(node) ? [] : this.ofField(node, doubts);
      case "CallExpression":
        return this.ofCall(node, doubts);
    }
    if (!MAKES_OTHER.test(node.type)) return unseen(node, doubts);
    doubts.otherAt ??= node;
    return [];
  }

  /** Whether the node is only reached once the very same has been found defined, and still is. */
  private isGuarded(node: ES.Node, inner = node): boolean {
    const outer = this.tree.parentOf(inner);
    if (outer === this.tree.program || isFunction(outer)) return false;
    const defined = foundDefinedBy(outer, inner);
    if (defined && defined === generate(node)) return true;
    const isFixed = node.type === "Identifier" && !this.tree.isEverWritten(node.name);
    const parts = partsOf(outer);
    const before = isLoop(outer) ? parts : parts.slice(0, parts.indexOf(inner));
    return (isFixed || !before.some(mayChangeThings)) && this.isGuarded(node, outer);
  }

  private ofVariable(use: ES.Identifier, doubts: Doubts): ES.Node[] {
    const { tree } = this;
    const variable = tree.variableNamed(use.name);
    if (variable?.declarations.length !== 1) return unseen(use, doubts);
    const { declarer, declarations, writes } = variable;
    const written = writes.map((write) => tree.parentOf(write));
    if (declarer?.type === "FunctionDeclaration") {
      doubts.otherAt ??= use;
      return [];
    }
    if (!declarer) return [...written, ...this.ofParameter(declarations[0], doubts)];
    if (declarer.init) return [...written, declarer.init];
    const isLoopItem = /^For(In|Of)/.test(tree.parentOf(tree.parentOf(declarer)).type);
    if (isLoopItem) return unseen(use, doubts);
    if (!isSetBeforeRead(tree, use.name)) doubts.undefinedAt ??= declarer;
    return written;
  }

  private ofParameter(parameter: ES.Identifier, doubts: Doubts): ES.Node[] {
    const owner = this.tree.parentOf(parameter) as ES.Function;
    const thing = this.trace.thingMadeBy(owner);
    if (!thing) return [];
    if (thing.isCalledUnseen) {
      doubts.isFromOutside = true;
      // A built-in that is known passes on the program's own things, as `map` does a list's items.
      const passed = this.trace.thingsAt(this.tree.usesOf(parameter.name)[0]) ?? [];
      doubts.otherAt ??= passed.find(({ maker }) => maker)?.maker;
    }
    const place = owner.params.indexOf(parameter);
    const calls = thing.calls as ES.CallExpression[];
    doubts.undefinedAt ??= calls.find((call) => !call.arguments[place]);
    return calls.flatMap((call) => call.arguments[place] ?? []);
  }

  private ofField(member: ES.MemberExpression, doubts: Doubts): ES.Node[] {
    const name = propertyName(member);
    const owners = this.trace.thingsAt(member.object) ?? [];
    if (name === "length" && owners.every(({ is }) => /list|typedArray/.test(is))) return [];
    if (name && this.isArgumentFromOutside(member.object)) {
      doubts.isFromOutside = true;
      if (owners.every(({ is }) => is === "outside")) return [];
    }
    if (!name || owners.length === 0 || !owners.every(isPlainRecord)) return unseen(member, doubts);

    const first = owners.map(({ maker }) =>
      (maker as ES.ObjectExpression).properties.findLast((field) => propertyName(field) === name),
    ) as (ES.Property | undefined)[];
    if (first.includes(undefined)) doubts.undefinedAt ??= member;
    const later = (this.tree.byPropertyName("MemberExpression").get(name) ?? []).filter(
      (use) =>
        this.tree.isWritten(use) && owners.some((owner) => this.trace.mayBe(use.object, owner)),
    );
    return [
      ...first.flatMap((field) => field?.value ?? []),
      ...later.map((use) => this.tree.parentOf(use)),
    ];
  }

  /** Such as the edge that `setWatch` passes. */
  private isArgumentFromOutside(node: ES.Node): boolean {
    const [declaration] = this.tree.variableNamed((node as ES.Identifier).name)?.declarations ?? [];
    const owner = declaration && this.trace.thingMadeBy(this.tree.parentOf(declaration));
    return !!owner?.isCalledUnseen;
  }

  private ofCall({ callee }: ES.SimpleCallExpression, doubts: Doubts): ES.Node[] {
    const callees = this.trace.thingsAt(callee) ?? [];
    if (callees.length === 0) return ofBuiltIn(callee, "", doubts);
    return callees.flatMap(({ is, maker, path }) =>
      is === "function"
        ? resultsOf(maker as ES.Function, callee, doubts)
        : ofBuiltIn(callee, path, doubts),
    );
  }
}

/** The text of what must be defined for a choice to run this one of its parts. */
function foundDefinedBy(choice: ES.Node, part: ES.Node): string | undefined {
  if (choice.type === "LogicalExpression")
    return choice.operator === "&&" && part === choice.right ? generate(choice.left) : undefined;
  if (choice.type !== "IfStatement" && choice.type !== "ConditionalExpression") return undefined;
  if (part === choice.test) return undefined;
  const test = generate(choice.test);
  if (part === choice.consequent) return test.replace(/ (!= null|!==? void 0)$/, "");
  return test.match(/^(.*) (== null|===? void 0)$/)?.[1];
}

const mayChangeThings = (node: ES.Node): boolean =>
  nodesRunBy(node).some((step) => /^(Call|New)Expression$/.test(step.type) || targetOf(step));

function isPlainRecord({ is, keyedAt, maker }: Thing): boolean {
  if (is !== "record" || keyedAt) return false;
  return (maker as ES.ObjectExpression).properties.every((field) => propertyName(field));
}

function ofBuiltIn(callee: ES.Node, path: string, doubts: Doubts): ES.Node[] {
  const isSure = SURE_FUNCTIONS.test(path) || SURE_METHODS.test(propertyName(callee) ?? "");
  return isSure ? [] : unseen(callee, doubts);
}

function resultsOf({ body }: ES.Function, callee: ES.Node, doubts: Doubts): ES.Node[] {
  if (body.type !== "BlockStatement") return [body];
  const returns = nodesRunBy(body).filter((step) => step.type === "ReturnStatement");
  if (!alwaysLeaves(body) || returns.some(({ argument }) => !argument))
    doubts.undefinedAt ??= callee;
  return returns.flatMap(({ argument }) => argument ?? []);
}

/** A bitwise operator makes 0 of undefined, and so is left out. */
function operandsOf(node: ES.Node): ES.Node[] {
  return "operator" in node && /^[-+*/%][-+=]?$/.test(node.operator) ? partsOf(node) : [];
}

function unseen(node: ES.Node, doubts: Doubts): ES.Node[] {
  doubts.unseenAt ??= node;
  return [];
}
