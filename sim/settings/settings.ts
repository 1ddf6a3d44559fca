/** Edits the previewed config, and exports it as flash.config.js. */

import { UserError } from "../../lib/common/user-error.ts";
import type { ConfigFile } from "../../lib/config/schema.ts";
import {
  alertBox,
  attempt,
  button,
  download,
  element,
  group,
  hint,
  labelled,
  row,
} from "../common/dom.ts";
import type { Preview } from "../device/preview.ts";
import type { KeyBindings } from "../input/key-bindings.ts";
import { configSource } from "./config-source.ts";
import { controlFor } from "./controls.ts";
import { FIELDS, type Field, type Section } from "./fields.ts";

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new UserError(`That is not JSON: ${(error as Error).message}. Use double quotes.`);
  }
}

/** Adds the keys to a config as they work on the page, if any were rebound. */
function withKeys(file: ConfigFile, bindings: KeyBindings): ConfigFile {
  return Object.keys(bindings.changes).length ? { ...file, keys: bindings.all() } : file;
}

export function mountSettings(
  container: HTMLElement,
  preview: Preview,
  bindings: KeyBindings,
): void {
  /** The edited config. It may be invalid for a while, since some changes take two steps. */
  let draft: ConfigFile;
  const problem = alertBox();
  const json = element("textarea", { rows: 8, spellcheck: false });
  const exportButton = button("Export flash.config.js", () =>
    download("flash.config.js", configSource(withKeys(preview.file, bindings))),
  );

  const change = (action: () => void): void => {
    exportButton.disabled = !attempt(problem, action);
  };

  const setting = (section: Section, key: string, field: Field): Node => {
    const { node, read, show } = controlFor(field);
    node.onchange = () => {
      draft = { ...draft, [section]: { ...draft[section], [key]: read() } };
      json.value = JSON.stringify(draft, null, 2);
      change(() => preview.show(parseJson(json.value)));
    };
    preview.changed.follow(() => show(Reflect.get(preview.config[section], key)));
    return labelled(field.label, node);
  };

  const sections = Object.entries(FIELDS).map(([section, fields]) =>
    group(
      section,
      ...Object.entries(fields).map(([key, field]) => setting(section as Section, key, field)),
    ),
  );
  json.onchange = () => change(() => preview.show(parseJson(json.value)));
  preview.changed.follow(() => {
    draft = preview.file;
    json.value = JSON.stringify(draft, null, 2);
  });

  const undo = button("Undo all", () => change(() => preview.reset()));
  container.append(
    hint(
      "Each change restarts the handheld. Your flash.config.js and your saves are left as they " +
        "are: no score is kept while these settings differ from it.",
    ),
    ...sections,
    group("Everything else", element("label", {}, "The whole config, as JSON", json)),
    element("div", { className: "footer" }, problem, row(exportButton, undo)),
  );
}
