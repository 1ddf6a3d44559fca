/**
 * Jest's global set-up for this folder: one browser, one server and the builds, for all suites.
 * The suites run in other processes, so they learn of these through the environment.
 */
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { build } from "esbuild";
import { chromium } from "playwright-core";
import { packagePath } from "../../../tools/node/paths.ts";
import { buildSimulator } from "../../../tools/sim/build.ts";
import { serveSimulator } from "../../../tools/sim/serve.ts";
import { NoBrowser, startChromium } from "../../support/browser.ts";
import { BUILDS } from "./builds.ts";

const IS_CI = !["", "0", "false"].includes(process.env.CI ?? "");

function share(setUp) {
  process.env.TETRUINO_SIM_SETUP = JSON.stringify(setUp);
}

async function buildAll(folder) {
  writeFileSync(join(folder, "blank.html"), '<link rel="icon" href="data:,">');
  await Promise.all([
    build({
      entryPoints: [packagePath("test/sim/setup/page-clock.ts")],
      bundle: true,
      external: ["util", "timers", "timers/promises"],
      outdir: folder,
    }),
    ...Object.entries(BUILDS).map(([name, configFile]) =>
      buildSimulator({ configFile, outDir: join(folder, name) }),
    ),
  ]);
}

export default async function start() {
  const cleanUps = [];
  globalThis.simulatorCleanUps = cleanUps;
  try {
    const browser = await startChromium((options) =>
      chromium.launchServer({ ...options, host: "127.0.0.1" }),
    );
    cleanUps.push(() => browser.close());
    const folder = mkdtempSync(join(tmpdir(), "tetruino-sim-"));
    cleanUps.push(() => rmSync(folder, { recursive: true, force: true }));
    await buildAll(folder);
    const server = await serveSimulator(folder);
    cleanUps.push(() => server.close());
    share({ endpoint: browser.wsEndpoint(), folder, url: server.url });
  } catch (error) {
    // Throwing would end the whole run. This way only the browser tests fail, or are skipped.
    const isSkipped = error instanceof NoBrowser && !IS_CI;
    share({ problem: error.message, isSkipped });
    const verdict = isSkipped ? "were skipped" : "could not run";
    cleanUps.push(() => console.error(`\nThe browser tests ${verdict}. ${error.message}`));
  }
}
