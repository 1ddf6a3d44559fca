/** Times the recorded games, and labels each callback with its action. */

import { parseConfig } from "../../lib/config/schema.ts";
import { type Recording, readRecordings } from "../recorded/recordings.ts";
import { firmwareFor } from "../support/firmware.ts";
import { type Label, labelCallbacks } from "./label.ts";
import { type Callback, measure, type Session } from "./measure.ts";

export type Sample = Callback & Label;

export interface Group {
  name: string;
  recordings: Recording[];
  games: Sample[][];
}

export async function sessionOf({ config, seed, moves }: Recording): Promise<Session> {
  return { program: (await firmwareFor(config)).image, config: parseConfig(config), seed, moves };
}

export async function timeGame(recording: Recording): Promise<Sample[]> {
  const callbacks = measure(await sessionOf(recording));
  const labels = labelCallbacks(recording);
  if (labels.length !== callbacks.length) {
    throw new Error(`${recording.name} ran differently on Espruino and on Node.`);
  }
  return callbacks.map((callback, index) => ({ ...callback, ...labels[index] }));
}

export async function timeGroups(gamesPerGroup: number): Promise<Group[]> {
  const all = readRecordings();
  const groups: Group[] = [];
  for (const name of new Set(all.map(({ group }) => group))) {
    const recordings = all.filter(({ group }) => group === name).slice(0, gamesPerGroup);
    const games: Sample[][] = [];
    for (const recording of recordings) games.push(await timeGame(recording));
    groups.push({ name, recordings, games });
  }
  return groups;
}

/** Holds left and right in turn from the start of a game, so that one is always repeating. */
export function withDirectionHeld(recording: Recording): Recording {
  return { ...recording, moves: `300S20s${"L600Rl600r".repeat(6)}` };
}

/** The callbacks of the demo's first 15 seconds, after the one that starts it. */
export async function timeDemo(recording: Recording): Promise<Sample[]> {
  const samples = await timeGame({ ...recording, moves: "35000" });
  return samples.filter(({ atMs }) => atMs > 20_100);
}
