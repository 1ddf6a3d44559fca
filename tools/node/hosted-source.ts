import { buildSync } from "esbuild";
import type { HostedProgram } from "../../lib/hosted.ts";
import { packagePath } from "./paths.ts";

/** The game without its constants and its HAL, as the text of a `HostedProgram`. */
export function hostedSource(): string {
  const { outputFiles } = buildSync({
    entryPoints: [packagePath("src/hosted.ts")],
    absWorkingDir: packagePath(),
    bundle: true,
    format: "cjs",
    target: "es2022",
    external: ["*/constants.ts", "*/hal.ts"],
    write: false,
  });
  return `(function (module, require) {\n${outputFiles[0].text}})`;
}

let program: HostedProgram | undefined;

/** For running the game in Node. */
export function hostedProgram(): HostedProgram {
  program ??= new Function(`return ${hostedSource()}`)() as HostedProgram;
  return program;
}
