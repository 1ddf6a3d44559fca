import { markdownTable } from "markdown-table";
import { grouped } from "../../lib/common/words.ts";

export function printTable(rows: string[][]): void {
  console.log(`${markdownTable(rows)}\n`);
}

export function medianOf(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

/** Writes milliseconds as "median / worst". */
export function spread(values: number[]): string {
  if (values.length === 0) return "–";
  return `${medianOf(values).toFixed(1)} / ${Math.max(...values).toFixed(1)}`;
}

/** Writes the median of some counts of instructions, to the nearest thousand. */
export function thousands(values: number[]): string {
  return values.length ? grouped(Math.round(medianOf(values) / 1000) * 1000) : "–";
}

/** The mean of the second half less that of the first. Memory varies by a few from piece to piece. */
export function growthOf(values: number[]): number {
  const mean = (part: number[]): number => part.reduce((sum, value) => sum + value) / part.length;
  const half = values.length >> 1;
  return mean(values.slice(half)) - mean(values.slice(0, half));
}
