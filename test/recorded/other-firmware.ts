import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { writeConfig } from "../support/config-file.ts";

const builds = new Map<string, string>();

/** The dist/firmware.js that the Tetruino installed in `folder` builds for a config. */
export function firmwareBuiltBy(folder: string, config: object): string {
  const key = JSON.stringify([folder, config]);
  if (!builds.has(key)) {
    const cwd = mkdtempSync(join(tmpdir(), "tetruino-"));
    writeConfig(cwd, config);
    execFileSync(process.execPath, [resolve(folder, "bin/tetruino.js"), "build"], { cwd });
    builds.set(key, readFileSync(join(cwd, "dist/firmware.js"), "utf8"));
    rmSync(cwd, { recursive: true });
  }
  return builds.get(key);
}
