import { markdownTable } from "markdown-table";

export function printTable(rows: string[][]): void {
  console.log(`${markdownTable(rows)}\n`);
}

export function worstOf(values: number[]): number {
  return values.reduce((worst, value) => Math.max(worst, value), 0);
}

/** Writes the values as "median / worst". */
export function spread(values: number[]): string {
  if (values.length === 0) return "–";
  const median = values.toSorted((a, b) => a - b)[values.length >> 1];
  return `${Math.round(median)} / ${Math.round(worstOf(values))}`;
}
