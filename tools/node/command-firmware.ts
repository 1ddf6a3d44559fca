/** The game as the commands build it: once for each config and each state of the source. */
import { setImmediate } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import type { GameFirmware } from "../../lib/console/build/firmware.ts";
import { buildKeyOf } from "../../lib/console/build/ready.ts";
import { sizeOnBoard } from "../../lib/console/config/notes.ts";
import type { Config } from "../../lib/console/config/schema.ts";
import { locatorFor } from "../../lib/espruino/compiler/locate.ts";
import type { Firmware, NativeFunction } from "../../lib/espruino/compiler/program.ts";
import { replaceFile } from "./files.ts";
import { keptOrMade, type Made } from "./kept.ts";

type PlainFirmware = Omit<GameFirmware, "locate" | "nativeFunctions" | "rebuild"> & {
  functions: NativeFunction[];
};

/**
 * V8's flags for a build, each with its usual value. V8 optimises the passes again for each new shape
 * of node, which one build is too short to win back, so it is told to do that later and less deeply.
 */
const FLAGS = [
  ["--no-turbo-inlining", "--turbo-inlining"],
  ["--max-optimized-bytecode-size=400", "--max-optimized-bytecode-size=61440"],
  // A node that is born among old objects keeps all that it holds alive long after it is dropped.
  ["--no-allocation-site-pretenuring", "--allocation-site-pretenuring"],
  // Later Nodes have no such flag.
  ...(process.version.startsWith("v20.")
    ? [["--interrupt-budget=130000", "--interrupt-budget=67584"]]
    : []),
];

async function buildPlain(config: Config): Promise<Made<PlainFirmware>> {
  const { keptLink } = await import("./kept-link.ts");
  // esbuild is a process of its own, and links while this one works the tables out.
  const linking = keptLink();
  linking.catch(() => {});
  await setImmediate();
  const { firmwareFrom } = await import("../../lib/console/build/firmware.ts");
  for (const [forBuild] of FLAGS) setFlagsFromString(forBuild);
  try {
    const firmware = await firmwareFrom(async () => (await linking).linked, config);
    const { locate: _, rebuild: __, nativeFunctions, ...plain } = firmware;
    return { value: { ...plain, functions: nativeFunctions() }, inputs: (await linking).inputs };
  } finally {
    for (const [, usual] of FLAGS) setFlagsFromString(usual);
  }
}

export async function commandFirmware(config: Config): Promise<GameFirmware> {
  const { functions, ...plain } = await keptOrMade("firmware", buildKeyOf(config), () =>
    buildPlain(config),
  );
  return {
    ...plain,
    rebuild: commandFirmware,
    nativeFunctions: () => functions,
    locate: locatorFor(() => plain),
  };
}

export function writeFirmware({ source, sourceMap }: Firmware): void {
  replaceFile("dist/firmware.js", source);
  replaceFile("dist/firmware.js.map", sourceMap);
}

export function describeSize(
  { image, notes, limitBytes }: GameFirmware,
  { board }: Config,
): string {
  return [sizeOnBoard(image, board.name, limitBytes), ...notes].join("\n");
}
