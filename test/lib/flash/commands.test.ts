import { existsSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { notesOn } from "../../../lib/config/notes.ts";
import { parseConfig } from "../../../lib/config/schema.ts";
import { openSerialLink } from "../../../tools/flash/node/serial-link.ts";
import { describeWithPty, withPort as withBarePort } from "./pty-board.ts";
import { gameAfterPowerOn, newBoard, SAVES, savesOn, usedBoard } from "./rig.ts";

jest.setTimeout(180_000);

/** With every feature left out, the game builds far sooner. */
const features = Object.fromEntries(Object.keys(parseConfig({}).features).map((f) => [f, false]));

function withPort(board, use, keeps = undefined, file = {}) {
  const config = `export default ${JSON.stringify({ features, ...file })}`;
  const useWithConfig = (run, pty) => {
    writeFileSync(join(pty.folder, "flash.config.js"), config);
    return use(run, pty);
  };
  return withBarePort(board, useWithConfig, keeps);
}

function expectRefusal({ code, output }, message: RegExp): void {
  expect([code, output]).toEqual([1, expect.stringMatching(message)]);
  expect(output).not.toMatch(/^\s+at /m);
}

describeWithPty("`tetruino flash`, with the virtual board on a pty", () => {
  test.concurrent("builds, shows progress, backs up the saves and starts the game", async () => {
    const board = await usedBoard();
    const flashing = async (run, pty) => {
      const { code, output } = await run(["flash"]);
      expect([code, output]).toEqual([0, expect.stringMatching(/Writing the game[\s\S]*#] 100%/)]);
      expect(existsSync(join(pty.folder, "dist/firmware.js"))).toBe(true);
      expect(readdirSync(join(pty.folder, ".tetruino"))).toHaveLength(1);
      expect(output).toContain(notesOn(parseConfig(large))[0]);
    };
    const large = { matrix: { width: 16, height: 16 }, game: { height: 16 } };
    await withPort(board, flashing, undefined, large);
    board.powerOn();
    board.advance(100);
    expect(board.strip.some((byte) => byte > 0)).toBe(true);
    expect(savesOn(board)).toEqual(SAVES);
  });

  test.concurrent("with no terminal, replaces another program only given --yes", async () => {
    const board = newBoard();
    board.storage.write(".bootcde", "var theirs = 1;");
    await withPort(board, async (run) => {
      expectRefusal(await run(["flash"]), /another program.*--yes/);
      expect((await run(["flash", "--yes"])).code).toBe(0);
    });
  });

  test.concurrent("exits non-zero when the link drops one byte in 64", async () => {
    const board = await usedBoard();
    const flashing = async (run) => expectRefusal(await run(["flash"]), /transfer is corrupted/);
    await withPort(board, flashing, (n) => n % 64 !== 0);
    expect(gameAfterPowerOn(board)).toBe("old");
  });

  test.concurrent("names the likely holders of a port that stays busy", async () => {
    await withPort(newBoard(), async (run, pty) => {
      const holder = await openSerialLink(pty.path);
      const result = await run(["flash"]).finally(() => holder.close());
      expectRefusal(result, /is busy.*Web IDE.*tetruino monitor.*ModemManager/);
    });
  });

  test.concurrent("says what to check when the port is missing, or is a plain file", async () => {
    await withPort(newBoard(), async (run, pty) => {
      expectRefusal(await run(["flash"], "absent"), /no port absent.*data cable/);
      writeFileSync(join(pty.folder, "notes.txt"), "text");
      expectRefusal(await run(["flash"], "notes.txt"), /cannot be opened as a serial port/);
    });
  });
});
