/** Configs written by `tetruino init` name their type at this path, so it must stay. */
export type { Config, ConfigFile } from "../../lib/config/schema.ts";
