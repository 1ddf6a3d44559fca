/** Builds firmware with the esbuild and the sources that this package is installed with. */

import { type BuildOptions, type BuildResult, build } from "esbuild";
import { compileFirmware, type GameFirmware } from "../../lib/console/build/firmware.ts";
import type { Config } from "../../lib/console/config/schema.ts";
import { bundlerOn, ENTRY_FILE } from "../../lib/espruino/compiler/stages/bundler.ts";
import { packagePath } from "./paths.ts";

export function buildInPackage(options: BuildOptions): Promise<BuildResult> {
  return build({ ...options, absWorkingDir: packagePath() });
}

/** The files that a build with a `metafile` has read. What a plugin makes has a prefix, and no file. */
export function inputsOf({ metafile }: BuildResult): string[] {
  return Object.keys(metafile?.inputs ?? {})
    .filter((path) => path !== ENTRY_FILE && !/^(<stdin>|[\w-]{2,}:)/.test(path))
    .map((path) => packagePath(path));
}

export const bundler = bundlerOn(buildInPackage);

export function buildFirmware(config: Config): Promise<GameFirmware> {
  return compileFirmware(buildInPackage, config);
}
