/** The options that several commands share. */
import { InvalidArgumentError, Option } from "commander";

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
  "the board's serial port, or tcp://host:port (default: find it)",
);

export const HIGHEST_PORT = 65535;

/** Reads the `--port` of a command that serves. */
export function parsePortNumber(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= HIGHEST_PORT) return Number(text);
  throw new InvalidArgumentError(`Use a number up to ${HIGHEST_PORT}, or 0 for any free port.`);
}
