import type { Command } from "commander";

interface Options {
  config?: string;
  port?: string;
}

export function register(program: Command): void {
  program
    .command("selftest")
    .description("show a test pattern, ask what you see, and print the config lines that fix it")
    .option("-c, --config <file>", "the config to use (default: flash.config.js)")
    .option("-p, --port <path>", "the board's serial port (default: find it)")
    .action(run);
}

async function run(options: Options): Promise<void> {
  const { loadConfig } = await import("../node/config-file.ts");
  const { Repl } = await import("../../lib/flash/repl.ts");
  const { withLink } = await import("../flash/node/with-link.ts");
  const { runSelfTest } = await import("../../lib/selftest/session.ts");
  const { TerminalMaker } = await import("../terminal/terminal-maker.ts");

  const config = await loadConfig(options.config);
  await withLink(config, options.port, async (link) => {
    const board = await Repl.connect(link);
    const maker = new TerminalMaker(process.stdin, process.stdout);
    await runSelfTest(board, config, maker).finally(() => maker.close());
  });
}
