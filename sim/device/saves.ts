/** The player's saves belong to the built config. A scenario or a preview gets some to throw away. */
import type { Config } from "../../lib/config/schema.ts";
import { type Files, filesInMemory, lastingFiles } from "../platform/store.ts";
import type { Preview } from "./preview.ts";

/** The two files of the menu's record: see src/app/saves/records.ts. */
const MENU_FILES = ["tetruino.save.options.0", "tetruino.save.options.1"];

export class Saves {
  private readonly own = lastingFiles();
  /** Kept through a restart, for as long as that config is previewed. */
  private readonly previewed = new WeakMap<Config, Files>();

  constructor(private readonly preview: Preview) {}

  filesFor(config: Config): Files {
    if (!this.preview.differsFromBuilt(config)) return this.own;
    const files = this.previewed.get(config) ?? this.scratch();
    this.previewed.set(config, files);
    return files;
  }

  /** With the player's choices in the menu, such as buttons and colours, and nothing else. */
  scratch(): Files {
    const files = filesInMemory();
    for (const name of MENU_FILES) files.writeFile(name, this.own.readFile(name) ?? "");
    return files;
  }
}
