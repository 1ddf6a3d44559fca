/** The work from a button's edge to the first bit on the wire, for each action in each ruleset. */
import { withNative } from "../../support/firmware.ts";
import { Handheld } from "../../support/handheld.ts";
import { Counter, costOf, sumOf } from "./counter.ts";
import type { Site, Work } from "./instrument.ts";

const PIECES = 6;

export interface Press extends Work {
  cost: number;
  sites: Site[];
}

export const configFor = (rules: string) =>
  withNative(false, rules === "classic" ? {} : { game: { rules } });

/** Returns each action's presses, cheapest first, on today's firmware unless `source` is another. */
export async function countActions(rules: string, source?: string) {
  const handheld = await Handheld.flashed(configFor(rules));
  const { board } = handheld;
  board.globals.E.hwRand = () => 1;
  const counter = new Counter(board, source ?? handheld.source);
  handheld.wait(7000).tap("start").wait(2500);

  const presses: Record<string, Press[]> = {};
  for (let piece = 0; piece < PIECES; piece++) {
    const side = piece % 2 ? "right" : "left";
    const hold = rules === "modern" ? [["hold", "hold"]] : [];
    const moves = Array(3).fill(["move", side]);
    for (const [action, button] of [...hold, ["turn", "rotateRight"], ...moves, ["drop", "drop"]]) {
      const writes = board.writes.length;
      const sites = counter.count(() => handheld.press(button));
      const work = sumOf(sites);
      presses[action] ??= [];
      // A piece against a wall, or one that cannot turn, draws nothing.
      if (board.writes.length > writes)
        presses[action].push({ ...work, sites, cost: costOf(work) });
      handheld.wait(50).release(button).wait(90);
    }
  }
  for (const list of Object.values(presses)) list.sort((a, b) => a.cost - b.cost);
  return presses;
}

export const medianOf = (presses: Press[]): Press => presses[presses.length >> 1];
