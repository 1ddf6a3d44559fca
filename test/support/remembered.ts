/** Most tests use one of a few configs, so a worker checks each, and makes its tables, only once. */
import { parseConfig } from "../../lib/console/config/schema.ts";
import { tablesFor } from "../../lib/console/tables/index.ts";
import { keepLatest } from "./keep-latest.cjs";

const MOST_KEPT = 200;

function remembering(make) {
  const kept = keepLatest(MOST_KEPT);
  return (given) => kept(JSON.stringify(given), () => make(given));
}

/** What these give is shared between suites, and must not be changed. */
export const configOf = remembering(parseConfig);
export const tablesOf = remembering(tablesFor);
