/** Writes baked constants as the JavaScript that the board gets in place of each constants.ts. */
import { PinName } from "../tables/hal.ts";
import type { Constants } from "../tables/index.ts";

interface Packing {
  type: string;
  bytes: number;
  least: number;
  most: number;
}

/** Narrowest first. */
const PACKINGS: Packing[] = [
  { type: "Uint8Array", bytes: 1, least: 0, most: 0xff },
  { type: "Int8Array", bytes: 1, least: -0x80, most: 0x7f },
  { type: "Uint16Array", bytes: 2, least: 0, most: 0xffff },
  { type: "Int16Array", bytes: 2, least: -0x8000, most: 0x7fff },
  { type: "Uint24Array", bytes: 3, least: 0, most: 0xffffff },
];
const WIDEST: Packing = { type: "Int32Array", bytes: 4, least: -(2 ** 31), most: 2 ** 31 - 1 };

/** Tables are copied into RAM, where they read fastest. The tokeniser turns `atob` into raw bytes. */
const UNPACK = "const unpack = (Type, bytes) => new Type(E.toUint8Array(bytes).buffer);";

function tableLiteral(table: Int32Array): string {
  if (table.length === 0) return "[]";
  const { type, bytes } =
    PACKINGS.find(({ least, most }) => table.every((value) => value >= least && value <= most)) ??
    WIDEST;
  const packed = [...table].flatMap((value) =>
    Array.from({ length: bytes }, (_, place) => (value >> (8 * place)) & 0xff),
  );
  const base64 = Buffer.from(packed).toString("base64");
  return `unpack(${type}, atob("${base64}"))`;
}

function literal(value: unknown): string {
  if (value instanceof Int32Array) return tableLiteral(value);
  if (value instanceof PinName) return value.name;
  if (Array.isArray(value)) return `[${value.map(literal).join(", ")}]`;
  return JSON.stringify(value);
}

function isScalar(value: unknown): boolean {
  return typeof value !== "object" || value === null;
}

export function constantsModule(constants: Constants): string {
  const declare = ([name, value]: [string, unknown]): string =>
    `export const ${name} = ${literal(value)};`;
  const entries = Object.entries(constants);
  // esbuild only folds constants that come before all other code.
  return [
    ...entries.filter(([, value]) => isScalar(value)).map(declare),
    UNPACK,
    ...entries.filter(([, value]) => !isScalar(value)).map(declare),
  ].join("\n");
}
