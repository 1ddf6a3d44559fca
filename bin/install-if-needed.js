// Lets `npm start` and `npm test` be the first thing run in a fresh clone.
import { execSync } from "node:child_process";
import { existsSync } from "node:fs";

if (!existsSync(new URL("../node_modules/esbuild", import.meta.url))) {
  console.error("Installing dependencies, this once.");
  // Windows can start npm only through a shell. `npm install -g` would pass its own flag down.
  execSync("npm ci --include=dev --global=false --prefer-offline --no-audit --no-fund", {
    stdio: ["ignore", process.stderr, process.stderr],
  });
}
