/** The folders of `npm run test:quick`. They need no browser, interpreter or child process. */
const QUICK = "<rootDir>/test/(engine|app|hal|formats)/";

const shared = {
  // Jest runs CommonJS, and these packages come only as ES modules.
  transformIgnorePatterns: [
    "/node_modules/(?!magic-string/|@exodus/|@clack/|markdown-table/|fast-(string|wrap))",
  ],
  transform: {
    "\\.(ts|m?js)$": ["@swc/jest", { jsc: { target: "es2022" }, module: { type: "commonjs" } }],
  },
};

export default {
  projects: [
    { ...shared, displayName: "quick", testMatch: [`${QUICK}**/*.test.ts`] },
    {
      ...shared,
      displayName: "rest",
      testMatch: ["<rootDir>/test/**/*.test.ts"],
      testPathIgnorePatterns: [QUICK],
    },
  ],
  reporters: ["default", "<rootDir>/test/support/summary-reporter.cjs"],
  testTimeout: 60_000,
  maxWorkers: "100%",
};
