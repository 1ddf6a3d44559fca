/** A replay in an address. It goes after the "#", which a browser sends to no server. */
import { fromBase64, toBase64 } from "../common/bytes.ts";
import { checkReplaySize, damaged, formatReplay, parseReplay } from "./format.ts";
import type { Replay } from "./replay.ts";

const PREFIX = "#replay=";
export const LINK_SOURCE = "The replay in the link";

/** Writes URL-safe base64, without the padding that chat programs drop from a link's end. */
export function fragmentOf(replay: Replay): string {
  const base64 = toBase64(new TextEncoder().encode(formatReplay(replay, { isCompact: true })));
  return PREFIX + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

export function hasReplay(fragment: string): boolean {
  return fragment.startsWith(PREFIX);
}

export function parseFragment(fragment: string): Replay {
  const base64 = fragment.slice(PREFIX.length);
  checkReplaySize(Math.floor((base64.length * 3) / 4), LINK_SOURCE);
  let bytes: Uint8Array;
  try {
    bytes = fromBase64(base64.replaceAll("-", "+").replaceAll("_", "/"));
  } catch {
    throw damaged(LINK_SOURCE, "it is incomplete, or has stray characters");
  }
  return parseReplay(new TextDecoder().decode(bytes), LINK_SOURCE);
}
