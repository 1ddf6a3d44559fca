/** What a flash does to the saves, once the board has switched to the new game. */

import {
  type Archive,
  type Arrangement,
  arrange,
  combine,
  otherFingerprints,
  withFingerprint,
} from "./archive.ts";
import type { Saves } from "./files.ts";
import type { SaveNeeds } from "./needs.ts";
import { OPTIONS_RECORD, type Records, recordsIn } from "./records.ts";
import { settingsShape } from "./shapes.ts";

/** A saved setting has its stamp above its value: see src/app/options/settings.ts. */
const VALUE_BITS = 5;
const NOT_SAVED = 0;

/**
 * Forgets the saved settings that the config has changed, and returns their keys. The game ignores
 * them already, but would take them up again if the config were changed back.
 */
function forgetChangedSettings(records: Records, { settings }: SaveNeeds): string[] {
  const saved = settingsShape.safeParse(records.get(OPTIONS_RECORD)).data;
  if (!saved) return [];
  const keys = new Set<string>();
  settings.forEach(({ key, stamp }, setting) => {
    if (!saved[setting] || saved[setting] >> VALUE_BITS === stamp) return;
    saved[setting] = NOT_SAVED;
    keys.add(key);
  });
  records.set(OPTIONS_RECORD, saved);
  return [...keys];
}

/** Such as "scores and a paused game of other game options (1a2b3c)"; "" if there are none. */
export function describeOthers(records: Records, own: string): string {
  const others = otherFingerprints(records, own);
  const has = (kind: string): boolean => others.some((other) => records.has(`${kind}.${other}`));
  const kinds = [has("best") && "scores", has("game") && "a paused game"].filter(Boolean);
  return others.length ? `${kinds.join(" and ")} of other game options (${others.join(", ")})` : "";
}

/** Decides where each record belongs under a new config, and what to tell the user about it. */
export function adaptSaves(
  onBoard: Saves,
  archive: Archive,
  needs: SaveNeeds,
): { wanted: Arrangement; notes: string[] } {
  const held = recordsIn(onBoard);
  const all = combine(held, archive.records);
  const changedKeys = forgetChangedSettings(all, needs);
  const wanted = arrange(all, onBoard, needs, archive);

  const notes: string[] = [];
  if (changedKeys.length > 0) {
    notes.push(
      `The config has changed, and replaces what was saved for ${changedKeys.join(", ")}. ` +
        "Other saved settings stay.",
    );
  }
  if (withFingerprint(archive.records, needs.fingerprint).size > 0) {
    notes.push(`Brought the saves of these game options back from ${archive.location}.`);
  }
  const kept = describeOthers(wanted.board, needs.fingerprint);
  if (kept) notes.push(`The board has ${kept}: kept, but neither ranked nor resumed.`);
  const moved = new Map([...wanted.archive].filter(([record]) => held.has(record)));
  if (moved.size > 0) {
    notes.push(
      `To make room, moved ${describeOthers(moved, needs.fingerprint)} to ${archive.location}. ` +
        "Flashing those options from here brings them back.",
    );
  }
  return { wanted, notes };
}
