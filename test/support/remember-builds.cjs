const { createHash } = require("node:crypto");
const { keepLatest } = require("./keep-latest.cjs");

/** A build holds about 5 MB of code and source maps. */
const MOST_KEPT = 30;

/** The compiler, which keeps its latest builds of the game for the worker's next suites. */
function rememberingBuilds(compiler) {
  const keptBuild = keepLatest(MOST_KEPT);
  async function compile(bundler, entry, tables, options = {}) {
    if (!entry.includes("src/firmware.ts"))
      return compiler.compile(bundler, entry, tables, options);
    const key = createHash("sha1")
      .update(JSON.stringify([entry, tables, options]))
      .digest("hex");
    // A failure is not kept, since it may be the doing of one suite's stand-in for the bundler.
    const kept = keptBuild(key, () => ({}));
    kept.compiled ??= await compiler.compile(bundler, entry, tables, options);
    return kept.compiled;
  }
  return { __esModule: true, ...compiler, compile };
}

/** esbuild, which links the game only once in a worker, since no config affects that. */
function rememberingLinks(esbuild) {
  const links = new Map();
  function build(options) {
    if (!options.stdin?.contents.includes("src/firmware.ts")) return esbuild.build(options);
    const key = JSON.stringify(options);
    if (!links.has(key)) links.set(key, esbuild.build(options));
    return links.get(key);
  }
  return { __esModule: true, ...esbuild, build };
}

module.exports = { rememberingBuilds, rememberingLinks };
