// Run by plain Node in the user's project. It prints what it found, as JSON.
import { buildFirmware, createGame, loadConfig, Repl, UserError, withLink } from "tetruino";
import { Repl as ReplAtOldPath } from "tetruino/tools/flash/repl.ts";

const isUserError = (promise) => promise.catch((error) => error instanceof UserError);
const config = await loadConfig();
const game = createGame({ pieces: "I", rows: ["#####.####"] });
const clone = game.clone();
game.act("drop");

console.log(
  JSON.stringify({
    firmware: (await buildFirmware(config)).source,
    missingConfigIsUserError: await isUserError(loadConfig("missing.js")),
    missingPortIsUserError: await isUserError(withLink(config, "./missing-port", async () => {})),
    lines: [game.outcome().lines, clone.outcome().lines],
    hasOneRepl: Repl === ReplAtOldPath,
  }),
);
