import { availableParallelism, totalmem } from "node:os";

/** The folders of `npm run test:quick`. They need no browser, interpreter or child process. */
const QUICK = "<rootDir>/test/(engine|app|hal|formats)/";
/** The simulator's suites share one server and their builds, which only a run of them sets up. */
const SIM = "<rootDir>/test/sim/";
const RELEASED_IN_BROWSER = "<rootDir>/test/released/browser.test.ts";

/** Each worker takes up to three times this for its young objects. */
const SEMI_SPACE_MB = totalmem() / availableParallelism() > 4e9 ? 256 : 128;

// The workers inherit these. No core is free to collect garbage or to optimise code on the side.
process.execArgv.push(
  // Builds make much short-lived garbage, which stays alive if any of it is born among old objects.
  `--min-semi-space-size=${SEMI_SPACE_MB}`,
  `--max-semi-space-size=${SEMI_SPACE_MB}`,
  "--single-threaded-gc",
  "--no-allocation-site-pretenuring",
  // Most code is not hot for long, so V8 optimises later and less deeply, and keeps what it has.
  process.version.startsWith("v20.")
    ? "--interrupt-budget=300000"
    : "--invocation-count-for-turbofan=12000",
  "--max-inlined-bytecode-size=120",
  "--max-inlined-bytecode-size-cumulative=200",
  "--no-flush-bytecode",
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
