/** Prints a Markdown table that also lines up in a terminal. */
export function printTable(rows: string[][]): void {
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  const line = (cells: string[]): string =>
    `| ${cells.map((cell, column) => cell.padEnd(widths[column])).join(" | ")} |`;
  const rule = widths.map((width) => "-".repeat(width));
  console.log(`${[rows[0], rule, ...rows.slice(1)].map(line).join("\n")}\n`);
}

export function worstOf(values: number[]): number {
  return values.reduce((worst, value) => Math.max(worst, value), 0);
}

/** As "median / worst". */
export function spread(values: number[]): string {
  if (values.length === 0) return "–";
  const median = values.toSorted((a, b) => a - b)[values.length >> 1];
  return `${Math.round(median)} / ${Math.round(worstOf(values))}`;
}
