/** What `import ... from "tetruino"` gives: the library, and the helpers that need Node. */
export * from "../lib/index.ts";
export { choosePort, listPorts } from "./flash/node/ports.ts";
export { openSerialLink } from "./flash/node/serial-link.ts";
export { openTcpLink } from "./flash/node/tcp-link.ts";
export { withLink } from "./flash/node/with-link.ts";
export { loadConfig } from "./node/config-file.ts";
export { buildFirmware } from "./node/firmware.ts";
