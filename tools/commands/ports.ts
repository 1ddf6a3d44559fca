import type { Command } from "commander";

export function register(program: Command): void {
  program
    .command("ports")
    .description("list the serial ports, and mark those that could be the board")
    .option("-c, --config <file>", "the config to use (default: flash.config.js)")
    .action(async (options: { config?: string }) => {
      const { loadConfig } = await import("../node/config-file.ts");
      const { listPorts, portTable } = await import("../flash/node/ports.ts");
      const { board } = await loadConfig(options.config);
      console.log(portTable(await listPorts(), board.boardIds));
    });
}
