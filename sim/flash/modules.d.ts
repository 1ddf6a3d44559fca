/** The firmware built from the local flash.config.js. The simulator's build supplies it. */
declare module "tetruino:flash-payload" {
  const payload: import("../../lib/flash/web-payload.ts").WebPayload;
  export default payload;
}

declare module "*/flash-panel.css";
