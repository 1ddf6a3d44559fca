import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";

/** The Linux build of Espruino, where the developer has one. */
export const ESPRUINO_BIN = process.env.ESPRUINO_BIN;

/** `describe` for suites that need the real interpreter. Without it they are skipped, and say so. */
export function describeOnInterpreter(title, body) {
  if (ESPRUINO_BIN) describe(title, body);
  else describe.skip(`${title} (skipped: ESPRUINO_BIN is not set)`, body);
}

/**
 * Runs a script on the real interpreter, and gives what it prints, its errors included. The
 * interpreter sleeps for most of a short run, so make many at once.
 */
export async function runOnInterpreter(script: string): Promise<string> {
  const folder = mkdtempSync(join(tmpdir(), "tetruino-"));
  try {
    writeFileSync(join(folder, "sample.js"), script);
    const child = spawn(ESPRUINO_BIN, ["sample.js"], {
      cwd: folder,
      stdio: ["ignore", "pipe", "ignore"],
      timeout: 20_000,
      // A stuck Espruino ignores SIGTERM.
      killSignal: "SIGKILL",
    });
    const [printed] = await Promise.all([text(child.stdout), once(child, "close")]);
    if (child.killed) throw new Error("The interpreter did not end.");
    return printed;
  } finally {
    rmSync(folder, { recursive: true });
  }
}
