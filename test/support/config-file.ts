import { writeFileSync } from "node:fs";
import { join } from "node:path";

/** Saves a config in a folder, by default under the name that commands look for. */
export function writeConfig(folder: string, config, name = "flash.config.js"): void {
  writeFileSync(join(folder, name), `export default ${JSON.stringify(config)};`);
}
