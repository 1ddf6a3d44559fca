import { UserError } from "../../lib/common/user-error.ts";

/** Runs a script's body, and reports a mistake of its user's as the commands do. */
export async function runScript(body: () => Promise<void>): Promise<void> {
  try {
    await body();
  } catch (error) {
    if (!(error instanceof UserError || "syscall" in error)) throw error;
    console.error(`error: ${error.message}`);
    process.exitCode = 1;
  }
}
