/** `npm run soak` plays a long session, and fails if anything breaks or memory grows. */
import { Command } from "commander";
import { runScript } from "../bench/script.ts";
import { soakOnInterpreter } from "./interpreter.ts";
import { soakOnPico } from "./pico.ts";

const command = new Command("npm run soak --")
  .argument("[pieces]", "how many to play (default: 10,000, or 600 with --pico)", Number)
  .option("--pico", "play on the emulated Pico, in place of Espruino's Linux build")
  .parse();

await runScript(async () => {
  const soak = command.opts().pico ? soakOnPico : soakOnInterpreter;
  process.exitCode = (await soak(command.processedArgs[0])) ? 0 : 1;
});
