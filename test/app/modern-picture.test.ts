import { cells, stack } from "../support/scenarios.ts";
import { VirtualConsole } from "../support/virtual-console.ts";

const from = (scenario) => VirtualConsole.from({ ...scenario, game: { rules: "modern" } });

test("the ghost shows where the piece would land, and follows it", () => {
  const console = from({ rows: ["##........"], pieces: "TI" });
  expect(console.cells(/t/)).toEqual(cells("4,18 3,19 4,19 5,19"));
  expect(console.tap("left", "left", "rotateRight").cells(/t/)).toEqual(
    cells("2,17 2,18 3,18 2,19"),
  );
  expect(console.tap("left").cells(/t/)).toEqual(cells("1,16 1,17 2,17 1,18"));
  expect(console.tap("drop").cells(/t/)).toEqual([]);
});

test("Classic has no ghost", () => {
  expect(VirtualConsole.from({ pieces: "TI" }).cells(/t/)).toEqual([]);
});

test("the held piece is dim, in the top left corner", () => {
  const console = from({ pieces: "TOIS" }).tap("hold");
  expect(console.picture().slice(0, 2)).toEqual([".t..OOiiii", "ttt.OO...."]);
  expect(console.tap("drop", "hold").picture().slice(0, 2)).toEqual(["iiiiT...ss", "...TTT.ss."]);
});

test("a hold pressed while rows flash applies to the next piece", () => {
  const console = from({ rows: ["###....###"], pieces: "ITO" })
    .tap("drop", "hold")
    .wait(300);
  expect(console.cells(/O/)).toHaveLength(4);
});

test("held down carries on to the next piece, and does not lock", () => {
  const console = from({ pieces: "OOO" }).press("down").wait(1000);
  expect(stack(console.outcome())).toEqual([]);
  expect(console.wait(400).outcome().piece[0][1]).toBeGreaterThan(7);
});
