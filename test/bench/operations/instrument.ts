/**
 * Adds probes to a program, to count the work that Espruino would do for it. Espruino runs straight
 * from the text: it reads through the code that it skips, and searches lists for every name.
 */
import { parse } from "acorn";
import { base, recursive } from "acorn-walk";
import { analyze } from "eslint-scope";
import MagicString from "magic-string";

export interface Work {
  /** Tokens that were run. */
  run: number;
  /** Tokens that were read but not run. One in an expression counts twice, as it is parsed too. */
  skipped: number;
  /** Entries passed in the lists of variables, properties and plain arrays. */
  searched: number;
  /** The program's own functions that were called, or made. */
  calls: number;
  /** Elements of arrays that were indexed, or that a built-in such as `fill` worked through. */
  elements: number;
}

/** A stretch of code with no branch in it, and what one pass through it costs. */
export interface Site extends Work {
  /** Where the function that holds it starts in the source. */
  functionStart: number;
}

export const noWork = (): Work => ({ run: 0, skipped: 0, searched: 0, calls: 0, elements: 0 });

/** Counts the variables that come before this one. A built-in comes after them all. */
function placeOf(name: string, scope): number {
  if (!scope) return 0;
  const names = scope.variables.filter(({ defs }) => defs.length > 0).map((one) => one.name);
  return names.includes(name) ? names.indexOf(name) : names.length + placeOf(name, scope.upper);
}

/** The probes are the methods of a global named `probe`: see counter.ts. */
export function instrument(source: string): { code: string; sites: Site[] } {
  const tokens = [];
  const program = parse(source, { ecmaVersion: 2020, ranges: true, onToken: tokens });
  const tokenFrom = new Map(tokens.map(({ start }, index) => [start, index]));
  const tokenAfter = new Map(tokens.slice(0, -1).map(({ end }, index) => [end, index + 1]));
  const lengthOf = ({ start, end }) => tokenAfter.get(end) - tokenFrom.get(start);

  const text = new MagicString(source);
  const sites: Site[] = [];
  /** This holds, for each token, the site that pays for running it. */
  const owners: Site[] = Array(tokens.length);

  const newSite = (state, skipped = 0) =>
    sites.push({ ...noWork(), skipped, functionStart: state.function.start }) - 1;
  const wrap = (node, before: string, after: string) =>
    text.prependRight(node.start, before).appendLeft(node.end, after);
  const pass = (node, method: string, argument = "") =>
    wrap(node, `(probe.${method}((`, `),${argument}))`);

  /** Gives a node a site of its own, which counts when the node is reached. */
  function ownSite(node, state, visit): void {
    const site = newSite(state);
    owners.fill(sites[site], tokenFrom.get(node.start), tokenAfter.get(node.end));
    const isStatement = /Statement|Declaration/.test(node.type);
    visit(node, state, isStatement ? "Statement" : "Expression");
    if (isStatement) wrap(node, `probe.at(${site});`, "");
    else wrap(node, `(probe.at(${site}),`, ")");
  }

  function loop(node, outer, visit): void {
    const state = { ...outer, loop: node };
    for (const part of [node.init, node.right]) if (part) visit(part, state);
    for (const part of [node.test, node.update, node.body]) if (part) ownSite(part, state, visit);
    if (node.test) pass(node.test, "ifFalse", `${newSite(state, lengthOf(node.body))}`);
    wrap(node.body, "{", "}");
  }

  function leave(node, state, visit, scope): void {
    const site = newSite(state, tokenAfter.get(scope.end) - tokenAfter.get(node.end));
    if (node.argument) {
      visit(node.argument, state);
      pass(node.argument, "after", `${site}`);
    } else wrap(node, `probe.at(${site});`, "");
  }

  const statements = (node, state, visit) => {
    for (const statement of node.body ?? node.consequent) ownSite(statement, state, visit);
  };

  const visitors = {
    Program: statements,
    BlockStatement: statements,
    Function(node, _state, visit) {
      // Making a function reads to the end of its body.
      const maker = owners[tokenFrom.get(node.start)];
      maker.skipped += lengthOf(node.body);
      maker.calls++;
      const first = sites.length;
      if (node.expression) ownSite(node.body, { function: node }, visit);
      else visit(node.body, { function: node });
      if (sites[first]) sites[first].calls++;
    },
    SequenceExpression(node, state, visit) {
      for (const part of node.expressions) ownSite(part, state, visit);
    },
    LogicalExpression({ left, operator, right }, state, visit) {
      visit(left, state);
      ownSite(right, state, visit);
      pass(
        left,
        operator === "&&" ? "ifFalse" : "ifTrue",
        `${newSite(state, 2 * lengthOf(right))}`,
      );
    },
    ConditionalExpression({ test, consequent, alternate }, state, visit) {
      visit(test, state);
      ownSite(consequent, state, visit);
      ownSite(alternate, state, visit);
      pass(test, "ifFalse", `${newSite(state, 2 * lengthOf(consequent))}`);
      pass(consequent, "after", `${newSite(state, 2 * lengthOf(alternate))}`);
    },
    IfStatement({ test, consequent, alternate }, state, visit) {
      const skipping = (branch) =>
        newSite(state, lengthOf(branch) * (branch.type === "BlockStatement" ? 1 : 2));
      visit(test, state);
      pass(test, "ifFalse", `${skipping(consequent)}`);
      ownSite(consequent, state, visit);
      wrap(consequent, "{", alternate ? `;probe.at(${skipping(alternate)})}` : "}");
      if (!alternate) return;
      ownSite(alternate, state, visit);
      wrap(alternate, "{", "}");
    },
    SwitchStatement(node, state, visit) {
      owners[tokenFrom.get(node.start)].skipped += lengthOf(node);
      visit(node.discriminant, state);
      for (const branch of node.cases) statements(branch, { ...state, loop: node }, visit);
    },
    ForStatement: loop,
    ForInStatement: loop,
    ForOfStatement: loop,
    WhileStatement: loop,
    DoWhileStatement: loop,
    ReturnStatement: (node, state, visit) => leave(node, state, visit, state.function),
    BreakStatement: (node, state, visit) => leave(node, state, visit, state.loop),
    ContinueStatement: (node, state, visit) => leave(node, state, visit, state.loop),
    MemberExpression(node, state, visit) {
      base.MemberExpression(node, state, visit);
      const site = `${newSite(state)}`;
      if (node.computed) {
        sites[site].elements = 1;
        pass(node.object, "object");
        pass(node.property, "key", site);
      } else pass(node.object, "member", `"${node.property.name}",${site}`);
    },
  };
  recursive(program, { function: program }, visitors);

  for (const owner of owners) if (owner) owner.run++;
  for (const scope of analyze(program, { ecmaVersion: 2020 }).scopes) {
    for (const { identifier } of scope.references) {
      owners[tokenFrom.get(identifier.start)].searched += placeOf(identifier.name, scope);
    }
  }
  return { code: text.toString(), sites };
}
