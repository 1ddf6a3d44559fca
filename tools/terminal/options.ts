/** The options that several commands share. */
import { Option } from "commander";

export interface BoardOptions {
  config?: string;
  port?: string;
}

export const configOption = new Option(
  "-c, --config <file>",
  "the config to use (default: flash.config.js)",
);

export const portOption = new Option(
  "-p, --port <path>",
  "the board's serial port (default: find it)",
);
