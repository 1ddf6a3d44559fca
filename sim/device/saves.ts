/** Chooses a game's saves. Only the built config gets the player's own. The rest are temporary. */
import type { Config } from "../../lib/config/schema.ts";
import { type Files, filesInMemory, lastingFiles } from "../platform/store.ts";
import type { Preview } from "./preview.ts";

/** The two files of the menu's record: see src/app/saves/records.ts. */
const MENU_FILES = ["tetruino.save.options.0", "tetruino.save.options.1"];

export class Saves {
  private readonly own = lastingFiles();
  /** A previewed config keeps its saves through a restart, until the config changes. */
  private readonly previewed = new WeakMap<Config, Files>();

  constructor(private readonly preview: Preview) {}

  filesFor(config: Config): Files {
    if (!this.preview.differsFromBuilt(config)) return this.own;
    const files = this.previewed.get(config) ?? this.scratch();
    this.previewed.set(config, files);
    return files;
  }

  /** Makes temporary saves that hold only the player's menu choices, such as colours. */
  scratch(): Files {
    const files = filesInMemory();
    for (const name of MENU_FILES) files.writeFile(name, this.own.readFile(name) ?? "");
    return files;
  }
}
