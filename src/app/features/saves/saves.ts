/** All that a console keeps through power-off. */
import { SETTINGS_RECORD } from "../../../formats/records.ts";
import type { StoredSettings } from "../../../formats/settings.ts";
import type { Parts } from "../../screens/parts.ts";
import { createPausedGameKeeper, type PausedGameKeeper } from "./paused-game.ts";
import { createRecords } from "./records.ts";
import { type BestResults, createScores } from "./scores.ts";

export interface Saves {
  scores: BestResults;
  pausedGame: PausedGameKeeper;
  loadSettings(): void;
  saveSettings(): void;
}

export function createSaves(parts: Parts): Saves {
  const { hal, settings } = parts;
  const records = createRecords(hal);
  const scores = createScores(parts, records);
  const pausedGame = createPausedGameKeeper(parts, records);
  return {
    scores,
    pausedGame,
    loadSettings: () => settings.adopt(records.load<StoredSettings>(SETTINGS_RECORD) || []),
    saveSettings: () => records.save(SETTINGS_RECORD, settings.toStored()),
  };
}
