/** Numbers and times, as the matrix shows them. */
import type { PictureTables } from "../base/tables.ts";
import type { Page } from "./pages.ts";

/** Puts a number under its label. Digits that fit are stacked rather than scrolled, and go first. */
export function numberPage(tables: PictureTables, label: string, value: number): Page {
  const digitsPerLine = (tables.MATRIX_WIDTH + 1) >> 2;
  const digits = `${value}`;
  const stack: Page = [];
  for (let end = digits.length; end > 0; end -= digitsPerLine) {
    stack.unshift(digits.substring(end - digitsPerLine, end));
  }
  // Spaces are as wide as digits, which keeps the columns lined up.
  while (stack[1] && stack[0].length < digitsPerLine) stack[0] = ` ${stack[0]}`;

  if (stack.length < tables.SPACED_LINES) return [label].concat(stack);
  return stack.length > 2 && stack.length <= tables.PACKED_LINES ? stack : [label, digits];
}

/** Gives minutes, seconds and hundredths, such as 1:07.25. */
export function timeText(ms: number): string {
  const twoDigits = (value: number): string => `${(value | 0) + 100}`.slice(1);
  return `${(ms / 60000) | 0}:${twoDigits((ms / 1000) % 60)}.${twoDigits((ms % 1000) / 10)}`;
}
