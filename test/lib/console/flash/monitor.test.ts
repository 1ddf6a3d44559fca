import { fromLatin1 } from "../../../../lib/common/bytes.ts";
import { monitor } from "../../../../lib/console/flash/monitor.ts";
import { mapStackTrace } from "../../../../lib/espruino/flasher/stack-trace.ts";
import { ERROR_RECORD } from "../../../../src/formats/records.ts";
import { journalOn } from "../../../board/journal.ts";
import { standIn, usedBoard } from "./rig.ts";
import { VirtualLink } from "./virtual-link.ts";

/** A source map that gives each byte's offset as its line. */
const mapped = (image) => ({
  image,
  locate: (offset) =>
    offset < image.length ? { file: "x.ts", line: offset, column: 1 } : undefined,
});

test.each([
  ["at f (tetruino.a:1:2)", "at f (x.ts:1:1)"],
  ["at f (tetruino.b:3:1)", "at f (x.ts:4:1)"],
  ["called from line 3 col 2 in tetruino.a", "called from x.ts:5:1"],
  ["at f (tetruino.a:4:1)", "at f (tetruino.a:4:1)"],
  ["at f (tetruino.a:3:9)", "at f (tetruino.a:3:9)"],
  ["at boot code (.bootcde:1:2)", "at boot code (.bootcde:1:2)"],
])("%s becomes %s", (trace, expected) => {
  expect(mapStackTrace(trace, mapped(fromLatin1("ab\n\ncd")))).toBe(expected);
});

async function watch(image): Promise<string> {
  const board = await usedBoard(500);
  journalOn(board).keep(ERROR_RECORD, "boom\n    at f (tetruino.a:1:11)\n");
  const leave = new AbortController();
  let shown = "";
  await monitor(new VirtualLink(board), {
    firmware: mapped(image),
    signal: leave.signal,
    onReady: () => board.run('setTimeout(print, 50, "live at g (tetruino.a:1:21)")'),
    show: (text) => {
      shown += text;
      if (shown.includes("live")) leave.abort();
    },
  });
  return shown;
}

test("the stored error and the live console both point at the source", async () => {
  expect(await watch(standIn("old", 500).image)).toMatch(
    /boom\n {4}at f \(x.ts:10:1\)\nlive at g \(x.ts:20:1\)/,
  );
});

test("another build's errors are not traced to this one's source", async () => {
  const shown = await watch(standIn("new", 500).image);
  expect(shown).toMatch(/not this build[\s\S]*tetruino.a:1:11/);
  expect(shown).not.toContain("x.ts");
});

test("the game knows that it is watched, even after a restart, and only until the end", async () => {
  const board = await usedBoard(500);
  const [link, leave, seen] = [new VirtualLink(board), new AbortController(), []];
  await monitor(link, {
    signal: leave.signal,
    onReady: () => {
      seen.push(board.globals.tetruino.isMonitored);
      link.write("load()\r");
      seen.push(board.globals.tetruino.isMonitored);
      board.run('setTimeout(print, 3000, "later")');
    },
    show: (text) => {
      if (!text.includes("later")) return;
      seen.push(board.globals.tetruino.isMonitored);
      leave.abort();
    },
  });
  expect([...seen, board.globals.tetruino.isMonitored]).toEqual([true, undefined, true, false]);
});
