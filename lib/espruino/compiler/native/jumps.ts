/** Tidies the jumps within one function, which generate.ts writes with no thought for what follows. */
import { branch, compareAndBranch, type Item, isInstruction, Label, roleOf } from "./assembler.ts";
import * as t from "./thumb.ts";
import { ALWAYS } from "./thumb.ts";

export class Jump {
  constructor(
    readonly target: Label,
    readonly condition = ALWAYS,
    /** Without these, it goes by the flags as they are. */
    readonly compares?: [register: number, byte: number],
  ) {}
}

export type Line = Item | Jump;

/** Changes the lines from `at`, which is a jump, if it can make them shorter, and says whether it has. */
type Rule = (lines: Line[], at: number, jump: Jump) => boolean;

const isPlainJump = (line: Line): line is Jump => line instanceof Jump && line.condition === ALWAYS;

/** Whether the label is among those that start here. */
function isAt(lines: Line[], at: number, label: Label): boolean {
  return lines[at] instanceof Label && (lines[at] === label || isAt(lines, at + 1, label));
}

const isOnlyWay = (lines: Line[], jump: Jump): boolean =>
  !lines.some((line) => line !== jump && line instanceof Jump && line.target === jump.target);

const toNextLine: Rule = (lines, at, { target }) =>
  isAt(lines, at + 1, target) && !!lines.splice(at, 1);

const overJump: Rule = (lines, at, { target, condition, compares }) => {
  const next = lines[at + 1];
  if (condition === ALWAYS || !isPlainJump(next) || !isAt(lines, at + 2, target)) return false;
  return !!lines.splice(at, 2, new Jump(next.target, condition ^ 1, compares));
};

/** A conditional jump reaches less far, and so is left to go by way of the other. */
const toJump: Rule = (lines, at, { target, condition }) => {
  let next = lines.indexOf(target);
  while (lines[next] instanceof Label) next++;
  const other = lines[next];
  if (condition !== ALWAYS || !isPlainJump(other) || next <= at) return false;
  return !!lines.splice(at, 1, new Jump(other.target));
};

function isSameLine(one?: Line, other?: Line): boolean {
  if (!one || !other) return false;
  if (Array.isArray(one)) return isInstruction(other, one);
  const [a, b] = [one, other].map((line) => roleOf(line as Item));
  return !!a && !!b && a.calls === b.calls && a.failsIf === b.failsIf;
}

/** Two ways to a label that end alike share their end. */
const sharedEnd: Rule = (lines, at, jump) => {
  if (!isPlainJump(jump)) return false;
  const end = lines.findLastIndex(
    (line, i) =>
      i !== at &&
      (isPlainJump(line) ? line.target === jump.target : isAt(lines, i, jump.target)) &&
      isSameLine(lines[i - 1], lines[at - 1]),
  );
  if (end < 0) return false;
  const label = new Label();
  lines.splice(end - 1, 0, label);
  return !!lines.splice(end < at ? at : at - 1, 2, new Jump(label));
};

/** A choice between two loads needs no jumps. */
const choiceOfLoads: Rule = (lines, at, jump) => {
  const [yes, over, otherwise, no] = lines.slice(at + 1, at + 5);
  const isChoice =
    otherwise === jump.target && isPlainJump(over) && isAt(lines, at + 5, over.target);
  if (!isChoice || jump.condition === ALWAYS || !isOnlyWay(lines, jump)) return false;
  if (!Array.isArray(yes) || !Array.isArray(no) || ![yes, no].every(t.isLoad)) return false;
  const test = jump.compares ? [t.cmpByte(...jump.compares)] : [];
  return !!lines.splice(at, 5, ...test, [...t.ite(jump.condition), ...no, ...yes]);
};

const RULES = [toNextLine, overJump, toJump, sharedEnd, choiceOfLoads];

/** A label that nothing jumps to would only stand in the way of these rules, and of outlining. */
function withoutDeadLines(lines: Line[]): Line[] {
  const targets = new Set<Line>(lines.flatMap((line) => (line instanceof Jump ? line.target : [])));
  let isReached = true;
  return lines.filter((line) => {
    if (line instanceof Label && !targets.has(line)) return false;
    const isKept = isReached || line instanceof Label;
    isReached = isKept && !isPlainJump(line);
    return isKept;
  });
}

export function tidied(given: Line[]): Line[] {
  const lines = withoutDeadLines(given);
  let hasChanged = lines.length < given.length;
  for (let at = 0; at < lines.length; at++) {
    const jump = lines[at];
    if (jump instanceof Jump && RULES.some((rule) => rule(lines, at, jump))) hasChanged = true;
  }
  return hasChanged ? tidied(lines) : lines;
}

/** Whether a jump only tests for 0 what the flags have just been set by. A failure's check keeps them. */
function hasItsFlags(lines: Line[], at: number, { compares, condition }: Jump): boolean {
  if (compares?.[1] !== 0 || (condition !== t.EQ && condition !== t.NE)) return false;
  const isCheck = roleOf(lines[at - 1] as Item)?.failsIf !== undefined;
  const before = lines[at - (isCheck ? 2 : 1)];
  return Array.isArray(before) && t.setsFlagsBy(compares[0], before);
}

export function itemsOf(lines: Line[]): Item[] {
  return lines.map((line, at) => {
    if (!(line instanceof Jump)) return line;
    const { target, condition, compares } = line;
    const needsTest = compares && !hasItsFlags(lines, at, line);
    return needsTest ? compareAndBranch(...compares, condition, target) : branch(target, condition);
  });
}
