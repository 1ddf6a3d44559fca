/** The folders of `npm run test:quick`. They need no browser, interpreter or child process. */
const QUICK = "<rootDir>/test/(engine|app|hal|formats)/";
/** The simulator's suites share one server and their builds, which only a run of them sets up. */
const SIM = "<rootDir>/test/sim/";
const RELEASED_IN_BROWSER = "<rootDir>/test/released/browser.test.ts";

// The workers inherit these. Builds make much short-lived garbage, and no core is free to help collect it.
process.execArgv.push(
  "--min-semi-space-size=128",
  "--max-semi-space-size=128",
  "--single-threaded-gc",
);

const shared = {
  testEnvironment: "<rootDir>/test/support/environment.cjs",
  // Jest runs CommonJS, and most of these come only as ES modules. For the rest, see load-once.cjs.
  transformIgnorePatterns: [
    "/node_modules/(?!(acorn|esbuild|fast-check|meriyah|playwright-core|zod)/|magic-string/|flatqueue/|@exodus/|@clack/|sisteransi/|markdown-table/|csv-stringify/|manifold-3d/|fast-(string|wrap))",
  ],
  transform: { "\\.(ts|[cm]?js)$": "<rootDir>/test/support/transformer.cjs" },
};

export default {
  projects: [
    { ...shared, displayName: "quick", testMatch: [`${QUICK}**/*.test.ts`] },
    {
      ...shared,
      displayName: "sim",
      testMatch: [`${SIM}**/*.test.ts`, RELEASED_IN_BROWSER],
      globalSetup: `${SIM}setup/start.ts`,
      globalTeardown: `${SIM}setup/stop.ts`,
    },
    {
      ...shared,
      displayName: "rest",
      testMatch: ["<rootDir>/test/**/*.test.ts"],
      testPathIgnorePatterns: [QUICK, SIM, RELEASED_IN_BROWSER],
    },
  ],
  globalSetup: "<rootDir>/test/support/shared-builds.cjs",
  reporters: ["default", "<rootDir>/test/support/summary-reporter.cjs"],
  testSequencer: "<rootDir>/test/support/sequencer.cjs",
  testTimeout: 60_000,
  maxWorkers: "100%",
  // A worker with no handle left open still takes most of a second to free its 2 GB. Jest waits
  // only half a second by default, and then reports a leak.
  workerGracefulExitTimeout: 10_000,
};
