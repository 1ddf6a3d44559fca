import { createGame } from "../../lib/console/library/playable-game.ts";
import { formatReplay } from "../../lib/console/replay/format.ts";
import { test, useSimulator } from "./site.ts";

const site = useSimulator();
const DESKTOP = { viewport: { width: 1280, height: 800 } };

const figures = (sim) => Promise.all(["pieces", "faults", "presses"].map((id) => sim.text(id)));
const place = (sim) => sim.text("replay-place");

/** A game of five Os, of which the second and the fourth take a needless left and right. */
function botsReplay(waitMs, options = {}) {
  const game = createGame({ game: options, rows: ["#........."], pieces: "OOOOO" });
  const moves = [["left"], ["left", "right"], ["right"], ["right", "left"], []];
  for (const names of moves) {
    game.wait(waitMs);
    for (const name of [...names, "drop"]) game.act(name);
  }
  return { text: formatReplay(game.toReplay()), rows: game.state().rows };
}

test("the figures follow the game, and the result's pages are put in words", async () => {
  const sim = await site.playing("?seed=3", DESKTOP);
  expect(await figures(sim)).toEqual(["0", "0", "–"]);
  await sim.wait(2000);
  await sim.tap("ArrowLeft", "ArrowRight", "Space", "ArrowLeft", "Space");
  expect(await figures(sim)).toEqual(["2", "1", "1.50"]);
  expect(Number(await sim.text("pace"))).toBeCloseTo(0.9, 1);

  await sim.loseGame();
  await sim.tap("Enter");
  await sim.wait(1100);
  expect(await sim.text("help")).toMatch(/^← or → turns the pages\. Enter plays again/);
  for (const [words, id] of [
    ["Pieces", "pieces"],
    ["Pieces a second", "pace"],
    ["Finesse faults", "faults"],
  ]) {
    await sim.tap("ArrowRight");
    expect(await sim.text("detail")).toBe(`${words}: ${await sim.text(id)}`);
  }
});

test("a build without figures shows none in play, and still marks a replay's faults", async () => {
  const sim = await site.open("?seed=3", DESKTOP);
  await sim.set("Figures and finesse", false);
  await sim.tap("Enter", "Space");
  expect(await sim.page.locator("#technique").isVisible()).toBe(false);
  await sim.loseGame();
  await sim.tap("Enter");
  expect(await sim.text("help")).toMatch(/^Enter plays again/);
  await sim.openReplay(botsReplay(100).text);
  await sim.wait(1000);
  expect(await figures(sim)).toEqual(["5", "2", "1.20"]);
});

test("Zen has no clock, no table and no game over", async () => {
  const sim = await site.open("?seed=3", DESKTOP);
  await sim.set("Mode", "zen");
  await sim.tap("ArrowDown");
  while (!(await sim.text("help")).includes("shows them")) await sim.tap("ArrowDown");
  await sim.tap("ArrowRight");
  expect(await sim.text("detail")).toBe("Classic Zen keeps none");
  while ((await sim.screen()) !== "play") await sim.tap("Enter");
  await sim.tap("Space");
  expect(await sim.page.locator("#time").isVisible()).toBe(false);

  await sim.tap("Enter");
  await sim.keyDown("Space");
  await sim.wait(1700);
  await sim.keyUp("Space");
  await sim.wait(1200);
  expect([await sim.screen(), await sim.text("caption")]).toEqual(["game over", "Well done"]);
});

describe("a replay's plots", () => {
  test("give its pace and its stack, and lead to each fault by keyboard and by mouse", async () => {
    const sim = await site.open("", DESKTOP);
    await sim.openReplay(botsReplay(500).text);
    expect(await sim.page.locator(".plots .hint").allTextContents()).toEqual([
      "Pace: up to 2.00 pieces a second",
      "Stack: up to 10 rows",
      "2 finesse faults",
    ]);

    await sim.button("Next fault").focus();
    for (const [fault, action] of [
      [1, 4],
      [2, 9],
      [1, 4],
    ]) {
      await sim.tap("Enter");
      expect(await place(sim)).toContain(`Fault ${fault} of 2.\nAction ${action} of`);
    }
    await sim.tap("ArrowRight");
    expect(await sim.text("faults")).toBe("1");
    await sim.click("Previous fault");
    expect(await place(sim)).toContain("Fault 1 of 2");

    const marks = sim.page.getByLabel("Where the faults are");
    const { width } = await marks.boundingBox();
    await marks.click({ position: { x: (width * 9) / 12 + 5, y: 5 } });
    await sim.wait();
    expect(await place(sim)).toContain("Fault 2 of 2");
  });

  test("have no pace for a bot that never waits, whose game is shown action by action", async () => {
    const { text, rows } = botsReplay(0);
    const sim = await site.open("", DESKTOP);
    await sim.openReplay(text);
    expect((await sim.picture()).at(-1)).toBe("#.........");
    await sim.wait(250);
    expect([await sim.text("caption"), await sim.text("pieces")]).toEqual(["Replay", "2"]);
    await sim.wait(500);
    expect([await sim.text("caption"), await sim.text("pace")]).toEqual(["End of replay", "–"]);
    expect((await sim.picture()).slice(8)).toEqual(
      rows.slice(8).map((row) => row.replace(/[A-Z]/g, "#")),
    );
    expect(await sim.page.getByLabel(/^Plot of the/).count()).toBe(1);
  });

  test("stay small over an hour's play", async () => {
    const game = createGame({ game: { rules: "modern", mode: "zen" } });
    for (let piece = 0; piece < 7200; piece++) {
      game.wait(500);
      for (const name of ["left", "right", "rotateRight", "drop"]) game.act(name);
    }
    const sim = await site.open("", DESKTOP);
    await sim.openReplay(formatReplay(game.toReplay()));
    await sim.click("Previous fault");
    expect(await place(sim)).toMatch(/^60:00.00 of 60:00.00. Fault (\d+) of \1\./);
    expect((await sim.page.locator(".plots").innerHTML()).length).toBeLessThan(25_000);
  });
});

test("the figures, the plots, five next pieces and a ninth cap are accessible", async () => {
  const sim = await site.open("", { ...DESKTOP, isRealTime: true });
  await sim.set("Rotate half pin", "B13");
  await sim.openReplay(botsReplay(100, { preview: 5 }).text);
  await sim.click("Next fault");
  expect(await sim.page.locator("#later canvas").count()).toBe(4);
  await sim.openEverything();
  await sim.expectAccessible();
});
