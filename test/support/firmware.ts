/** Builds firmware for the tests. A build takes a second, so its source is shared between suites. */
import { createHash } from "node:crypto";
import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buildFirmware } from "../../tools/node/firmware.ts";
import { configOf } from "./remembered.ts";

/** The parts of the game that a config can leave out. */
export const FEATURES = Object.keys(configOf({}).features).filter((name) => name !== "native");

/** The config file whose game `build` writes by default. */
export const AS_FILE = { features: { versus: false } };

const builds = new Map();

/** A config file's contents, with the hot code compiled to Thumb or left as JavaScript. */
export function withNative(native: boolean, file: { features?: object; board?: unknown } = {}) {
  return { ...file, features: { ...file.features, native } };
}

/** The firmware for a config file's contents, built once in each suite that asks for it. */
export function firmwareFor(file = {}) {
  const key = JSON.stringify(file);
  if (!builds.has(key)) builds.set(key, buildFirmware(configOf(file)));
  return builds.get(key);
}

/** The same firmware's source alone, which any suite of this run may have built already. */
export async function sourceFor(file = {}) {
  const folder = process.env.TETRUINO_BUILDS;
  if (!folder) return (await firmwareFor(file)).source;
  const path = join(
    folder,
    createHash("sha1")
      .update(JSON.stringify(configOf(file)))
      .digest("hex"),
  );
  if (!existsSync(path)) {
    // Another suite may be reading, so the file appears whole or not at all.
    writeFileSync(`${path}.${process.pid}`, (await buildFirmware(configOf(file))).source);
    renameSync(`${path}.${process.pid}`, path);
  }
  return readFileSync(path, "utf8");
}
