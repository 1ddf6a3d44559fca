/**
 * Turns TypeScript and its tables into one small program that Espruino runs as Node would. Espruino
 * reads even the code that it skips, so the passes put each table's value where it is read, and drop
 * what that switches off. A closure or a field costs more than a global, so they open the factories.
 */

import { UserError } from "../../common/user-error.ts";
import { checkBundle, describeProblems } from "./checks/index.ts";
import { extractNative, type NativeCode } from "./native/index.ts";
import { arrangeGlobals } from "./passes/arrange.ts";
import { checkAssumptions, checkStillUndeclared } from "./passes/assumptions.ts";
import { bindBuiltIns } from "./passes/built-ins.ts";
import { openFactories, splitObjects } from "./passes/flatten.ts";
import {
  dropZeroes,
  foldChoices,
  foldIndexes,
  foldPresence,
  foldVariables,
} from "./passes/fold.ts";
import {
  checkInlined,
  dropIdleCalls,
  inlineIntoCallOuts,
  inlineNativeCalls,
  inlineSingleCalls,
  inlineTagged,
} from "./passes/inline.ts";
import { lowerObjectPatterns, lowerTemplates } from "./passes/lower.ts";
import { lowerOperators } from "./passes/lower-operators.ts";
import { nameFunctions } from "./passes/name-functions.ts";
import { keepFieldsIn, ownFieldsOf } from "./passes/own-fields.ts";
import { dropFixedParameters } from "./passes/parameters.ts";
import { pruneAbsentFields, pruneUnread, pruneVariables } from "./passes/prune.ts";
import { splitArrayFields, splitArrayVariables } from "./passes/split-arrays.ts";
import { bindTables, packTables, thingsOfTables } from "./passes/tables.ts";
import { packTextLists } from "./passes/text-tables.ts";
import { unrollLoops } from "./passes/unroll.ts";
import { shorten } from "./shorten/index.ts";
import { shortNames } from "./shorten/names.ts";
import type { Bundler } from "./stages/bundler.ts";
import { print } from "./stages/print.ts";
import {
  type MappedStage,
  mappedStage,
  type PrintedStage,
  positionOf,
  printedStage,
  type Stage,
  sourceTextAt,
} from "./stages/stage.ts";
import { readTags, type Tags } from "./stages/tags.ts";
import { parseProgram } from "./tree/nodes.ts";
import { Refusal } from "./tree/refusal.ts";
import { TABLES, Trace } from "./tree/trace.ts";
import { applyPasses, Tree } from "./tree/tree.ts";
import { withUniqueNames } from "./tree/unique-names.ts";

type Pass = (tree: Tree, tags: Tags) => void;

const FOLDING: Pass[] = [foldVariables, foldChoices, foldPresence, splitObjects];
const PRUNING: Pass[] = [pruneVariables, pruneUnread, pruneAbsentFields];

/** These need function bodies as they are shortened, with statements joined into expressions. */
const TUNING: Pass[] = [
  unrollLoops,
  splitArrayVariables,
  splitArrayFields,
  dropFixedParameters,
  inlineTagged,
];

export interface CompileOptions {
  /** Saves some bytes, at a cost in speed, by passing over `@inline` and `@hot`. */
  isForSize?: boolean;
  /** Compiles the `@native` functions to Thumb. */
  isNative?: boolean;
}

export interface Compiled extends PrintedStage {
  native?: NativeCode & { parsedFrom: Stage };
}

const NOT_ESPRUINO = "This cannot be compiled for Espruino (see docs/espruino-subset.md)";
const UNFAITHFUL = "This cannot be compiled with its meaning kept (see docs/espruino-subset.md)";
const NOT_NATIVE = "This cannot be compiled to native code (see docs/native.md)";

