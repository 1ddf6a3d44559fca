/** Builds firmware with the esbuild and the sources that this package is installed with. */
import { mkdirSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import { grouped } from "../../lib/common/words.ts";
import { compileFirmware, type Firmware } from "../../lib/compiler/firmware.ts";
import type { Bundler } from "../../lib/compiler/stages/bundler.ts";
import type { Config } from "../../lib/config/schema.ts";
import { packagePath } from "./paths.ts";

export const bundler: Bundler = (options) => build({ ...options, absWorkingDir: packagePath() });

export function buildFirmware(config: Config): Promise<Firmware> {
  return compileFirmware(bundler, config);
}

export function writeFirmware({ source, sourceMap }: Firmware): void {
  mkdirSync("dist", { recursive: true });
  writeFileSync("dist/firmware.js", source);
  writeFileSync("dist/firmware.js.map", sourceMap);
}

const BUILT_FOR_SIZE =
  "\nTo fit, it was built smaller and slower than usual. Leave a feature out to get the speed back.";

export function describeSize(
  { source, image, isBuiltForSize }: Firmware,
  { board }: Config,
): string {
  const percent = Math.round((100 * image.length) / board.bundleLimitBytes);
  return (
    `dist/firmware.js: ${grouped(source.length)} bytes, ${grouped(image.length)} as flashed: ` +
    `${percent}% of the ${board.name}'s ${grouped(board.bundleLimitBytes)}` +
    (isBuiltForSize ? BUILT_FOR_SIZE : "")
  );
}
