export default {
  testMatch: ["<rootDir>/test/**/*.test.ts"],
  // Jest runs CommonJS, and these packages come only as ES modules.
  transformIgnorePatterns: [
    "/node_modules/(?!magic-string/|@exodus/|@clack/|markdown-table/|fast-(string|wrap))",
  ],
  transform: {
    "\\.(ts|m?js)$": ["@swc/jest", { jsc: { target: "es2022" }, module: { type: "commonjs" } }],
  },
  reporters: ["default", "<rootDir>/test/support/summary-reporter.cjs"],
  testTimeout: 60_000,
  maxWorkers: "100%",
};
