/** From TypeScript and baked constants to one minified program that Espruino runs as Node would. */

import type { Plugin } from "esbuild";
import { packagePath } from "../../tools/node/paths.ts";
import { UserError } from "../common/user-error.ts";
import type { Constants } from "../tables/index.ts";
import { checkBundle, describeProblems } from "./checks/index.ts";
import { constantsModule } from "./constants-module.ts";
import { HOT_FUNCTIONS, INLINED } from "./hot-path.ts";
import { dropZeroes, foldConstants, joinWithPlus } from "./passes/fold.ts";
import { declareHotNamesFirst } from "./passes/hot-first.ts";
import { inlineCalls } from "./passes/inline.ts";
import { pruneUnused } from "./passes/prune.ts";
import { splitArrays } from "./passes/split-arrays.ts";
import { unrollLoops } from "./passes/unroll.ts";
import { reprocess, runEsbuild, type Stage } from "./stage.ts";

/** Puts values behind every constants.ts, the board behind hal.ts and its LEDs behind driver.ts. */
function linkForBoard(constants: Constants): Plugin {
  return {
    name: "link-for-board",
    setup(build) {
      build.onResolve({ filter: /\/hal\.ts$/ }, () => ({
        path: packagePath("hal/espruino/platform.ts"),
      }));
      build.onResolve({ filter: /\/driver\.ts$/ }, () => ({
        path: packagePath(`hal/espruino/drivers/${constants.DRIVER}.ts`),
      }));
      build.onResolve({ filter: /\/constants\.ts$/ }, () => ({
        path: "constants",
        namespace: "baked",
      }));
      build.onLoad({ filter: /./, namespace: "baked" }, () => ({
        contents: constantsModule(constants),
      }));
    },
  };
}

/** Those of `Screen` and `Ruleset`, which only the game's own code reads, and never by a string. */
const OWN_PROPERTIES =
  /^(press|release|tick|gravity|(soft|hard)DropPoints|softDropLocks|deal|turn|swap|isLockedOut|scoreLock|arrive)$/;

function checked(stage: Stage): Stage {
  const problems = checkBundle(stage.code, stage.map);
  if (problems.length > 0) throw new UserError(describeProblems(problems));
  return stage;
}

/** The minifier never hands out a name that the code mentions, even in a branch that it drops. */
function withBoardNamesReserved(stage: Stage): Stage {
  const pins = [..."ABCDEFGH"].flatMap((port) => [..."0123456789"].map((digit) => port + digit));
  return { ...stage, code: `${stage.code}\nif (false) [E, ${pins}];` };
}

/** Works out what has become constant, and drops what that leaves unused. */
function tidy(stage: Stage): Promise<Stage> {
  return reprocess(stage, { minifySyntax: true, define: { requireBuiltIn: "require" } });
}

/** Applies the passes in turn, until none finds anything more to do. */
async function repeat(passes: ((stage: Stage) => Stage)[], stage: Stage): Promise<Stage> {
  const next = passes.reduce((current, pass) => pass(current), stage);
  return next === stage ? stage : repeat(passes, await tidy(next));
}

async function tune(stage: Stage, constants: Constants): Promise<Stage> {
  const unrolled = await tidy(unrollLoops(stage, constants));
  const inline = (next: Stage): Stage => inlineCalls(next, INLINED);
  const inlined = await repeat([foldConstants, inline], splitArrays(unrolled));
  return declareHotNamesFirst(await tidy(joinWithPlus(dropZeroes(inlined))), HOT_FUNCTIONS);
}

export async function compile(
  constants: Constants,
  entry = packagePath("hal/espruino/main.ts"),
): Promise<Stage> {
  const linked = await runEsbuild({
    entryPoints: [entry],
    plugins: [linkForBoard(constants)],
    minifySyntax: true,
    // Hidden from the bundler, which would go looking for a file.
    define: { require: "requireBuiltIn" },
  });
  const pruned = await repeat([foldConstants, pruneUnused], await tidy(linked));
  const tuned = await tune(checked(pruned), constants);
  return checked(
    await reprocess(withBoardNamesReserved(tuned), { minify: true, mangleProps: OWN_PROPERTIES }),
  );
}
