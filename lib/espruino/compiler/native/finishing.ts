/** What can be done to a function only once it is known which calls it makes, after outlining. */
import { branch, branchToFailure, type Item, isInstruction, Label, roleOf } from "./assembler.ts";
import * as t from "./thumb.ts";
import { LR, PC } from "./thumb.ts";

/** A short branch reaches a little further than this. */
const NEAR_BYTES = 240;

/**
 * A function that saves only LR need not, if it calls nothing or only ends in a call of a function.
 * Any other routine has to be called, so that a failure in it names its caller.
 */
export function withoutNeedlessFrame(items: Item[], functions: Set<Label>): Item[] {
  const [label, opening, ...rest] = items;
  const end = rest.findIndex((item) => isInstruction(item, t.pop(PC)));
  if (!isInstruction(opening, t.push(LR)) || end < 0) return items;
  const last = end > 0 ? roleOf(rest[end - 1])?.calls : undefined;
  const endsInCall = !!last && functions.has(last);
  const body = rest.slice(0, end - +endsInCall);
  if (body.some((item) => roleOf(item)?.calls)) return items;
  return [label, ...body, endsInCall ? branch(last) : t.bx(LR), ...rest.slice(end + 1)];
}

/** A function ends in its call of `fail`, which it has no use for if outlining took all its checks. */
export function withoutNeedlessFailure(items: Item[], fail: Label): Item[] {
  const isNeeded = items.some((item) => roleOf(item)?.failsIf !== undefined);
  return !isNeeded && roleOf(items[items.length - 1])?.calls === fail ? items.slice(0, -2) : items;
}

/** A check for overflow that is far from its function's failure goes by way of a later check. */
export function withRelayedChecks(items: Item[]): Item[] {
  const backwards: Item[] = [];
  let [relay, distance]: [Label | undefined, number] = [undefined, 0];
  let nearest: { label: Label; distance: number } | undefined;
  for (const item of items.toReversed()) {
    distance += item instanceof Label ? 0 : Array.isArray(item) ? 2 * item.length : 4;
    if (roleOf(item)?.failsIf !== t.VS) {
      backwards.push(item);
      continue;
    }
    if (distance > NEAR_BYTES && nearest)
      [relay, distance] = [nearest.label, distance - nearest.distance];
    nearest = { label: new Label(), distance };
    backwards.push(relay ? branchToFailure(relay, t.VS) : item, nearest.label);
  }
  return backwards.reverse();
}
