import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { runProgram } from "../../tools/program.ts";

/** Runs each test of a suite in an empty folder of its own. */
export function useProjectFolder(): void {
  const home = process.cwd();
  beforeEach(() => process.chdir(mkdtempSync(join(tmpdir(), "tetruino-"))));
  afterEach(() => {
    const folder = process.cwd();
    process.chdir(home);
    rmSync(folder, { recursive: true });
  });
}

/** Runs a command in this process, expects it to succeed, and returns what it printed. */
export async function tetruino(...args: string[]): Promise<string> {
  const log = jest.spyOn(console, "log").mockImplementation();
  try {
    expect(await runProgram(args)).toBe(0);
    return log.mock.calls.map((call) => `${call.join(" ")}\n`).join("");
  } finally {
    log.mockRestore();
  }
}
