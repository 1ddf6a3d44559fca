const { mkdtempSync, rmSync } = require("node:fs");
const { tmpdir } = require("node:os");
const { join } = require("node:path");

/** Gives a run an empty folder, in which its suites share their builds: see firmware.ts. */
module.exports = () => {
  const folder = mkdtempSync(join(tmpdir(), "tetruino-builds-"));
  process.env.TETRUINO_BUILDS = folder;
  process.once("exit", () => rmSync(folder, { recursive: true, force: true }));
};
