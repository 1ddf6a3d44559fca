import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Espruino prints this of its own accord. */
const COMPACTION_PROGRESS = /^Compacting\.\.\. .*\r?\n/gm;

/** Runs a script on the real interpreter, with empty Storage, and returns the lines it printed. */
export function runOnEspruino(script: string, timeoutMs = 120_000): string[] {
  const folder = mkdtempSync(join(tmpdir(), "tetruino-"));
  try {
    writeFileSync(join(folder, "script.js"), `print("START");\n${script}\nprint("END");`);
    const { stdout, error } = spawnSync(process.env.ESPRUINO_BIN ?? "", ["script.js"], {
      cwd: folder,
      encoding: "latin1",
      stdio: ["pipe", "pipe", "ignore"],
      timeout: timeoutMs,
      // A stuck Espruino ignores SIGTERM.
      killSignal: "SIGKILL",
      maxBuffer: 2 ** 28,
    });
    if (error) throw error;
    const output = /START\r?\n([\s\S]*)END\r?\n/.exec(stdout)?.[1];
    // Its exit code is 0 after most errors.
    if (output === undefined || /Uncaught|ERROR/.test(stdout)) {
      throw new Error(`Espruino failed:\n${stdout.slice(-2000)}`);
    }
    return output.replace(COMPACTION_PROGRESS, "").split(/\r?\n/).slice(0, -1);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
