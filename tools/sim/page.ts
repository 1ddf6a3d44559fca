/** Bundles the part of the simulator that no config affects. A command keeps it until a source changes. */

import { basename } from "node:path";
import type { BuildOptions } from "esbuild";
import { GAME_LINK_KEY } from "../../lib/console/build/firmware.ts";
import { buildInPackage, inputsOf } from "../node/firmware.ts";
import { keptOrMade, type Made } from "../node/kept.ts";
import { keptLink } from "../node/kept-link.ts";
import { appIcons } from "./icons.ts";
import { modulesOnDemand, type OnDemandScript, scriptGiving, virtualModules } from "./plugins.ts";

export type File = [name: string, contents: Uint8Array | string];

export interface Page {
  /** What it takes to play. */
  gameFiles: File[];
  /** The flasher, the compiler and the emulator, which are loaded when they are needed. */
  workshopFiles: File[];
  serviceWorker: File;
}

async function makePage(): Promise<Made<Page>> {
  const { linked, inputs: gameInputs } = await keptLink();
  const inputs = new Set(gameInputs);

  async function bundle(options: BuildOptions): Promise<File[]> {
    const result = await buildInPackage({
      bundle: true,
      format: "iife",
      target: "es2022",
      minify: true,
      logLevel: "silent",
      outdir: "site",
      write: false,
      metafile: true,
      ...options,
    });
    for (const path of inputsOf(result)) inputs.add(path);
    return result.outputFiles?.map(({ path, text }) => [basename(path), text]) ?? [];
  }

  async function bundleOnDemand(script: OnDemandScript): Promise<File> {
    const { file, resolveDir, isWorker } = script;
    const path = JSON.stringify(script.path);
    const contents = isWorker
      ? `import ${path};`
      : `import * as all from ${path}; document.currentScript.exports = all;`;
    const plugins = [virtualModules({ "linked-game": { key: GAME_LINK_KEY, linked } })];
    const [[, text]] = await bundle({ plugins, stdin: { contents, resolveDir } });
    return [file, isWorker ? scriptGiving(text) : text];
  }

  const onDemand = new Map<string, OnDemandScript>();
  const game = await bundle({
    entryPoints: {
      index: "./sim/index.html",
      manifest: "./sim/hosting/manifest.webmanifest",
      simulator: "./sim/main.ts",
    },
    loader: { ".html": "copy", ".webmanifest": "copy" },
    plugins: [modulesOnDemand(onDemand)],
  });
  const scripts = [...onDemand.values()].sort((a, b) => a.file.localeCompare(b.file));
  const workshopFiles = await Promise.all(scripts.map(bundleOnDemand));
  const [serviceWorker] = await bundle({ entryPoints: ["./sim/hosting/service-worker.ts"] });
  const gameFiles = [...game, ...appIcons()];
  return { value: { gameFiles, workshopFiles, serviceWorker }, inputs: [...inputs] };
}

export function buildPage(): Promise<Page> {
  return keptOrMade("page", "", makePage);
}
