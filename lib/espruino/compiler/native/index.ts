/**
 * Compiles the `@native` functions to Thumb, and leaves JavaScript that calls them. The program has
 * been flattened by now, so its state is in globals and in records that are made once.
 *
 * Each value is one word (kinds.ts), and all state is in one buffer (memory.ts), which JavaScript is
 * rewritten to share (rewrite.ts). Native code calls JavaScript through the functions that Espruino
 * lists at `process.env.EXPTR`. At start-up (prelude.ts) the buffer, the code and each function so
 * called are locked, or "pinned", so that a defragmentation neither moves nor frees them. The buffer
 * is packed in flash (pack.ts). Packing the code too saves about a quarter of it, but it then needs RAM.
 */
import type * as ES from "estree";
import { CALL_OUT } from "../passes/inline.ts";
import type { Tags } from "../stages/tags.ts";
import { declaration, identifier, parseAdded } from "../tree/nodes.ts";
import { refuse } from "../tree/refusal.ts";
import { Trace } from "../tree/trace.ts";
import { Tree } from "../tree/tree.ts";
import { assembleBytes, type Item, Label } from "./assembler.ts";
import { Boundary } from "./boundary.ts";
import { Entries, oddAddressOf, type WayIn } from "./entries.ts";
import { isInLibrary } from "./library.ts";
import { lowerFunction } from "./lower-statements.ts";
import { machineCodeOf } from "./machine-code.ts";
import { Memory } from "./memory.ts";
import { type Loaded, loadingFromText, POSTLUDE, prelude } from "./prelude.ts";
import type { Routine } from "./program.ts";
import { refuseRecursion } from "./recursion.ts";
import { sourceName } from "./refusal.ts";
import { callOf, rewrite, shortenWrapper, wrapperFor } from "./rewrite.ts";
import { checkSharing } from "./sharing.ts";
import { Statics } from "./statics.ts";
import { Support } from "./support.ts";
import { Unit } from "./unit.ts";

export interface NativeCode {
  /**
   * Each function and its place in the code, in order. The library's have no source. One that
   * JavaScript calls has a way in.
   */
  functions: { name: string; address: number; wayIn?: WayIn; source?: { start?: number } }[];
  loaded: Loaded;
  /** For the tokeniser. With these, an image is larger and its code can be run where it lies. */
  inPlaceSwaps: Map<string, Uint8Array>;
}

function nativeNamesIn(tree: Tree, tags: Tags): Set<string> {
  const names = new Set([...tags.native].filter((name) => tree.isGlobal(name)));
  const owners = new Set(
    [...names].map((name) => tree.topStatementOf(tree.declarerOf(name) as ES.Node)),
  );
  for (const name of tags.native) {
    const declarer = tree.declarerOf(name);
    if (declarer && !owners.has(tree.topStatementOf(declarer))) {
      refuse(declarer, "this function is made more than once: call its factory once, at start-up");
    }
  }
  return names;
}

/** Each round may find more functions, globals and fields, until one finds none. */
function gather(unit: Unit, boundary: Boundary): void {
  const lowered = new Set<Routine>();
  const size = () => unit.routines.size + unit.globals.size + unit.fields.size + unit.blocks.size;
  for (let before = -1; size() > before; ) {
    before = size();
    boundary.survey();
    for (const routine of unit.routines.values()) {
      if (!lowered.has(routine)) lowerFunction(unit, routine);
      lowered.add(routine);
    }
  }
  for (const finish of [...unit.lateSteps, ...unit.lateChecks]) finish();
  refuseRecursion(unit.calls);
  checkSharing(boundary);
}

/**
 * Takes the native functions out of the program. The passes can then drop what JavaScript has no
 * more use for, after which the function that this returns puts the compiled code in.
 */
export function extractNative(
  program: ES.Program,
  tags: Tags,
  tables: Int32Array[],
): (program: ES.Program) => NativeCode {
  const tree = new Tree(program);
  const trace = new Trace(tree);
  const unit = new Unit(tree, tags, new Statics(tree, trace, tables), nativeNamesIn(tree, tags));
  const boundary = new Boundary(unit, trace);
  gather(unit, boundary);

  const memory = new Memory(unit);
  const callOuts = [...unit.callOuts.values()];
  const wrapperNames = callOuts.map((_, index) => `${CALL_OUT}${index}`);
  const wrappers = callOuts.map((callOut, index) =>
    wrapperFor(boundary, callOut, wrapperNames[index]),
  );
  const routines = [...unit.routines.values()];
  const entries = routines.flatMap(({ name }, index) =>
    unit.nativeNames.has(name) ? declaration(name, callOf("nativeEntry", index)) : [],
  );
  rewrite(boundary, memory);
  const keepWrappers = callOf("pinAll", ...wrapperNames.map(identifier));
  program.body.unshift(
    ...wrappers,
    { type: "ExpressionStatement", expression: keepWrappers },
    ...entries,
  );

  for (const [index, { callee }] of callOuts.entries()) {
    const { name } = callee as ES.Identifier;
    const tag = tags.hot.get(name) ?? tags.inline.get(name);
    if (tag) tags.hot.set(wrapperNames[index], { ...tag, detail: tag.detail || "8" });
  }
  for (const name of unit.nativeNames)
    for (const tagged of [tags.hot, tags.inline]) tagged.delete(name);
  return (finished) => link(finished, unit, memory);
}

function link(program: ES.Program, unit: Unit, memory: Memory): NativeCode {
  const tree = new Tree(program);
  const entries = new Entries(tree, unit.tags, [...unit.routines.values()]);
  const support = new Support(unit.failure, memory);
  const { routines, code } = machineCodeOf(unit, memory, support, entries.routines);
  const setWordEntry = new Label();
  const waysIn: Item[] = [
    ...support.waysIn(),
    ...[setWordEntry, ...support.entry(support.setWord, 2)],
    ...entries.code(support),
  ];
  const { bytes, size } = memory.image(assembleBytes(waysIn, memory.waysInAddress), code);

  const [pinAll] = tree.callsOf("pinAll");
  const callOuts = pinAll.arguments.map((name) => (name as ES.Identifier).name);
  for (const name of callOuts) shortenWrapper(tree, name);
  const loaded = {
    code,
    data: bytes,
    tableEdges: memory.tableEdges,
    bufferBytes: size,
    arrayTypes: memory.arrayTypes,
    codeWord: memory.codeWord,
    callOuts,
    pinAddress: oddAddressOf(support.pin),
    setWordAddress: oddAddressOf(setWordEntry),
  };
  const loading = loadingFromText(loaded);
  tree.replace(
    tree.topStatementOf(pinAll),
    ...parseAdded(prelude(loaded, loading)),
    ...entries.rewrite(),
  );
  program.body.push(...parseAdded(POSTLUDE));

  const functions = routines.map((routine) => ({
    name: sourceName(routine.name),
    address: routine.label.address,
    wayIn: entries.wayInTo(routine),
    source: isInLibrary(routine.name) ? undefined : { start: routine.source.start },
  }));
  return { functions, loaded, inPlaceSwaps: loading.swaps };
}
