/** The esbuild plugins that build the page. */
import { parse } from "node:path";
import type { Plugin } from "esbuild";

/** Answers `import ... from "tetruino:name"` with the given source, by name. */
export function virtualModules(sources: Record<string, string>): Plugin {
  return {
    name: "virtual-modules",
    setup(build) {
      build.onResolve({ filter: /^tetruino:/ }, ({ path }) => ({
        path: path.slice("tetruino:".length),
        namespace: "tetruino",
      }));
      build.onLoad({ filter: /./, namespace: "tetruino" }, ({ path }) => ({
        contents: sources[path],
      }));
    },
  };
}

/** A module that the page loads with `import()`, and the script of its own that must hold it. */
export interface OnDemandScript {
  file: string;
  /** The script's entry point. */
  entry: { contents: string; resolveDir: string };
}

/** A module with a `then` export is awaited by `import()`, like any promise. */
function loaderSource(file: string): string {
  return `export function then(resolve, reject) {
    const script = document.createElement("script");
    script.src = ${JSON.stringify(file)};
    script.onload = () => resolve(script.exports);
    script.onerror = () => reject(new Error(script.src + " could not be loaded."));
    document.head.append(script);
  }`;
}

/**
 * Keeps modules that are loaded with `import()` out of the page's script, and lists them in
 * `scripts`. esbuild's own splitting makes ES modules, which browsers refuse from file://.
 * Each script has its own copy of what it imports, so it shares no state with the page.
 */
export function modulesOnDemand(scripts: OnDemandScript[]): Plugin {
  return {
    name: "modules-on-demand",
    setup(build) {
      build.onResolve({ filter: /./ }, ({ path, kind, resolveDir }) => {
        if (kind !== "dynamic-import") return undefined;
        const file = `${parse(path).name}.js`;
        const contents = `import * as all from ${JSON.stringify(path)};
          document.currentScript.exports = all;`;
        if (!scripts.some((script) => script.file === file)) {
          scripts.push({ file, entry: { contents, resolveDir } });
        }
        return { path: file, namespace: "on-demand" };
      });
      build.onLoad({ filter: /./, namespace: "on-demand" }, ({ path }) => ({
        contents: loaderSource(path),
      }));
    },
  };
}
