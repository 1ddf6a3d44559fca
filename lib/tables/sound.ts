/** The values of src/app/sound/constants.ts. */
import type * as SoundConstants from "../../src/app/sound/constants.ts";

const NOTE_UNIT_MS = 30;
const UNITS_PER_QUAVER = 7;

/**
 * Korobeiniki, a Russian folk song of the 1860s, for one voice: the verse, and then the refrain
 * answered an octave lower. A note is its name and its length in quavers; "-" is a rest.
 */
const TUNE = `
  E6:2 B5:1 C6:1 D6:2 C6:1 B5:1   A5:3 C6:1 E6:2 D6:1 C6:1
  B5:3 C6:1 D6:2 E6:2             C6:2 A5:2 A5:3 -:1
  D6:3 F6:1 A6:2 G6:1 F6:1        E6:3 C6:1 E6:2 D6:1 C6:1
  B5:3 C6:1 D6:2 E6:2             C6:2 A5:2 A5:3 -:1
  D5:3 F5:1 A5:2 G5:1 F5:1        E5:3 C5:1 E5:2 A5:2
  G#5:3 A5:1 B5:2 E6:2            C6:2 B5:2 A5:3 -:1`;

/** By `Effect`, with lengths in units. */
const EFFECTS = [
  "A4:1",
  "E5:1",
  "A3:2",
  "E5:2 A5:2 E6:3",
  "A5:2 C#6:2 E6:2 A6:6",
  "E5:5 C5:5 A4:5 E4:12",
  "A6:3",
];

const SEMITONES = "C C# D D# E F F# G G# A A# B".split(" ");

function hertzOf(name: string): number {
  if (name === "-") return 0;
  const fromA4 = SEMITONES.indexOf(name.slice(0, -1)) - 9 + 12 * (Number(name.at(-1)) - 4);
  return Math.round(440 * 2 ** (fromA4 / 12));
}

function packPhrase(phrase: string, unitsPerBeat: number): number[] {
  const notes = phrase
    .trim()
    .split(/\s+/)
    .map((note) => note.split(":"));
  const packed = notes.flatMap(([name, beats], index) => {
    const note = (hertzOf(name) << 5) | (Number(beats) * unitsPerBeat);
    // Two notes of one pitch would run together without a short rest.
    return notes[index + 1]?.[0] === name ? [note - 1, 1] : [note];
  });
  return [...packed, 0];
}

export function bakeSound(): typeof SoundConstants {
  const notes = packPhrase(TUNE, UNITS_PER_QUAVER);
  const starts: number[] = [];
  for (const effect of EFFECTS) {
    starts.push(notes.length);
    notes.push(...packPhrase(effect, 1));
  }
  return { NOTES: Int32Array.from(notes), NOTE_UNIT_MS, EFFECT_STARTS: Int32Array.from(starts) };
}
