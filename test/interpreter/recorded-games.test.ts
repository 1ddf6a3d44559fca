import { crc32 } from "node:zlib";
import { playOnVirtualBoard } from "../recorded/on-virtual-board.ts";
import { readRecordings, readTours } from "../recorded/recordings.ts";
import { firmwareFor, withNative } from "../support/firmware.ts";
import { describeOnInterpreter } from "../support/interpreter.ts";
import { bytesExpression, playStatement, preludeSource } from "./prelude.ts";
import { runOnEspruino } from "./run.ts";

const recordings = readRecordings();
/** These reach the screens that the games do not, and need nothing but buttons. */
const tours = ["every menu item and value", "a Sprint that is won, modern"].map((name) =>
  readTours().find((tour) => tour.name === name),
);

async function expectSameFrames(recording, program: Uint8Array) {
  const handheld = await playOnVirtualBoard(recording);
  const frames = runOnEspruino(`
    ${preludeSource()}
    rig.seed = ${recording.seed};
    rig.onFrame = (bytes) => print(Math.round(rig.nowMs() * 10), E.CRC32(bytes));
    eval(${bytesExpression(program)});
    ${playStatement(recording.moves, handheld.config)}
  `);
  expect(frames).toEqual(
    handheld.board.writes.map(({ atMs, bytes }) => `${Math.round(atMs * 10)} ${crc32(bytes)}`),
  );
}

// The Linux build cannot run Thumb, so its JavaScript is held to the virtual board's native code.
describeOnInterpreter("on Espruino, each frame and its time equal Node's", () => {
  test.each([...recordings, ...tours])("$name, from the bytes as flashed", async (recording) => {
    await expectSameFrames(
      recording,
      (await firmwareFor(withNative(false, recording.config))).image,
    );
  });

  test("also from dist/firmware.js as it is", async () => {
    await expectSameFrames(
      recordings[0],
      Buffer.from((await firmwareFor(withNative(false))).source),
    );
  });
});
