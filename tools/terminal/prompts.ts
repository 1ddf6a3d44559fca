/** The prompts library, set up once for every command. */
import { updateSettings } from "@clack/prompts";

export { confirm, isCancel, progress, select } from "@clack/prompts";

// Ctrl-D closes the input, and a prompt would wait for ever if that did not cancel it.
updateSettings({ withGuide: false, aliases: { "\x04": "cancel" } });
// Some terminals report no size, and prompts would then be wrapped after every letter.
for (const stream of [process.stdout, process.stderr].filter(({ isTTY }) => isTTY)) {
  stream.columns ||= 80;
  stream.rows ||= 24;
}

/** Whether someone is at a terminal. Pipes and logs get plain lines of text. */
export const isInteractive = Boolean(process.stdin.isTTY && process.stdout.isTTY);
