const Sequencer = require("@jest/test-sequencer").default;

/** These suites take the longest, although their files are short. */
const SLOW = /recorded-games|installed|power-cuts|devices|interruptions|examples|sim.flash/;

const isInBrowser = ({ context }) => context.config.displayName.name === "sim";

/**
 * The simulator's suites go together, so that each worker starts its browser once. Then come the slow
 * ones, so that no core is left to finish one alone. Without times from an earlier run, as in CI,
 * jest goes by the size of each file.
 */
module.exports = class extends Sequencer {
  sort(tests) {
    return super
      .sort(tests)
      .sort((a, b) => isInBrowser(b) - isInBrowser(a) || SLOW.test(b.path) - SLOW.test(a.path));
  }
};
