/**
 * Jest's global set-up for this folder: the choice of browser, one server and the builds, for all suites.
 * The suites run in other processes, so they learn of these through the environment.
 */
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { build } from "esbuild";
import { chromium } from "playwright-core";
import { readConfigSource } from "../../../lib/console/config/source.ts";
import { packagePath } from "../../../tools/node/paths.ts";
import { siteOf, writeSite } from "../../../tools/sim/build.ts";
import { buildForPage } from "../../../tools/sim/game-build.ts";
import { buildPage } from "../../../tools/sim/page.ts";
import { answerFrom, serveSimulator } from "../../../tools/sim/serve.ts";
import { NoBrowser, startChromium } from "../../support/browser.ts";
import { IS_CI } from "../../support/ci.ts";
import { BUILDS } from "./builds.ts";

/** A page lives for under a second, too briefly to win back the optimising of its code. */
const LEAN_BROWSER = [
  "--js-flags=--no-maglev --invocation-count-for-turbofan=30000",
  "--in-process-gpu",
  "--enable-features=NetworkServiceInProcess2",
];

function share(setUp) {
  process.env.TETRUINO_SIM_SETUP = JSON.stringify(setUp);
}

/** Each build is written to a folder of its own, and served under the same name. */
async function buildAll(folder) {
  const served = new Map([["blank.html", '<link rel="icon" href="data:,">']]);
  writeSite(served, folder);
  await build({
    entryPoints: [packagePath("test/sim/setup/page-clock.ts")],
    bundle: true,
    external: ["util", "timers", "timers/promises"],
    outdir: folder,
  });
  const fileOf = (name) => readConfigSource(BUILDS[name], name).value;
  const [page, ready] = await Promise.all([buildPage(), buildForPage(fileOf("standard"))]);
  for (const [name, text] of Object.entries(BUILDS)) {
    const site = siteOf(
      page,
      { file: fileOf(name), text },
      name === "standard" ? ready : undefined,
    );
    writeSite(site, join(folder, name));
    for (const [file, contents] of site) served.set(`${name}/${file}`, contents);
  }
  return served;
}

export default async function start() {
  const cleanUps = [];
  globalThis.simulatorCleanUps = cleanUps;
  try {
    const launchOptions = await startChromium(async (options) => {
      const forTests = { ...options, args: [...options.args, ...LEAN_BROWSER] };
      await (await chromium.launch(forTests)).close();
      return forTests;
    });
    const folder = mkdtempSync(join(tmpdir(), "tetruino-sim-"));
    cleanUps.push(() => rmSync(folder, { recursive: true, force: true }));
    const answer = answerFrom(await buildAll(folder));
    // A browser that may keep a script also keeps what it has compiled of it.
    const server = await serveSimulator((name, response) =>
      answer(name, response.setHeader("Cache-Control", "max-age=3600")),
    );
    cleanUps.push(() => server.close());
    share({ launchOptions, folder, url: server.url });
  } catch (error) {
    // Throwing would end the whole run. This way only the browser tests fail, or are skipped.
    const isSkipped = error instanceof NoBrowser && !IS_CI;
    share({ problem: error.message, isSkipped });
    const verdict = isSkipped ? "were skipped" : "could not run";
    cleanUps.push(() => console.error(`\nThe browser tests ${verdict}. ${error.message}`));
  }
}
