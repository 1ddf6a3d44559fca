import { UserError } from "../../lib/common/user-error.ts";
import type { FlashHost } from "../../lib/flash/flash.ts";
import { backupFolder } from "../node/backup-folder.ts";
import { confirm, isInteractive, progress } from "./prompts.ts";

const BAR_CELLS = 24;
const SIGNALS = ["SIGINT", "SIGTERM"] as const;

/** The flasher's questions and progress, on a terminal. In a log, each step gets one line. */
export class TerminalHost implements FlashHost {
  readonly backups = backupFolder();
  private bar?: ReturnType<typeof progress>;
  private barPercent = 0;
  private loggedStep?: string;

  constructor(private readonly assumeYes = false) {}

  progress(step: string, fraction: number): void {
    const percent = Math.round(fraction * 100);
    const label = `${String(percent).padStart(3)}% ${step}`;
    if (isInteractive) {
      this.bar ??= this.startBar(label);
      this.bar.advance(percent - this.barPercent, label);
      this.barPercent = percent;
    } else if (step !== this.loggedStep) {
      const filled = "#".repeat(Math.round(fraction * BAR_CELLS));
      console.log(`[${filled.padEnd(BAR_CELLS, ".")}] ${label}`);
      this.loggedStep = step;
    }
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
    const output = isInteractive ? process.stdout : process.stderr;
    return (await confirm({ message: question, initialValue: false, output })) === true;
  }

  clearBar(): void {
    this.bar?.clear();
    this.bar = undefined;
    this.barPercent = 0;
    for (const signal of SIGNALS) process.off(signal, this.endBy);
  }

  private startBar(label: string): ReturnType<typeof progress> {
    const bar = progress({ size: BAR_CELLS });
    bar.start(label);
    // The library's bar takes the keyboard, and exits with status 0 on Ctrl-C or Escape. On a
    // signal it only stops drawing. An interrupted flash must end, and as a failure.
    process.stdin.setRawMode(false).pause();
    for (const signal of SIGNALS) process.on(signal, this.endBy);
    return bar;
  }

  private readonly endBy = (signal: NodeJS.Signals): void => {
    this.clearBar();
    process.kill(process.pid, signal);
  };
}
