/** Packs the font for the board. */
import { FONT_SHEETS } from "../../src/app/picture/font.ts";

/** A space is as wide as a digit. */
const SPACE = ["...", "...", "...", "...", "..."];

/** Each character's five rows. */
export const GLYPHS = new Map<string, string[]>([[" ", SPACE]]);
for (const sheet of FONT_SHEETS.trim().split("\n\n")) {
  const [characters, ...rows] = sheet.split("\n");
  [...characters].forEach((character, index) => {
    GLYPHS.set(
      character,
      rows.map((row) => row.split(" ")[index]),
    );
  });
}

function packGlyph(rows: string[]): number {
  let bits = 1;
  for (let x = rows[0].length - 1; x >= 0; x--) {
    for (let y = rows.length - 1; y >= 0; y--) bits = bits * 2 + Number(rows[y][x] === "#");
  }
  return bits;
}

export function packFont(): number[] {
  const font = [packGlyph(SPACE)];
  for (let code = "-".charCodeAt(0); code <= "Z".charCodeAt(0); code++) {
    font.push(packGlyph(GLYPHS.get(String.fromCharCode(code)) ?? SPACE));
  }
  return font;
}
