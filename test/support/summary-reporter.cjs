/** Jest prints no title from a file that is skipped whole, and the titles say why it was. */
function reasonsForSkipping({ testResults: files }) {
  const names = files.flatMap((file) => file.testResults.map((test) => test.fullName));
  return new Set(names.flatMap((name) => /\(skipped: (.*?)\)/.exec(name)?.[1] ?? []));
}

/** Ends a run with the plain line that CI reads. A suite that cannot load counts as a failure. */
module.exports = class SummaryReporter {
  onRunComplete(_contexts, results) {
    const failed = results.numFailedTests + results.numRuntimeErrorTestSuites;
    const skipped = results.numPendingTests ? `, ${results.numPendingTests} skipped` : "";
    process.once("exit", () => {
      for (const reason of reasonsForSkipping(results)) console.log(`Skipped: ${reason}`);
      console.log(`${results.numPassedTests} passed, ${failed} failed${skipped}`);
    });
  }
};
