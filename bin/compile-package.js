// Compiles the package's entry to JavaScript with type declarations, so that importing it needs no
// TypeScript loader. npm runs this as `prepare`: before it packs, and for a git or folder install.
import { execSync } from "node:child_process";
import { existsSync, rmSync } from "node:fs";
import { buildSync } from "esbuild";

rmSync("compiled", { recursive: true, force: true });

buildSync({
  entryPoints: ["tools/index.ts"],
  // tools/node/paths.ts finds the package's root two folders above itself, and so must the bundle.
  outfile: "compiled/tools/index.js",
  bundle: true,
  packages: "external",
  platform: "node",
  format: "esm",
  target: "node20",
  keepNames: true,
});

if (existsSync("node_modules/typescript")) {
  execSync("tsc -p tsconfig.package.json", { stdio: "inherit" });
} else {
  console.error("The package has no types, since TypeScript is not installed. To get them, run:");
  console.error("  npm install --include=dev");
}
