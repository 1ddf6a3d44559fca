/** Builds the simulator into static files that need no network and no server. */
import { join, resolve } from "node:path";
import { type BuildOptions, build } from "esbuild";
import { UserError } from "../../lib/common/user-error.ts";
import { type Config, parseConfig } from "../../lib/config/schema.ts";
import { webPayload } from "../../lib/flash/web-payload.ts";
import { hasSound } from "../../lib/tables/features.ts";
import { buildFirmware } from "../node/firmware.ts";
import { packagePath } from "../node/paths.ts";
import { modulesOnDemand, type OnDemandScript, virtualModules } from "./plugins.ts";

export interface SimulatorBuild {
  /** What flash.config.js exports, unchecked. */
  configFile?: unknown;
  /** The name of that file, for error messages. */
  configName?: string;
  outDir: string;
}

const FOR_BROWSERS: BuildOptions = {
  absWorkingDir: packagePath(),
  bundle: true,
  format: "iife",
  target: "es2022",
  minify: true,
  logLevel: "silent",
};

function exporting(value: unknown): string {
  return `export default ${JSON.stringify(value)};`;
}

/** A game that does not fit the board can still be played in the browser. */
async function flashModules(config: Config): Promise<Record<string, string>> {
  try {
    // A build without sound never touches the buzzer's pin.
    const pins = { ...config.pins, buzzer: hasSound(config) ? config.pins.buzzer : null };
    const firmware = await buildFirmware(config);
    const stone = await firmware.buildStone();
    const payload = webPayload({ ...config, pins }, firmware, stone.image);
    return { "flash-payload": exporting(payload), "flash-refusal": exporting(null) };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return { "flash-payload": exporting(null), "flash-refusal": exporting(error.message) };
  }
}

export async function buildSimulator(request: SimulatorBuild): Promise<void> {
  const { configFile = {}, configName } = request;
  const outdir = resolve(request.outDir);
  const generated = virtualModules({
    ...(await flashModules(parseConfig(configFile, configName))),
    config: exporting(configFile),
  });

  const onDemand: OnDemandScript[] = [];
  await build({
    ...FOR_BROWSERS,
    entryPoints: { index: "./sim/index.html", simulator: "./sim/main.ts" },
    loader: { ".html": "copy" },
    outdir,
    plugins: [generated, modulesOnDemand(onDemand)],
  });
  for (const { file, entry } of onDemand) {
    await build({
      ...FOR_BROWSERS,
      stdin: entry,
      outfile: join(outdir, file),
      plugins: [generated],
    });
  }
}
