/** Refuses what would leave JavaScript with a stale copy, a bare word or a different value. */
import type * as ES from "estree";
import { changedObjects } from "../tree/changes.ts";
import type { Thing } from "../tree/holders.ts";
import { propertyName } from "../tree/nodes.ts";
import { refuse } from "../tree/refusal.ts";
import type { Boundary } from "./boundary.ts";
import type { Doubts } from "./inputs.ts";
import { type FunctionForm, isReference, type Kind } from "./kinds.ts";
import { NOT_STATIC, sourceName, UNDEFINED_IS_ZERO } from "./refusal.ts";
import { isUndefined, type Value } from "./statics.ts";

export function checkSharing(boundary: Boundary): void {
  checkMovedRecords(boundary);
  checkStarts(boundary);
  checkCallOuts(boundary);
  checkCopies(boundary);
  checkBuffers(boundary);
  checkCallbacks(boundary);
  checkAssignments(boundary);
  checkOutputs(boundary);
  checkInputs(boundary);
}

/** JavaScript has no object for a record that has moved. */
function checkMovedRecords(boundary: Boundary): void {
  const { tree, moved, inputs, mentions } = boundary;
  for (const name of moved.keys()) {
    for (const use of boundary.usesOf(name)) {
      if (inputs.has(use) || mentions.has(tree.memberOf(use) as ES.Node)) continue;
      if (isNeverRead(boundary, boundary.ownerOf(use))) continue;
      const advice = "use its fields, or pass it to a native function";
      refuse(use, `${sourceName(name)} changes, and so is only in native memory: ${advice}`);
    }
  }
}

/** Whether a global is a list that only native code reads, or a record that it takes over. */
function isNeverRead(boundary: Boundary, name: string): boolean {
  const { statics, globals } = boundary.unit;
  const start = name ? statics.startOf(name) : undefined;
  if (start?.is === "array") return boundary.usesOf(name).length === 0;
  return start?.is === "record" && (globals.has(name) || boundary.moved.has(name));
}

/** A call may make a new array or record, which would not be in the native memory. */
function checkStarts({ unit }: Boundary): void {
  for (const [name, { kind }] of unit.globals) {
    const start = unit.statics.startOf(name);
    const isMade = start.is === "unknown" && start.node.type === "CallExpression";
    if (isMade && isReference(kind.form)) refuse(start.node, NOT_STATIC);
  }
}

/** A variable that native code reads moves to its memory, where a call out could not find it. */
function checkCallOuts({ unit }: Boundary): void {
  for (const { callee } of unit.callOuts.values()) {
    if (callee.type !== "Identifier" || !unit.globals.has(callee.name)) continue;
    const advice = "give it, or the object that holds it, in a plain literal with no spread";
    refuse(callee, `the build cannot tell whether ${sourceName(callee.name)} is there: ${advice}`);
  }
}

/** Each side has its own copy of a plain array, and of a record that has not moved. */
function checkCopies(boundary: Boundary): void {
  const { tree, trace, unit, mentions } = boundary;
  const moved = new Set(boundary.moved.values());
  const copied = unit.families().flatMap((family) => family.filter((one) => !moved.has(one)));
  const ownCopy = (field: string): string =>
    `native code has its own copy of the field ${field}: give the record a const of its own and name the field, or do this in a native function`;
  for (const member of tree.all("MemberExpression")) {
    const name = propertyName(member) ?? "";
    if (!boundary.changes(name) || !boundary.isInJavaScript(member) || mentions.has(member))
      continue;
    if (copied.some(({ fields }) => fields.has(name))) refuse(member, ownCopy(name));
  }

  const changed = changedObjects(tree, trace).filter((node) => boundary.isInJavaScript(node));
  for (const [thing, value] of thingsIn(boundary)) {
    const change = () => changed.find((node) => trace.mayBe(node, thing));
    if (value.is === "array" && value.isPlain && unit.blocks.has(value.block)) {
      const at = change();
      if (at) refuse(at, "native code has its own copy of this array: make it a typed array");
    } else if (value.is === "record" && copied.includes(value)) {
      for (const field of value.fields.keys()) {
        const at =
          unit.fields.has(field) && ((boundary.changes(field) && thing.keyedAt) || change());
        if (at) refuse(at, ownCopy(field));
      }
    }
  }
}

/** Each array and record that is made at start-up, with what the trace knows it as. */
function thingsIn({ trace, unit }: Boundary): [Thing, Value][] {
  return trace.things.flatMap((thing) => {
    const values = unit.statics.objectsFrom.get(thing.maker as ES.Node) ?? [];
    return values.map((value): [Thing, Value] => [thing, value]);
  });
}

