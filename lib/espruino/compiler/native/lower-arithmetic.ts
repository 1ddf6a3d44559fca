/** Decides where an operator may wrap, where it must be checked, and where it is refused. */
import type * as ES from "estree";
import { refuse } from "../tree/refusal.ts";
import type { Step } from "./program.ts";
import { refuseSyntax } from "./refusal.ts";
import type { Scope, Use } from "./scope.ts";

/** The left operand need not be in the source: it is 0 in `-a`, and the old value in `a += 1`. */
type Operation = [left: (use: Use) => Step, operator: string, right: ES.Node];

export function arithmetic(scope: Scope, node: ES.Node, operation: Operation, use: Use): Step {
  const [lowerLeft, operator, rightNode] = operation;
  const isBitwise = /^([&|^]|<<|>>>?)$/.test(operator);
  if (!isBitwise && !/^[-+*/%]$/.test(operator)) refuseSyntax(node);
  if (operator === "/" && use !== "bits") {
    refuse(node, "a quotient may have a fraction: write (a / b) | 0");
  }
  const wraps = use === "bits" || use === "term";
  const operandUse = isBitwise ? "bits" : wraps && /[+-]/.test(operator) ? "term" : "value";
  const [left, right] = [lowerLeft(operandUse), scope.number(rightNode, operandUse)];
  // An instruction can hold a constant only as its second operand.
  const isSwapped = left.is === "number" && /^[+*&|^]$/.test(operator);
  const [first, second] = isSwapped ? [right, left] : [left, right];
  if (/^[|+]$/.test(operator) && second.is === "number" && !second.value) return first;
  return { is: "operate", operator, left: first, right: second, wraps };
}
