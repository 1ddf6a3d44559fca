/** What `import ... from "tetruino"` gives: the library, and the helpers that need Node. */
export { UserError } from "../lib/common/user-error.ts";
export { type Config, type ConfigFile, parseConfig } from "../lib/config/schema.ts";
export { BoardStorage } from "../lib/flash/board-storage.ts";
export { ERROR_FILE } from "../lib/flash/files.ts";
export type { Link } from "../lib/flash/link.ts";
export { Repl } from "../lib/flash/repl.ts";
export { choosePort, listPorts } from "./flash/node/ports.ts";
export { openSerialLink } from "./flash/node/serial-link.ts";
export { withLink } from "./flash/node/with-link.ts";
export { loadConfig } from "./node/config-file.ts";
export { buildFirmware, type Firmware } from "./node/firmware.ts";
