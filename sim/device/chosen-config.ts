/** The config on show: flash.config.js with the user's edits, which the browser remembers. */
import * as z from "zod";
import { UserError } from "../../lib/common/user-error.ts";
import { rebase } from "../../lib/console/config/edits.ts";
import { isSameData, type Section } from "../../lib/console/config/literal.ts";
import { type Config, type ConfigFile, parseConfig } from "../../lib/console/config/schema.ts";
import { Signal } from "../common/signal.ts";
import { readStored } from "../common/storage.ts";
import { Undoable, type Way } from "../common/undoable.ts";

const section = z.record(z.string(), z.unknown());

const storedSchema = z.object({
  version: z.literal(1),
  /** The flash.config.js that was edited, so that a later change to that file can be told. */
  base: section,
  edited: section,
  /** The text of an imported config. */
  text: z.string().optional(),
});

const SITE_CHECKED = parseConfig(SITE_CONFIG.file);

export class ChosenConfig {
  /** The config as it is being edited. It may be invalid for a while, as some changes take two steps. */
  draft: Section = SITE_CONFIG.file;
  /** What is wrong with the draft, if anything. */
  problem = "";
  /** The latest draft that was valid: as written, and with every default filled in. */
  file: ConfigFile = SITE_CONFIG.file;
  config: Config = SITE_CHECKED;
  /** Whether it came in the address. The user's own is then left as it is. */
  isFromLink = false;
  readonly changed = new Signal();
  readonly historyChanged = new Signal();

  private readonly saved = new Undoable("tetruino.config");
  private importedText?: string;
  /** What was stored when the draft was last worked out. */
  private storedAtDraft: Section = SITE_CONFIG.file;

  constructor() {
    this.saved.replaced.listen(() => this.isFromLink || this.restore());
    for (const signal of [this.changed, this.saved.historyChanged])
      signal.listen(() => this.historyChanged.emit());
    this.restore();
  }

  /** The flash.config.js whose comments an export keeps. */
  get text(): string | undefined {
    return this.importedText ?? SITE_CONFIG.text;
  }

  /** Gives the config to build, unless the one on show is invalid. */
  checked(): Config {
    if (this.problem) throw new UserError(this.problem);
    return this.config;
  }

  /** `change` is what Undo calls it. A draft that is not valid is shown, and is not stored. */
  edit(draft: Section, change: string): void {
    if (this.isFromLink) {
      this.show(draft);
    } else {
      // Another tab's edit may not have been heard of yet, and is checked together with this one.
      const { file, text } = this.stored();
      this.importedText = text;
      const isAlone = isSameData(file, this.storedAtDraft);
      if (this.show(isAlone ? draft : (rebase(this.storedAtDraft, file, draft) as Section)))
        this.store(change);
      this.storedAtDraft = this.stored().file;
    }
    this.changed.emit();
  }

  /** Makes this the user's own config. Throws a `UserError`, and changes nothing, if it is not valid. */
  replace(file: Section, source: string, change: string, text?: string): void {
    parseConfig(file, source);
    this.isFromLink = false;
    this.importedText = text;
    this.show(file);
    this.store(change);
    this.restore();
  }

  reset(): void {
    this.replace(SITE_CONFIG.file, "The settings", "the reset");
  }

  keepLink(): void {
    this.replace(this.draft, "The settings", "keeping a link's settings", this.importedText);
  }

  /** An edit that is not valid has not been stored, so it is the first to be taken back. */
  next(way: Way): string | undefined {
    if (this.isFromLink) return undefined;
    return way === "undo" && this.isUnstored
      ? "the edits that have an error"
      : this.saved.next(way);
  }

  step(way: Way): void {
    if (way === "undo" && this.isUnstored) this.restore();
    else this.saved.step(way);
  }

  /** Throws a `UserError`, and changes nothing, if the link's config is not valid. */
  visit(file: Section): void {
    parseConfig(file, "The settings in the link");
    this.isFromLink = true;
    this.show(file);
    this.changed.emit();
  }

  /** Goes back to the user's own config. */
  restore(): void {
    const { file, text } = this.stored();
    this.isFromLink = false;
    this.importedText = text;
    this.storedAtDraft = file;
    this.show(SITE_CONFIG.file);
    this.show(file);
    this.changed.emit();
  }

  private get isUnstored(): boolean {
    return !isSameData(this.draft, this.storedAtDraft);
  }

  private show(draft: Section): boolean {
    this.draft = draft;
    try {
      this.config = draft === SITE_CONFIG.file ? SITE_CHECKED : parseConfig(draft, "The settings");
      this.file = draft;
      this.problem = "";
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      this.problem = error.message;
    }
    return !this.problem;
  }

  private stored(): { file: Section; text?: string } {
    const stored = readStored(this.saved.key, storedSchema);
    if (!stored) return { file: SITE_CONFIG.file };
    return {
      file: rebase(stored.base, stored.edited, SITE_CONFIG.file) as Section,
      text: stored.text,
    };
  }

  private store(change: string): void {
    const { file: edited, importedText: text } = this;
    const isAsBuilt = isSameData(edited, SITE_CONFIG.file) && !text;
    const stored = { version: 1, base: SITE_CONFIG.file, edited, text };
    this.saved.set(isAsBuilt ? "" : JSON.stringify(stored), change);
  }
}
