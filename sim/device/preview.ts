/** The config on trial in the page. It starts as the user's flash.config.js, and is never saved. */
import builtFile from "tetruino:config";
import { type Config, type ConfigFile, parseConfig } from "../../lib/config/schema.ts";
import { Signal } from "../common/signal.ts";

/** The simulator's keys never reach the board. */
function asFlashed({ keys: _, ...flashed }: Config): string {
  return JSON.stringify(flashed);
}

export class Preview {
  /** As it would be written. */
  file: ConfigFile = builtFile;
  config: Config = parseConfig(builtFile);
  readonly changed = new Signal();

  private readonly built = asFlashed(this.config);

  /** Throws a `UserError`, and changes nothing, if the file is no config. */
  show(file: unknown): void {
    this.config = parseConfig(file, "The settings");
    this.file = file as ConfigFile;
    this.changed.emit();
  }

  reset(): void {
    this.show(builtFile);
  }

  /** Whether a board would get something else from flash.config.js than from this config. */
  differsFromBuilt(config: Config): boolean {
    return asFlashed(config) !== this.built;
  }
}
