/** Gives a suite its pages, in its worker's browser and from the builds that setup/start.ts has made. */
import { join } from "node:path";
import type { BUILDS } from "./setup/builds.ts";
import {
  borrowBrowser,
  type PageKind,
  returnBrowser,
  type WorkerBrowser,
} from "./setup/worker-browser.ts";
import { SimulatorPage } from "./simulator-page.ts";

const setUp = JSON.parse(process.env.TETRUINO_SIM_SETUP);

const WINDOW = { width: 900, height: 480 };

/** `test` for what needs the browser. Without one it is skipped, except in CI, where it fails. */
export const test = setUp.isSkipped ? globalThis.test.skip : globalThis.test;

/**
 * Any error on a page fails its test. A new page costs five times what loading one does, so each
 * is emptied after a test and used again.
 */
export function useSimulator(build: keyof typeof BUILDS = "standard") {
  let borrowed: WorkerBrowser;
  const opened: SimulatorPage[] = [];

  const newContext = (options) =>
    borrowed.browser.newContext({ serviceWorkers: "block", ...options });

  async function freePage(kind: PageKind) {
    const alike = borrowed.pages.filter((entry) => entry.kind === kind).map(({ page }) => page);
    const free = alike.find((page) => !opened.some((simulator) => simulator.page === page));
    if (free) return free;
    const isPhone = kind === "phone";
    const context =
      (kind === "tab" && alike[0]?.context()) ||
      (await newContext({ hasTouch: isPhone, isMobile: isPhone }));
    const page = await context.newPage();
    borrowed.pages.push({ page, kind });
    return page;
  }

  const site = {
    folder: `${setUp.folder}/${build}`,
    url: `${setUp.url}/${build}/`,
    newContext,
    /**
     * `script` runs in the page before its own. `prepare` gets the page before it is loaded.
     * With a `context`, the page is a new tab of that browser.
     */
    async open(query = "?seed=3", options = {}) {
      const { isRealTime, kind = "window", viewport = WINDOW, url = site.url } = options;
      const page = await (options.context?.newPage() ?? freePage(kind));
      const simulator = new SimulatorPage(page, isRealTime);
      opened.push(simulator);
      await page.setViewportSize(viewport);
      if (!isRealTime) await simulator.addScript({ path: join(setUp.folder, "page-clock.js") });
      if (options.script) await simulator.addScript(options.script);
      await options.prepare?.(simulator);
      await page.goto(url + query);
      await simulator.wait();
      return simulator;
    },
    /** Opens the page and starts a game. */
    async playing(...parameters) {
      const simulator = await site.open(...parameters);
      await simulator.tap("Enter");
      return simulator;
    },
  };

  beforeAll(async () => {
    if (setUp.problem) throw new Error(setUp.problem);
    borrowed = await borrowBrowser(setUp.launchOptions);
  });
  afterEach(async () => {
    const used = opened.splice(0);
    for (const simulator of used) {
      const isReused = borrowed.pages.some(({ page }) => page === simulator.page);
      await (isReused ? simulator.leave() : simulator.page.close());
    }
    expect(used.flatMap(({ errors }) => errors)).toEqual([]);
  });
  afterAll(() => borrowed && returnBrowser(borrowed));
  return site;
}
