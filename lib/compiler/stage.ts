/** The build is a chain of stages, each handing on code and its map back to the TypeScript. */
import remapping from "@jridgewell/remapping";
import { type BuildFailure, type BuildOptions, build } from "esbuild";
import { packagePath } from "../../tools/node/paths.ts";
import { UserError } from "../common/user-error.ts";
import { ESPRUINO_SYNTAX } from "./checks/syntax.ts";

export interface Stage {
  code: string;
  map: string;
}

export function followedBy(previous: Stage, next: Stage): Stage {
  return { code: next.code, map: remapping([next.map, previous.map], () => null).toString() };
}

function explainFailure(error: unknown): never {
  const { errors } = error as BuildFailure;
  if (!errors) throw error;
  const lines = errors.map(({ location, text }) =>
    location ? `  ${location.file}:${location.line}:${location.column + 1}: ${text}` : `  ${text}`,
  );
  throw new UserError(["This code cannot be compiled for Espruino:", ...lines].join("\n"));
}

export async function runEsbuild(options: BuildOptions): Promise<Stage> {
  const { outputFiles = [] } = await build({
    ...ESPRUINO_SYNTAX,
    absWorkingDir: packagePath(),
    outfile: "firmware.js",
    bundle: true,
    sourcemap: "external",
    sourcesContent: false,
    write: false,
    logLevel: "silent",
    ...options,
  }).catch(explainFailure);
  const [map, code] = outputFiles.map(({ text }) => text);
  return { code, map };
}

/** Another pass of esbuild over a bundle. `require` is left for Espruino to answer. */
export async function reprocess(stage: Stage, options: BuildOptions): Promise<Stage> {
  const stdin = { contents: stage.code };
  return followedBy(
    stage,
    await runEsbuild({ stdin, bundle: false, treeShaking: true, ...options }),
  );
}
