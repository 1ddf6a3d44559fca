/** Linking the game does not depend on the config, so a command keeps it from one build to the next. */
import { GAME_ENTRY, GAME_LINK_KEY } from "../../lib/console/build/firmware.ts";
import { bundlerOn, type Linked } from "../../lib/espruino/compiler/stages/bundler.ts";
import { keptOrMade, type Made } from "./kept.ts";

interface KeptLink {
  linked: Linked;
  /** The paths of the sources that went into it. */
  inputs: string[];
}

async function link(): Promise<Made<KeptLink>> {
  const { buildInPackage, inputsOf } = await import("./firmware.ts");
  const inputs: string[] = [];
  const linked = await bundlerOn(async (options) => {
    const result = await buildInPackage({ ...options, metafile: true });
    inputs.push(...inputsOf(result));
    return result;
  })(GAME_ENTRY);
  return { value: { linked, inputs }, inputs };
}

/** The page and its firmware are built side by side, and wait for the same link. */
let underWay: Promise<KeptLink> | undefined;

export function keptLink(): Promise<KeptLink> {
  underWay ??= keptOrMade("linked", GAME_LINK_KEY, link).finally(() => {
    underWay = undefined;
  });
  return underWay;
}
