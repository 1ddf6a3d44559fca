/** These modules have no files: the simulator's build generates them. */

declare module "tetruino:config" {
  /** What the user's flash.config.js exports. */
  const file: import("../lib/config/schema.ts").ConfigFile;
  export default file;
}

declare module "tetruino:flash-payload" {
  /** The firmware built from that config. */
  const payload: import("../lib/flash/web-payload.ts").WebPayload;
  export default payload;
}

declare module "tetruino:flash-refusal" {
  /** Why there is no firmware to flash, if there is none. */
  const reason: string | null;
  export default reason;
}

declare module "*.css" {}
