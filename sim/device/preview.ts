/** The config that the page previews. It starts as flash.config.js, and is never saved. */
import builtFile from "tetruino:config";
import { type Config, type ConfigFile, parseConfig } from "../../lib/config/schema.ts";
import { Signal } from "../common/signal.ts";

/** The part of a config that reaches the board, as text to compare. Keyboard keys never do. */
function asFlashed({ keys: _, ...flashed }: Config): string {
  return JSON.stringify(flashed);
}

export class Preview {
  /** The config as flash.config.js would hold it, with no defaults filled in. */
  file: ConfigFile = builtFile;
  config: Config = parseConfig(builtFile);
  readonly changed = new Signal();

  private readonly built = asFlashed(this.config);

  /** Throws a `UserError`, and changes nothing, if the file is not a valid config. */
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
