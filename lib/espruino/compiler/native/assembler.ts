/** Collects instructions and labels, and gives each branch the shortest form that reaches. */
import {
  ALWAYS,
  bl,
  cbz,
  cmpByte,
  EQ,
  type Instruction,
  NE,
  narrowBranch,
  wideBranch,
} from "./thumb.ts";

/** Its address counts from the start of the code, or from that of the buffer if it lies there. */
export class Label {
  address = 0;
}

/** An instruction that depends on addresses. It is given the one that PC holds as it runs. */
export type Pending = (pc: number) => Instruction;

export type Item = Instruction | Label | Pending;

export function branch(target: Label, condition = ALWAYS): Pending {
  return (pc) =>
    narrowBranch(condition, target.address - pc) ?? wideBranch(condition, target.address - pc);
}

/** A test against 0 has a short form for a near target ahead. Once too far, it stays long. */
export function compareAndBranch(
  register: number,
  byte: number,
  condition: number,
  target: Label,
): Pending {
  let canBeShort = byte === 0 && (condition === EQ || condition === NE);
  return (pc) => {
    canBeShort &&= target.address >= pc && target.address < pc + 128;
    if (canBeShort) return cbz(register, condition === NE, target.address - pc);
    return [...cmpByte(register, byte), ...branch(target, condition)(pc + 2)];
  };
}

/** What a call, or a branch to a function's failure, means. Either can be moved to other code. */
export interface Role {
  calls?: Label;
  failsIf?: number;
}

export const roleOf = (item: Item): Role | undefined => (item as { role?: Role }).role;

export function call(target: Label): Pending {
  return Object.assign((pc: number) => bl(target.address - pc), { role: { calls: target } });
}

export function branchToFailure(failure: Label, condition: number): Pending {
  return Object.assign(branch(failure, condition), { role: { failsIf: condition } });
}

/** Every branch starts short. One that grows only moves others apart, so this comes to rest. */
export function assemble(items: Item[], startAddress: number): Uint16Array {
  let encoded = items.map((item) =>
    item instanceof Label ? [] : Array.isArray(item) ? item : [0],
  );
  for (;;) {
    let address = startAddress;
    const addresses = items.map((item, index) => {
      if (item instanceof Label) item.address = address;
      address += 2 * encoded[index].length;
      return address - 2 * encoded[index].length;
    });
    const before = encoded;
    encoded = items.map((item, i) =>
      typeof item === "function" ? item(addresses[i] + 4) : before[i],
    );
    if (encoded.every(({ length }, i) => length === before[i].length)) {
      return Uint16Array.from(encoded.flat());
    }
  }
}

export function isInstruction(item: unknown, instruction: number[]): boolean {
  return Array.isArray(item) && `${item}` === `${instruction}`;
}

export const assembleBytes = (items: Item[], startAddress: number): Uint8Array =>
  new Uint8Array(assemble(items, startAddress).buffer);
