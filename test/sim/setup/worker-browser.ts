/**
 * A jest worker's own browser, which passes from suite to suite with its pages: a page's first
 * load costs three times what a later one does. This module is loaded once in each worker.
 */
import { type Browser, chromium, type LaunchOptions, type Page } from "playwright-core";

/** A worker is not told which suite is its last, so the browser closes when no other follows soon. */
const WAITS_MS = 800;

/** Tabs share their storage. Any other page has its own. */
export type PageKind = "window" | "phone" | "tab";

export interface WorkerBrowser {
  browser: Browser;
  pages: { page: Page; kind: PageKind }[];
}

let current: WorkerBrowser | undefined;
let closing: NodeJS.Timeout | undefined;

export async function borrowBrowser(options: LaunchOptions): Promise<WorkerBrowser> {
  clearTimeout(closing);
  current ??= { browser: await chromium.launch(options), pages: [] };
  return current;
}

export async function returnBrowser({ browser, pages }: WorkerBrowser): Promise<void> {
  const isReused = (context) => pages.some(({ page }) => page.context() === context);
  for (const context of browser.contexts()) if (!isReused(context)) await context.close();
  closing = setTimeout(() => {
    current = undefined;
    void browser.close();
  }, WAITS_MS);
}
