import type * as ES from "estree";
import { UserError } from "../../common/user-error.ts";
import type { SourcePosition } from "../checks/index.ts";

/** Code that is outside the native subset. The build adds the TypeScript line. */
export class Refusal extends Error {
  constructor(
    readonly node: ES.Node,
    advice: string,
  ) {
    super(advice);
  }
}

export function refuse(node: ES.Node, advice: string): never {
  throw new Refusal(node, advice);
}

export function explain({ message }: Refusal, { file, line, column }: SourcePosition): UserError {
  return new UserError(
    `This cannot be compiled to native code (see docs/native.md):\n  ${file}:${line}:${column}: ${message}.`,
  );
}

/** A variable's name as the TypeScript has it, without what the passes have added. */
export function sourceName(name: string): string {
  return name.split("$").findLast((part) => !/^\d*$/.test(part)) ?? name;
}
