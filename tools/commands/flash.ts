import type { Command } from "commander";

interface Options {
  config?: string;
  port?: string;
  yes?: boolean;
}

export function register(program: Command): void {
  program
    .command("flash")
    .description("build the game, write it to the board, check it and start it")
    .option("-c, --config <file>", "the config to use (default: flash.config.js)")
    .option("-p, --port <path>", "the board's serial port (default: find it)")
    .option("-y, --yes", "replace another program on the board without asking")
    .action(run);
}

async function run(options: Options): Promise<void> {
  const { loadConfig } = await import("../node/config-file.ts");
  const { notesOn } = await import("../../lib/config/notes.ts");
  const { buildFirmware, describeSize, writeFirmware } = await import("../node/firmware.ts");
  const { flash } = await import("../../lib/flash/flash.ts");
  const { StartFailure } = await import("../../lib/flash/start.ts");
  const { mapStackTrace } = await import("../../lib/flash/stack-trace.ts");
  const { TerminalHost } = await import("../terminal/terminal-host.ts");
  const { withLink } = await import("../flash/node/with-link.ts");
  const { saveNeeds } = await import("../../lib/saves/needs.ts");

  const config = await loadConfig(options.config);
  const firmware = await buildFirmware(config);
  writeFirmware(firmware);
  const { image, modules } = firmware;
  const host = new TerminalHost(options.yes);
  host.note(describeSize(firmware, config));
  for (const note of notesOn(config)) host.note(note);
  try {
    const bundle = { image, modules, board: config.board, saveNeeds: saveNeeds(config) };
    await withLink(config, options.port, (link) => flash(link, bundle, host));
    host.note("The game is on the board, checked and running. It will start at every power-on.");
  } catch (error) {
    host.clearBar();
    if (error instanceof StartFailure) error.message = mapStackTrace(error.message, firmware);
    throw error;
  }
}
