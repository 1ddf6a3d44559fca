/** Turns TypeScript and a config's tables into one small program that Espruino runs as Node would. */

import { TraceMap } from "@jridgewell/trace-mapping";
import type { Node, Program } from "estree";
import { UserError } from "../common/user-error.ts";
import {
  checkBundle,
  describeProblems,
  type SourcePosition,
  sourcePositionOf,
} from "./checks/index.ts";
import { extractNative, type NativeCode } from "./native/index.ts";
import { explain, Refusal } from "./native/refusal.ts";
import { arrangeGlobals } from "./passes/arrange.ts";
import { bindBuiltIns, bindTables, packTables } from "./passes/bind.ts";
import { openFactories, splitObjects } from "./passes/flatten.ts";
import { dropZeroes, foldChoices, foldPresence, foldVariables } from "./passes/fold.ts";
import {
  checkInlined,
  inlineIntoCallOuts,
  inlineNativeCalls,
  inlineSingleCalls,
  inlineTagged,
} from "./passes/inline.ts";
import { lowerObjectPatterns, lowerTemplates } from "./passes/lower.ts";
import { nameFunctions } from "./passes/name-functions.ts";
import { dropFixedParameters } from "./passes/parameters.ts";
import { pruneAbsentFields, pruneUnread, pruneVariables } from "./passes/prune.ts";
import { splitArrayFields, splitArrayVariables } from "./passes/split-arrays.ts";
import { unrollLoops } from "./passes/unroll.ts";
import type { Bundler } from "./stages/bundler.ts";
import { link, print, type Stage, simplify, sourceMapOf } from "./stages/stage.ts";
import { readTags, type Tags } from "./stages/tags.ts";
import { parseProgram } from "./tree/nodes.ts";
import { applyPasses, Tree } from "./tree/tree.ts";
import { makeNamesUnique } from "./tree/unique-names.ts";

const FIRMWARE_ENTRY = 'import { runFirmware } from "./src/firmware.ts"; runFirmware();';

type Pass = (tree: Tree, tags: Tags) => void;

const FOLDING: Pass[] = [foldVariables, foldChoices, foldPresence, splitObjects];
const PRUNING: Pass[] = [pruneVariables, pruneUnread, pruneAbsentFields];

/** These need function bodies as esbuild shortens them, with statements joined into expressions. */
const TUNING: Pass[] = [
  unrollLoops,
  splitArrayVariables,
  splitArrayFields,
  dropFixedParameters,
  inlineTagged,
  dropZeroes,
];

/** The minifier never hands out a name that the code mentions, even in a branch that it drops. */
function withBoardNamesReserved(stage: Stage): Stage {
  const pins = [..."ABCDEFGH"].flatMap((port) => [..."0123456789"].map((digit) => port + digit));
  return { ...stage, code: `${stage.code}\nif (false) [E, ${pins}];` };
}

export interface CompileOptions {
  /** TypeScript to start from, whose imports are found from the package's root. */
  entry?: string;
  /** Saves some bytes, at a cost in speed, by passing over `@inline` and `@hot`. */
  isForSize?: boolean;
  /** Compiles the `@native` functions to Thumb. */
  isNative?: boolean;
}

export interface Compiled extends Stage {
  native?: NativeCode & { positionOf(node: Node): SourcePosition };
}

export async function compile(
  bundler: Bundler,
  tables: object,
  { entry = FIRMWARE_ENTRY, isForSize, isNative }: CompileOptions = {},
): Promise<Compiled> {
  let stage = await link(bundler, entry);
  let program: Program = parseProgram(stage.code);
  makeNamesUnique(program);
  applyPasses(program, [lowerTemplates, lowerObjectPatterns, bindBuiltIns]);
  if (isNative) nameFunctions(new Tree(program));
  const tags = readTags(stage, new Tree(program));
  if (isForSize) for (const tagged of [tags.inline, tags.hot]) tagged.clear();

  const apply = (...passes: Pass[]): boolean =>
    applyPasses(
      program,
      passes.map((pass) => (tree: Tree) => pass(tree, tags)),
    );

  async function simplifyWith(passes: Pass[]): Promise<void> {
    do {
      stage = await simplify(bundler, print(program, stage));
      program = parseProgram(stage.code);
    } while (apply(...FOLDING, ...PRUNING, ...passes));
  }

  /** The JavaScript is tuned only once the native functions have left it. */
  async function compileNative(): Promise<Compiled["native"]> {
    await simplifyWith([dropFixedParameters, inlineNativeCalls]);
    const flattened = stage;
    let map: TraceMap | undefined;
    const positionOf = (node: Node): SourcePosition => {
      map ??= new TraceMap(sourceMapOf(flattened));
      return sourcePositionOf(node, map);
    };
    try {
      const finish = extractNative(program, tags, arrays);
      await simplifyWith([...TUNING, inlineIntoCallOuts]);
      return { ...finish(program), positionOf };
    } catch (error) {
      throw error instanceof Refusal ? explain(error, positionOf(error.node)) : error;
    }
  }

  const arrays = bindTables(new Tree(program), tables);
  if (!isNative) packTables(new Tree(program), arrays);
  do apply(openFactories, ...FOLDING);
  while (apply(...PRUNING));
  const native = isNative ? await compileNative() : void (await simplifyWith(TUNING));

  checkInlined(new Tree(program), tags);
  apply(inlineSingleCalls, pruneVariables);
  arrangeGlobals(program, tags);

  const ownFields = [...tags.ownFields].join("|").replaceAll("$", "\\$");
  const finished = await simplify(bundler, withBoardNamesReserved(print(program, stage)), {
    minify: true,
    mangleProps: new RegExp(`^(${ownFields})$`),
  });
  const problems = checkBundle(finished.code, () => sourceMapOf(finished));
  if (problems.length > 0) throw new UserError(describeProblems(problems));
  return { ...finished, native };
}
