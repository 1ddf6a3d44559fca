import { readFileSync } from "node:fs";
import { test, useSimulator } from "./site.ts";

const site = useSimulator();
const REPLAY = readFileSync("test/fixtures/replay-v3-versus.json");
const END = JSON.parse(readFileSync("test/fixtures/replay-v3-versus-outcome.json", "utf8"));

const words = (sim) => Promise.all(["caption", "detail", "help"].map((id) => sim.text(id)));
const botsPit = async (sim) =>
  (await sim.picture("#rival-pit")).map((row) => row.replaceAll("+", "#"));

/** Versus is the last mode, and the opponent is the menu's third item. */
const TO_OPPONENT = ["ArrowDown", "ArrowLeft", "ArrowDown", "ArrowDown"];

async function againstBot(options?) {
  const sim = await site.open("?seed=3", options);
  await sim.tap(...TO_OPPONENT, "ArrowLeft", "ArrowLeft", "Enter");
  await sim.getReady(2000);
  return sim;
}

test("a match against the bot shows its pit, the rounds and each outcome, and is then tallied", async () => {
  const sim = await againstBot();
  expect([await sim.text("rival-name"), await sim.text("rounds")]).toEqual(["Bot 5", "0–0"]);
  expect(await sim.page.locator("#score").isVisible()).toBe(false);
  await sim.wait(2000);
  expect((await botsPit(sim)).at(-1)).toContain("###");
  for (let i = 0; i < 60 && (await sim.text("garbage")) === "0"; i++) await sim.wait(300);
  expect(Number(await sim.text("garbage"))).toBeGreaterThan(0);

  await sim.loseGame();
  expect(await words(sim)).toEqual(["Round lost", "0–1", "Enter begins the next round."]);
  await sim.tap("Enter");
  await sim.getReady(2000);
  await sim.loseGame();
  expect(await words(sim)).toEqual([
    "Match lost",
    "0–2",
    "Enter plays again. Any other button leaves.",
  ]);

  await sim.tap("ArrowDown", "ArrowDown");
  expect(await sim.page.locator("#rival").isVisible()).toBe(false);
  while (!(await sim.text("detail")).startsWith("Scores")) await sim.tap("ArrowUp");
  await sim.tap("ArrowRight");
  expect((await words(sim)).slice(0, 2)).toEqual(["Matches", "Level 5: 0 won, 1 lost"]);
});

test("the page is accessible with the bot's pit on it", async () => {
  const sim = await site.open("?seed=3", { isRealTime: true });
  await sim.tap("ArrowDown", "ArrowLeft", "Enter");
  await sim.page.locator("#rival").waitFor();
  await sim.expectAccessible();
});

test("the menu names the opponent, and the link says that nothing is plugged in", async () => {
  const sim = await site.open();
  await sim.tap(...TO_OPPONENT);
  expect(await sim.text("detail")).toMatch(/^Opponent: bot, level 1 \(3 of/);
  await sim.tap("ArrowLeft");
  expect(await sim.text("detail")).toMatch(/^Opponent: the link/);
  await sim.tap("Enter");
  expect(await words(sim)).toEqual([
    "Waiting for the link",
    "",
    expect.stringMatching(/^Nothing is plugged in/),
  ]);
  expect(await sim.page.locator("#rival").isVisible()).toBe(false);
});

test("Settings chooses the opponent, and says when the link is missing", async () => {
  const sim = await site.open();
  await sim.set("Mode", "versus");
  await sim.set("Opponent", "bot, level 4");
  await sim.tap("Enter");
  expect(await sim.text("rival-name")).toBe("Bot 4");
  await sim.set("Opponent", "the link");
  await sim.set("Link out pin", "");
  expect(await sim.alerts()).toEqual([expect.stringContaining("Link out pin")]);
});

test("a paused match comes back after a reload, with the bot's stack", async () => {
  const sim = await againstBot();
  await sim.wait(2000);
  await sim.tap("Enter");
  // The bot's falling piece goes back to the top.
  const botsStack = async () => (await botsPit(sim)).slice(10);
  const pit = await botsStack();
  await sim.reload();
  expect([await sim.text("caption"), await sim.text("rival-name"), await botsStack()]).toEqual([
    "Your paused game is back",
    "Bot 5",
    pit,
  ]);
});

test("saving, at the menu's end and at a round's, is never seen or announced", async () => {
  const sim = await site.open();
  await sim.tap(...TO_OPPONENT);
  await sim.page.evaluate(() => {
    globalThis.seen = new Set();
    const note = () => seen.add(`${handheld.dataset.screen}: ${caption.textContent}`);
    const everything = { subtree: true, childList: true, attributes: true };
    new MutationObserver(note).observe(desk, everything);
  });
  await sim.tap("Enter");
  await sim.getReady(2000);
  await sim.loseGame();
  const seen = await sim.page.evaluate("[...seen]");
  expect(seen.filter((state) => !state.startsWith("menu"))).toEqual([
    "get ready: Get ready",
    "play: ",
    "game over: Round over",
    "round: Round lost",
  ]);
});

test("the last round is kept, and its replay ends on the pit that the bot had", async () => {
  const sim = await againstBot();
  await sim.wait(3000);
  await sim.loseGame();
  const pit = await botsPit(sim);
  await sim.reload();
  await sim.openPanel("Replay");
  expect(await sim.page.getByLabel("Which of my games").textContent()).toBe(
    "Last finished: Classic Versus, round lost",
  );
  await sim.click("Watch my game");
  await sim.page.getByLabel("Place in the replay").press("End");
  await sim.wait();
  expect(await botsPit(sim)).toEqual(pit);
});

test("a replay's file shows both pits wherever it is sought, even with versus off in Settings", async () => {
  const sim = await site.open();
  await sim.set("Versus", false);
  await sim.openReplay(REPLAY);
  const seek = async (key) => {
    await sim.page.getByLabel("Place in the replay").press(key);
    await sim.wait();
  };
  await seek("End");
  expect([await botsPit(sim), await sim.text("rows")]).toEqual([
    END.rival.rows,
    String(END.player.lines),
  ]);
  expect(await sim.page.locator(".plots .line").count()).toBe(2);
  await seek("Home");
  expect((await botsPit(sim)).slice(4).join("")).not.toContain("#");
});

test.each([
  [320, 568],
  [390, 844],
  [640, 360],
])("on a phone of %i by %i, both pits and the buttons fit, apart", async (width, height) => {
  const sim = await againstBot({ kind: "phone", viewport: { width, height } });
  const parts = ".window .matrix, #rival, [data-button]:enabled, #figures, #to-workshop";
  const boxes = await sim.page
    .locator(parts)
    .evaluateAll((all) => all.map((part) => part.getBoundingClientRect().toJSON()));
  const isOutside = (box) =>
    box.left < 0 || box.top < 0 || box.right > width || box.bottom > height;
  const overlap = (a, b) =>
    a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  const [matrix, rival] = boxes;
  expect(rival.width).toBeGreaterThan(60);
  expect(boxes.filter(isOutside)).toEqual([]);
  expect(
    boxes.filter((box) => [matrix, rival, boxes.at(-1)].some((other) => overlap(box, other))),
  ).toEqual([]);
});
