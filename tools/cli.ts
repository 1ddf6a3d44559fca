import { readdirSync, readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { Command } from "commander";
import { UserError } from "../lib/common/user-error.ts";
import { packagePath } from "./node/paths.ts";

/** What each file in commands/ exports. */
interface CommandModule {
  register(program: Command): void;
}

const { version, description } = JSON.parse(readFileSync(packagePath("package.json"), "utf8"));
const program = new Command("tetruino")
  .description(description)
  .version(version)
  .showHelpAfterError("Add --help to see what this command takes.");

for (const file of readdirSync(packagePath("tools/commands")).sort()) {
  const url = pathToFileURL(packagePath("tools/commands", file));
  const command: CommandModule = await import(url.href);
  command.register(program);
}

try {
  await program.parseAsync();
} catch (error) {
  const isSystemRefusal = error instanceof Error && "syscall" in error;
  if (!(error instanceof UserError || isSystemRefusal)) throw error;
  console.error(`error: ${error.message}`);
  process.exitCode = 1;
}