/** A shared array is a view of all the native memory. */
function checkBuffers(boundary: Boundary): void {
  const { tree, trace, unit } = boundary;
  const shared = thingsIn(boundary).filter(
    ([, value]) => value.is === "array" && !value.isPlain && unit.blocks.has(value.block),
  );
  for (const member of tree.all("MemberExpression")) {
    const name = propertyName(member);
    if ((name !== "byteOffset" && name !== "buffer") || !boundary.isInJavaScript(member)) continue;
    const isInView =
      name === "buffer" && unit.statics.valueOf(tree.parentOf(member)).is === "array";
    if (!isInView && shared.some(([thing]) => trace.mayBe(member.object, thing))) {
      const advice = "use subarray, or make the view at start-up";
      refuse(member, `this array shares its buffer with all native memory: ${advice}`);
    }
  }
}

/** Nothing turns an array or a record into its word on the way to a function that is only held. */
function checkCallbacks({ callbacks, unit }: Boundary): void {
  for (const use of callbacks) {
    if (!unit.routine(use.name).parameters.some(({ form }) => isReference(form))) continue;
    const advice = "hand on a function with no @native that calls it";
    refuse(
      use,
      `as a value, ${sourceName(use.name)} can take only numbers and booleans: ${advice}`,
    );
  }
}

/** The value of such an assignment is the word that was stored. */
function checkAssignments(boundary: Boundary): void {
  for (const [assignment, { form }] of boundary.assignments) {
    if (isReference(form) && boundary.isKept(assignment) && !boundary.inputs.has(assignment)) {
      refuse(assignment, "make this assignment a statement of its own");
    }
  }
}

function checkOutputs(boundary: Boundary): void {
  const { unit, mentions, results } = boundary;
  const literals = [...unit.statics.madeBy].filter(([{ type }]) => type === "ObjectExpression");
  const objects = new Set(literals.map(([, value]) => value));
  for (const record of boundary.moved.values()) objects.delete(record);
  const isMissing = (value: Value) => value.is === "record" && !objects.has(value);

  function check(kind: Kind, node: ES.Node, isKept = true): void {
    const { form, origins } = kind;
    if (form?.is === "function") {
      refuse(node, "native code cannot hand JavaScript a function: call the function here");
    }
    if (form?.is === "array" && form.isPlain) {
      refuse(node, "native code cannot hand JavaScript a plain array: use a typed one");
    }
    if (origins.some(isMissing)) {
      refuse(node, "JavaScript has no object for this record: hand it the fields that it needs");
    }
    if (isReference(form) || !isKept) return;
    if (!form && origins.some(({ is }) => is === "unknown")) {
      refuse(node, "nothing shows if this is a number or a boolean: write value | 0, or !!value");
    }
    unit.forbidUndefined(kind, node);
  }

  for (const [node, { slot }] of mentions)
    if (!boundary.tree.isWritten(node)) check(slot.kind, node, boundary.isKept(node));
  for (const [node, kind] of results) {
    const isVoid = !kind.form && kind.origins.every(isUndefined);
    if (!isVoid && !isReference(kind.form)) check(kind, node);
  }
  for (const { callee, constants, kind } of unit.callOuts.values()) {
    if (kind.form?.is !== "function") continue;
    // A function that is used as a value may be given more than it uses.
    for (const [i, parameter] of kind.form.parameters.entries()) {
      if (constants.length > 0 || unit.usesParameter((callee as ES.Identifier).name, i))
        check(parameter, callee);
    }
    if (isReference(kind.form.result.form)) {
      const advice = "have it set a variable";
      refuse(callee, `JavaScript can give native code only a number or a boolean: ${advice}`);
    }
  }
}

/** This comes last, as the other checks find more places that must not be given undefined. */
function checkInputs({ unit, sources, inputs, callbacks }: Boundary): void {
  function check(node: ES.Node, kind: Kind, doubtsOf: (node: ES.Node) => Doubts): void {
    if (isReference(kind.form)) return;
    const { undefinedAt, nanAt, otherAt, unseenAt } = doubtsOf(node);
    const lacking = nanAt ?? (unit.neverUndefined.has(node) ? undefinedAt : undefined);
    if (lacking) refuse(lacking, UNDEFINED_IS_ZERO);
    if (otherAt) {
      const advice = "give it a number, or write !!value";
      refuse(otherAt, `this may reach native code that takes a number or a boolean: ${advice}`);
    }
    if (unseenAt && unit.neverUndefined.has(node)) {
      const advice = "write value | 0, or !!value";
      refuse(unseenAt, `native code needs this value, which may turn out undefined: ${advice}`);
    }
  }

  const ofValue = (node: ES.Node): Doubts => sources.doubtsOf(node);
  for (const [node, kind] of inputs) check(node, kind, ofValue);
  for (const { name } of callbacks) {
    const { source, usedParameters } = unit.routine(name);
    for (const [i, kind] of usedParameters.entries()) check(source.params[i], kind, ofValue);
  }
  for (const { callee, kind } of unit.callOuts.values()) {
    const { result } = kind.form as FunctionForm;
    if (result.matters) check(callee, result, (node) => sources.doubtsOfResult(node));
  }
}
