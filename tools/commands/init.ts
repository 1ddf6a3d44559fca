import { readFileSync, writeFileSync } from "node:fs";
import { relative, sep } from "node:path";
import type { Command } from "commander";
import { UserError } from "../../lib/common/user-error.ts";
import { packagePath } from "../node/paths.ts";

export function register(program: Command): void {
  program
    .command("init")
    .description("write a commented flash.config.js, with every default, in this folder")
    .action(run);
}

/** A file of this package, as the new config can refer to it. */
function pathFromHere(file: string): string {
  const path = relative(process.cwd(), packagePath(file)).replaceAll(sep, "/");
  return /^(\.\.\/|\w:)/.test(path) ? path : `./${path}`;
}

async function run(): Promise<void> {
  const { CONFIG_FILE, findConfigFile } = await import("../node/config-file.ts");
  const existing = findConfigFile();
  if (existing) {
    throw new UserError(`${existing} is here already. To start afresh, rename or delete it first.`);
  }
  const template = readFileSync(packagePath(CONFIG_FILE), "utf8");
  const text = template
    .replace("./tools/config/schema.ts", () => pathFromHere("tools/config/schema.ts"))
    .replace("docs/configuration.md", () => pathFromHere("docs/configuration.md"));
  writeFileSync(CONFIG_FILE, text, { flag: "wx" });
  console.log(`Wrote ${CONFIG_FILE}. Edit it to match your hardware, then:`);
  console.log("  tetruino sim     plays it in a browser");
  console.log("  tetruino flash   puts it on the board");
}
