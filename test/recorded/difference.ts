/** Explains where two transcripts part. */
import type { Transcript } from "./transcript.ts";

/** These mark the colours that are not in the config's palette, as after a change of brightness. */
const SPARE_MARKS = "123456789#%&+=@$";
const MOST_COLOURS_LISTED = 8;

function timeOf(lines: string[], index: number): string {
  if (index >= lines.length) return "never";
  const atMs = lines.slice(0, index + 1).reduce((sum, line) => sum + Number.parseInt(line, 10), 0);
  return `at ${atMs} ms`;
}

function ledsAfter(frames: string[], index: number): number[] {
  const leds = [];
  for (const change of frames.slice(0, index + 1).flatMap((line) => line.split(" ").slice(1))) {
    const [led, entry] = change.split("=");
    leds[Number(led)] = Number.parseInt(entry, 16) | 0;
  }
  return leds;
}

/** The recorded frame beside the one that was shown, with an arrow at each row that differs. */
function twoPictures(console, recorded: number[], shown: number[]): string[] {
  const marks = new Map([[0, "."]]);
  for (const [entry, mark] of console.marks) marks.set(entry | 0, mark);
  const unknown = new Set([...recorded, ...shown].filter((entry) => !marks.has(entry ?? 0)));
  for (const [i, entry] of [...unknown].entries()) marks.set(entry, SPARE_MARKS[i] ?? "?");
  const [left, right] = [recorded, shown].map((leds): string[] =>
    Object.assign(Object.create(console), { marks, entryAt: (led) => leds[led] ?? 0 }).picture(),
  );
  const row = (first: string, second: string) => `${first.padEnd(8)}   ${second}`;
  return [
    row("recorded".padEnd(left[0].length), "shown"),
    ...left.map((text, y) => row(text, right[y]) + (text === right[y] ? "" : "  <")),
    ...[...unknown]
      .slice(0, MOST_COLOURS_LISTED)
      .map((entry) => `${marks.get(entry)} is 0x${(entry >>> 0).toString(16)}`),
  ];
}

function firstDifference(recorded: string[], made: string[]): number {
  const longer = made.length > recorded.length ? made : recorded;
  return longer.findIndex((_, index) => recorded[index] !== made[index]);
}

/** Throws at the first difference. `console` gives the layout of the LEDs and their colours' marks. */
export function expectSameTranscript(console, made: Transcript, recorded: Transcript): void {
  for (const kind of ["frames", "pins", "files"] as const) {
    const both = [recorded[kind], made[kind]];
    const index = firstDifference(recorded[kind], made[kind]);
    if (index < 0) continue;
    const [recordedAt, madeAt] = both.map((lines) => timeOf(lines, index));
    const [before, now] = both.map((lines) => lines[index]?.replace(/^\d+ /, "") ?? "nothing");
    const details =
      kind === "frames"
        ? twoPictures(console, ledsAfter(both[0], index), ledsAfter(both[1], index))
        : [`recorded: ${before}`, `now:      ${now}`];
    const heading = `The ${kind} differ from number ${index + 1}, recorded ${recordedAt} and now ${madeAt}.`;
    throw new Error([heading, "", ...details].join("\n"));
  }
}
