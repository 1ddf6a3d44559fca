import { expectSameOnBothPaths } from "./compare.ts";
import { randomSessions } from "./random-sessions.ts";

// Each needs two builds, so `npm run compare` runs the hundreds that would not fit here.
test.each(randomSessions(1, 3))(
  "$name is the same as native code and as JavaScript",
  async (one) => {
    expect(await expectSameOnBothPaths(one)).toBeGreaterThan(100);
  },
);
