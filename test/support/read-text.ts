import { GLYPHS } from "../../lib/tables/font.ts";

const BY_WIDTH = [...GLYPHS]
  .filter(([character]) => character !== " ")
  .sort((a, b) => b[1][0].length - a[1][0].length);

/** The whole characters in five rows of pixels, or undefined if nothing there can be read. */
function readLine(rows: string[]): string | undefined {
  const bits = rows.map((row) => `.${row.replace(/[^.]/g, "#")}.`);
  let text = "";
  for (let x = 0; x < bits[0].length; x++) {
    const found = BY_WIDTH.find(([, glyph]) =>
      glyph.every((row, y) => bits[y].startsWith(`.${row}.`, x)),
    );
    text += found?.[0] ?? "";
    x += found?.[1][0].length ?? 0;
  }
  return /\w/.test(text) ? text : undefined;
}

/** The lines of text in a picture, from the top. Characters cut by the edge are left out. */
export function readText(picture: string[]): string[] {
  const lines = [];
  for (let y = 0; y + 5 <= picture.length; y++) {
    const line = readLine(picture.slice(y, y + 5));
    if (line) lines.push(line);
    if (line) y += 4;
  }
  return lines;
}

/** Each different thing that can be read over a while, with a slash between lines. */
export function watchText(console, ms: number): string[] {
  const seen = [];
  for (let elapsedMs = 0; elapsedMs < ms; elapsedMs += 45) {
    const text = readText(console.wait(45).picture()).join("/");
    if (text !== seen.at(-1)) seen.push(text);
  }
  return seen;
}
