// Part of `npm run lint`. Biome finds cycles between files, but not those between folders.
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";

/** By folder: the folders that it imports from, each with one file that does. */
const imports = new Map();
for (const top of process.argv.slice(2)) {
  const files = readdirSync(top, { recursive: true }).filter((name) => name.endsWith(".ts"));
  for (const file of files.map((name) => join(top, name))) {
    const folder = dirname(file);
    if (!imports.has(folder)) imports.set(folder, new Map());
    for (const [, path] of readFileSync(file, "utf8").matchAll(
      /(?:from |import\(?) ?"(\.[^"]+)"/g,
    )) {
      const target = dirname(join(folder, path));
      if (target !== folder) imports.get(folder).set(target, file);
    }
  }
}

const cleared = new Set();
function follow(folder, trail) {
  const start = trail.findIndex((step) => step.folder === folder);
  if (start >= 0) {
    const steps = trail.slice(start).map(({ file, target }) => `  ${file} imports from ${target}`);
    console.error(["These folders import each other in a circle:", ...steps].join("\n"));
    process.exit(1);
  }
  if (cleared.has(folder)) return;
  for (const [target, file] of imports.get(folder) ?? []) {
    follow(target, [...trail, { folder, file, target }]);
  }
  cleared.add(folder);
}
for (const folder of imports.keys()) follow(folder, []);
