import { existsSync } from "node:fs";
import { UserError } from "../../lib/common/user-error.ts";
import { growthOf } from "../bench/table.ts";
import { EVERYTHING, soak } from "./soak.ts";

/** Prints what a long session on Espruino's Linux build came to, and says whether it passed. */
export async function soakOnInterpreter(pieces = 10_000): Promise<boolean> {
  if (!existsSync(process.env.ESPRUINO_BIN ?? "") || !(pieces >= 1000)) {
    throw new UserError("Set ESPRUINO_BIN (see docs/testing.md), and ask for 1000 pieces or more.");
  }
  const { pieceCount, frameCount, hours, missed, isSameAsNode, hasNoError, memory } =
    await soak(pieces);
  // One variable lost in every half of the run would show.
  const growth = growthOf(memory);

  console.log(
    `${pieceCount} pieces played, and more mashed: ${frameCount} frames in ${hours.toFixed(1)} virtual hours`,
  );
  console.log(`Reached: ${EVERYTHING.filter((goal) => !missed.includes(goal)).join(", ")}`);
  console.log(`Missed: ${missed.join(", ") || "nothing"}`);
  console.log(`Every frame equals Node's: ${isSameAsNode ? "yes" : "NO"}`);
  console.log(`Errors: ${hasNoError ? "none" : "YES"}`);
  console.log(`Variables after each round: ${memory.join(" ")}`);
  console.log(`Growth, from the first half's mean to the second's: ${growth.toFixed(2)}`);
  return missed.length === 0 && isSameAsNode && hasNoError && growth < 1;
}
