/** `npm run soak` plays a long session on the real interpreter. `-- PIECES` sets its length. */
import { existsSync } from "node:fs";
import { EVERYTHING, soak } from "./soak.ts";

const pieces = Number(process.argv[2] ?? 10_000);
if (!existsSync(process.env.ESPRUINO_BIN ?? "") || !(pieces >= 1000)) {
  console.error("error: set ESPRUINO_BIN (see docs/testing.md), and ask for 1000 pieces or more.");
  process.exit(1);
}

const { pieceCount, frameCount, hours, missed, isSameAsNode, hasNoError, memory } =
  await soak(pieces);
const half = memory.length >> 1;
// A round's figure varies by a few with what the bag and the last clear hold, so halves are
// compared by their means. One variable lost in every half of the run would show.
const mean = (values: number[]): number =>
  values.reduce((sum, value) => sum + value) / values.length;
const growth = mean(memory.slice(half)) - mean(memory.slice(0, half));

console.log(
  `${pieceCount} pieces played, and more mashed: ${frameCount} frames in ${hours.toFixed(1)} virtual hours`,
);
console.log(`Reached: ${EVERYTHING.filter((goal) => !missed.includes(goal)).join(", ")}`);
console.log(`Missed: ${missed.join(", ") || "nothing"}`);
console.log(`Every frame equals Node's: ${isSameAsNode ? "yes" : "NO"}`);
console.log(`Errors: ${hasNoError ? "none" : "YES"}`);
console.log(`Variables after each round: ${memory.join(" ")}`);
console.log(`Growth, from the first half's mean to the second's: ${growth.toFixed(2)}`);
process.exitCode = missed.length === 0 && isSameAsNode && hasNoError && growth < 1 ? 0 : 1;
