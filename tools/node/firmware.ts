/** From a config to the bytes that are flashed. */
import { mkdirSync, writeFileSync } from "node:fs";
import { originalPositionFor, TraceMap } from "@jridgewell/trace-mapping";
import { UserError } from "../../lib/common/user-error.ts";
import { compile } from "../../lib/compiler/compile.ts";
import { tokenise } from "../../lib/compiler/tokenise.ts";
import type { Config } from "../../lib/config/schema.ts";
import { bakeConstants } from "../../lib/tables/index.ts";

export interface SourcePosition {
  file: string;
  line: number;
  column: number;
}

export interface Firmware {
  /** Plain JavaScript that starts the game when run. */
  source: string;
  sourceMap: string;
  /** The same program tokenised, as it is flashed. */
  image: Uint8Array;
  /** The built-in modules that it requires. */
  modules: string[];
  /** The TypeScript that a byte of the image came from. */
  locate(imageOffset: number): SourcePosition | undefined;
}

function locator(source: string, sourceMap: string, offsets: number[]): Firmware["locate"] {
  const map = new TraceMap(sourceMap);
  return (imageOffset) => {
    if (offsets[imageOffset] === undefined) return undefined;
    const linesBefore = source.slice(0, offsets[imageOffset]).split("\n");
    const found = originalPositionFor(map, {
      line: linesBefore.length,
      column: linesBefore[linesBefore.length - 1].length,
    });
    if (found.source === null) return undefined;
    return { file: found.source, line: found.line, column: found.column + 1 };
  };
}

function grouped(bytes: number): string {
  return bytes.toLocaleString("en-GB");
}

export async function buildFirmware(config: Config): Promise<Firmware> {
  const { code: source, map: sourceMap } = await compile(bakeConstants(config));
  const { image, sourceOffsets } = tokenise(source);
  if (image.length === 0)
    throw new UserError("The firmware is empty. Restore hal/espruino/main.ts.");
  const { name, bundleLimitBytes } = config.board;
  if (image.length > bundleLimitBytes) {
    throw new UserError(
      `The game is ${grouped(image.length)} bytes, and the ${name} has room for ` +
        `${grouped(bundleLimitBytes)}. In flash.config.js, set some features to false, or use fewer shapes.`,
    );
  }
  const required = [...source.matchAll(/\brequire\("(\w+)"\)/g)].map((match) => match[1]);
  const locate = locator(source, sourceMap, sourceOffsets);
  return { source, sourceMap, image, modules: [...new Set(required)], locate };
}

export function writeFirmware({ source, sourceMap }: Firmware): void {
  mkdirSync("dist", { recursive: true });
  writeFileSync("dist/firmware.js", source);
  writeFileSync("dist/firmware.js.map", sourceMap);
}

export function describeSize({ source, image }: Firmware, { board }: Config): string {
  const percent = Math.round((100 * image.length) / board.bundleLimitBytes);
  return (
    `dist/firmware.js: ${grouped(source.length)} bytes, ${grouped(image.length)} as flashed: ` +
    `${percent}% of the ${board.name}'s ${grouped(board.bundleLimitBytes)}`
  );
}