/** Runs a step, and gives what it refuses a line. */
function explaining<Result>(heading: string, parsedFrom: Stage, step: () => Result): Result {
  try {
    return step();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const { file, line, column } = positionOf(error.node, parsedFrom);
    throw new UserError(`${heading}:\n  ${file}:${line}:${column}: ${error.message}.`);
  }
}

/** Reads what the passes need to know from the source, and puts the tables where they are read. */
function prepare(linked: MappedStage, tables: object, isNative?: boolean) {
  const tree = withUniqueNames(parseProgram(linked.code, { ranges: true }));
  applyPasses(tree, [lowerTemplates, lowerObjectPatterns, bindBuiltIns]);
  if (isNative) nameFunctions(tree);
  tree.refresh();
  checkAssumptions(tree, (node) => /^(export )?var\b/.test(sourceTextAt(node, linked)));
  const trace = new Trace(tree, thingsOfTables(tables));
  return {
    tree,
    tags: readTags(linked, tree, (wishes) => ownFieldsOf(trace, wishes)),
    outsideNames: trace.outsideNames,
    undeclared: tree.undeclaredUses().filter(({ name }) => name !== TABLES),
    arrays: bindTables(tree, trace, tables),
  };
}

/**
 * `entry` is the TypeScript to start from, whose imports the bundler finds. In it, the undeclared
 * name `tables` is the record of the tables: constants that the build puts where they are read.
 */
export async function compile(
  bundler: Bundler,
  entry: string,
  tables: object,
  { isForSize, isNative }: CompileOptions = {},
): Promise<Compiled> {
  const { code, map } = await bundler(entry);
  const linked = mappedStage(code, map);
  const prepared = explaining(UNFAITHFUL, linked, () => prepare(linked, tables, isNative));
  const { tags, outsideNames, undeclared, arrays } = prepared;
  let { tree } = prepared;
  if (isForSize) for (const tagged of [tags.inline, tags.hot]) tagged.clear();

  const apply = (...passes: Pass[]): boolean =>
    applyPasses(
      tree,
      passes.map((pass) => (tree: Tree) => pass(tree, tags)),
    );

  function shortenWith(passes: Pass[]): void {
    do tree = new Tree(explaining(NOT_ESPRUINO, linked, () => shorten(tree.program)).program);
    while (apply(dropIdleCalls, ...FOLDING, ...PRUNING, ...passes));
  }

  /** The JavaScript is tuned only once the native functions have left it. */
  function compileNative(): Compiled["native"] {
    shortenWith([dropFixedParameters, inlineNativeCalls]);
    const finish = explaining(NOT_NATIVE, linked, () => extractNative(tree.program, tags, arrays));
    shortenWith([...TUNING, inlineIntoCallOuts]);
    const { program } = tree;
    const before = new Set(program.body);
    const native = explaining(NOT_NATIVE, linked, () => finish(program));
    keepFieldsIn(
      program.body.filter((statement) => !before.has(statement)),
      tags,
    );
    tree = new Tree(program);
    return { ...native, parsedFrom: linked };
  }

  tree.refresh();
  if (isNative) packTextLists(tree, tags, arrays);
  else keepFieldsIn(packTables(tree, arrays), tags);
  do apply(openFactories, ...FOLDING);
  while (apply(...PRUNING));
  explaining(NOT_ESPRUINO, linked, () => lowerOperators(tree));
  const native = isNative ? compileNative() : void shortenWith(TUNING);

  checkInlined(tree, tags);
  explaining(UNFAITHFUL, linked, () => checkStillUndeclared(tree, undeclared));
  dropZeroes(tree);
  apply(inlineSingleCalls, pruneVariables, foldIndexes);
  arrangeGlobals(tree, tags);

  const shortest = shorten(tree.program);
  const printed = print(shortest.program, shortNames(shortest, tags.ownFields, outsideNames));
  const finished = printedStage(printed, linked);
  const problems = checkBundle(finished);
  if (problems.length > 0) throw new UserError(describeProblems(problems));
  return { ...finished, native };
}
