import { parseConfig } from "../../../lib/config/schema.ts";
import { HEADER_BYTES } from "../../../lib/flash/board-storage.ts";
import { describeSize } from "../../../tools/node/firmware.ts";
import { firmwareFor } from "../../support/firmware.ts";
import {
  flashBoard,
  gameAfterPowerOn,
  NO_FEATURES,
  SAVES,
  savesOn,
  standIn,
  usedBoard,
  withStone,
} from "./rig.ts";

const PICO = parseConfig({}).board;
/** Several nRF52 boards have this much. */
const STORAGE_BYTES = 40_960;

const smallBoard = (bundleLimitBytes?: number) => ({
  board: { ...PICO, name: "small board", storageBytes: STORAGE_BYTES, bundleLimitBytes },
  features: NO_FEATURES,
});

describe("a board with less Storage than a Pico", () => {
  test("has room for the whole game, and says how much room that is", async () => {
    const file = { ...smallBoard(), features: {} };
    const firmware = await firmwareFor(file);
    expect(firmware.image.length).toBeGreaterThan(parseConfig(file).board.bundleLimitBytes);
    expect(describeSize(firmware, parseConfig(file))).toContain(
      `% of the small board's ${firmware.limitBytes.toLocaleString("en-GB")}`,
    );
  });

  test("can swap one game at that limit for another, and keep its saves", async () => {
    const { limitBytes, buildStone } = await firmwareFor(smallBoard());
    const board = await usedBoard(limitBytes);
    // The virtual board is a Pico, so a file takes up the difference.
    const excessBytes = PICO.storageBytes - STORAGE_BYTES;
    board.storage.write("ballast", "x".repeat(excessBytes - HEADER_BYTES));

    const bundle = withStone(standIn("new", limitBytes), (await buildStone()).image.length);
    await flashBoard(board, bundle);
    expect(bundle.buildStone).toHaveBeenCalled();
    expect([gameAfterPowerOn(board), savesOn(board)]).toEqual(["new", SAVES]);
  });

  test("keeps to a limit that its profile sets", async () => {
    expect((await firmwareFor(smallBoard(20_000))).limitBytes).toBe(20_000);
  });
});
