/**
 * Jest loads every module afresh for each suite, and Node then has to optimise the compiler and the
 * emulator all over again. Modules that keep no state are loaded here instead, once in each worker
 * and outside the sandbox. `jest.mock` can replace one for a suite, but not for the others of them.
 */
const { createHash } = require("node:crypto");
const { readFileSync, writeFileSync } = require("node:fs");
const { join, relative, sep } = require("node:path");
const { rememberingBuilds, rememberingLinks } = require("./remember-builds.cjs");

const ROOT = join(__dirname, "../..");
const SHARED = [
  /^(src|hal|lib\/\w+|test\/board)\//,
  /^test\/(support\/remembered|sim\/setup\/worker-browser)\.ts$/,
  /^node_modules\/(acorn|esbuild|fast-check|meriyah|playwright-core|zod)\//,
];
/**
 * The chips call `expect`, which only the sandbox has. The flasher's entry keeps copies of the
 * saves in memory, which the next suite must not find.
 */
const NOT_SHARED = /\.test\.ts$|^test\/board\/chips\.ts$|^lib\/console\/flash\/flash-firmware\.ts$/;
const COMPILER = join(ROOT, "lib/espruino/compiler/compile.ts");

const SWC_OPTIONS = { jsc: { target: "es2022" }, module: { type: "commonjs" } };

/** Jest also compiles its global set-up, which runs in no sandbox. */
const sandbox = { isOpen: false };

function isShared(path) {
  const name = relative(ROOT, path).replaceAll(sep, "/");
  return sandbox.isOpen && SHARED.some((shared) => shared.test(name)) && !NOT_SHARED.test(name);
}

function loadTypeScript(module, path) {
  const { code } = require("@swc/core").transformSync(readFileSync(path, "utf8"), {
    ...SWC_OPTIONS,
    filename: path,
    sourceFileName: path,
    sourceMaps: "inline",
  });
  // Jest finds the lines of a stack trace by reading the map from the script's file.
  const name = createHash("sha1").update(path).digest("hex");
  const script = join(process.env.TETRUINO_BUILDS, `${name}-${process.pid}.cjs`);
  writeFileSync(script, code);
  module._compile(code, script);
  if (path === COMPILER) module.exports = rememberingBuilds(module.exports);
}

let loadedInRun;
let esbuild;

function loadOnce(path) {
  // In watch mode a worker outlasts a run, and the sources change between runs.
  if (loadedInRun !== process.env.TETRUINO_BUILDS) {
    loadedInRun = process.env.TETRUINO_BUILDS;
    for (const loaded of Object.keys(require.cache))
      if (loaded.endsWith(".ts")) delete require.cache[loaded];
    require.extensions[".ts"] = loadTypeScript;
    esbuild = undefined;
  }
  if (path !== require.resolve("esbuild")) return require(path);
  esbuild ??= rememberingLinks(require(path));
  return esbuild;
}

module.exports = { isShared, loadOnce, sandbox, SWC_OPTIONS };
