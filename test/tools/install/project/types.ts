// Type-checked in the user's project, and never run. Each expected error shows a type is not `any`.
import {
  buildFirmware,
  type ConfigFile,
  createGame,
  loadConfig,
  parseConfig,
  withLink,
} from "tetruino";
import type { ConfigFile as ConfigFileAtOldPath } from "tetruino/tools/config/schema.ts";
import { Repl } from "tetruino/tools/flash/repl.ts";

const file: ConfigFileAtOldPath = { matrix: { driver: "apa102" } } satisfies ConfigFile;
// @ts-expect-error A width is a number.
export const wrong: ConfigFile = { matrix: { width: "ten" } };

export const image: Uint8Array = (await buildFirmware(parseConfig(file))).image;
// @ts-expect-error A config as written has not been checked.
await buildFirmware(file);

export const score: number = createGame({ game: { rules: "modern" } })
  .clone()
  .outcome().score;
// @ts-expect-error There is no such action.
createGame().act("jump");

export const seconds: number = await withLink(await loadConfig(), undefined, async (link) =>
  (await Repl.connect(link)).evaluate<number>("getTime()"),
);
