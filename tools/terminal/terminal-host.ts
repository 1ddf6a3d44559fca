import { createInterface } from "node:readline/promises";
import { UserError } from "../../lib/common/user-error.ts";
import type { FlashHost } from "../../lib/flash/flash.ts";
import { backupFolder } from "../node/backup-folder.ts";

const BAR_CELLS = 24;
const CLEAR_LINE = "\r\x1b[K";

/** The flasher's questions and progress, on a terminal. In a log, each step gets one line. */
export class TerminalHost implements FlashHost {
  readonly backups = backupFolder();
  private step?: string;

  constructor(private readonly assumeYes = false) {}

  progress(step: string, fraction: number): void {
    const filled = Math.round(fraction * BAR_CELLS);
    const percent = String(Math.round(fraction * 100)).padStart(3);
    const line = `[${"#".repeat(filled).padEnd(BAR_CELLS, ".")}] ${percent}% ${step}`;
    if (process.stdout.isTTY) process.stdout.write(CLEAR_LINE + line);
    else if (step !== this.step) console.log(line);
    this.step = step;
  }

  note(message: string): void {
    this.clearBar();
    console.log(message);
  }

  async confirm(question: string): Promise<boolean> {
    if (this.assumeYes) return true;
    if (!process.stdin.isTTY) {
      throw new UserError(`${question} There is no terminal to ask on: add --yes to agree.`);
    }
    this.clearBar();
    const prompt = createInterface({ input: process.stdin, output: process.stdout });
    const closed = new Promise<string>((resolve) => prompt.once("close", () => resolve("")));
    const answer = await Promise.race([prompt.question(`${question} [y/N] `), closed]).catch(
      () => "",
    );
    prompt.close();
    return /^y(es)?$/i.test(answer.trim());
  }

  clearBar(): void {
    if (process.stdout.isTTY) process.stdout.write(CLEAR_LINE);
  }
}
