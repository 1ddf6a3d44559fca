/** `npm run compare -- [count] [seed]`: random configs, as native code and as JavaScript. */
import { expectSameOnBothPaths } from "./compare.ts";
import { randomSessions } from "./random-sessions.ts";

const [count = 300, seed = 1] = process.argv.slice(2).map(Number);
let [frames, failures] = [0, 0];
for (const session of randomSessions(seed, count)) {
  try {
    frames += await expectSameOnBothPaths(session);
  } catch (error) {
    failures++;
    console.error(`${session.name}: ${JSON.stringify(session.config)}\n${error.message}\n`);
  }
}
console.log(`${count - failures} configs gave the same ${frames} frames, and ${failures} did not.`);
process.exitCode = failures ? 1 : 0;
