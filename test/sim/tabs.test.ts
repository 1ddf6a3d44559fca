import { readFileSync } from "node:fs";
import { test, useSimulator } from "./site.ts";

const site = useSimulator();

const tab = (query = "?seed=3") => site.open(query, { kind: "tab" });
const results = async (sim) => (await sim.record("best"))[1].flat();
const view = async (sim) => [await sim.screen(), await sim.text("score")];

async function losing(query?) {
  const sim = await tab(query);
  await sim.tap("Enter");
  await sim.loseGame();
  return sim;
}

/** Two tabs that both show one paused game, of 18 points. */
async function pausedInBoth() {
  const [first, second] = [await tab(), await tab()];
  await first.tap("Enter", "Space", "Enter");
  await second.until(() => view(second), ["pause", "18"]);
  return [first, second];
}

describe("a paused game is one game", () => {
  test("that ends in every tab, and is ranked once", async () => {
    const [first, second] = await pausedInBoth();
    await second.tap("Enter");
    await second.getReady();
    await second.loseGame();
    await first.until(() => first.text("help"), "The paused game has been ended in another tab.");
    for (const sim of [first, second]) await sim.page.goto(`${site.url}../blank.html`);
    const third = await tab();
    expect([await third.screen(), await results(third)]).toEqual(["title", [expect.anything()]]);
  });

  test("that only one tab plays at a time, from where the other left it", async () => {
    const [first, second] = await pausedInBoth();
    await second.tap("Enter");
    await second.getReady();
    await second.tap("Space");
    const score = await second.text("score");
    await first.tap("Enter");
    for (const sim of [second, first]) await sim.until(() => view(sim), ["pause", score]);
  });

  test("that keeps its rounds and the bot's pit, in a match", async () => {
    const [first, second] = [await tab(), await tab()];
    await first.tap("ArrowDown", "ArrowLeft", "Enter");
    await first.getReady(2000);
    await first.loseGame();
    await first.tap("Enter");
    await first.wait(6000);
    await first.tap("Enter");
    const match = async (sim) => [await sim.screen(), await sim.text("rounds")];
    await second.until(() => match(second), ["pause", "0–1"]);
    const floor = async (sim) => (await sim.picture("#rival-pit")).at(-1).replaceAll("+", "#");
    expect(await floor(first)).toContain("#");
    expect(await floor(second)).toBe(await floor(first));
  });

  test("that a tab catches up with once its replay is closed", async () => {
    const [first, second] = await pausedInBoth();
    await first.openReplay(readFileSync("test/fixtures/replay-v1.json"));
    await second.tap("Enter");
    await second.getReady();
    await second.loseGame();
    await first.until(
      async () =>
        Object.keys(await first.stored())
          .join()
          .includes("save.game"),
      false,
    );
    expect(await first.screen()).toBe("replay");
    await first.click("Close");
    await first.until(() => first.screen(), "title");
  });

  test("that stays in storage when another tab is restarted", async () => {
    const [first, second] = await pausedInBoth();
    const stored = await first.record("game");
    await second.openPanel("Test bench");
    await second.click("Restart");
    expect([await second.record("game"), await view(second)]).toEqual([stored, ["pause", "18"]]);
  });
});

test("games that were stored as waiting are told of, can be switched to, and come back in turn", async () => {
  const stored = readFileSync("test/fixtures/simulator-paused-games-v1.json", "utf8");
  const prepare = async ({ page }) => {
    await page.goto(`${site.url}../blank.html`);
    await page.evaluate(`Object.assign(localStorage, ${stored})`);
  };
  const sim = await site.open("?seed=3", { kind: "tab", prepare });
  const notice = () => sim.page.locator("#other-games").innerText();
  expect([await view(sim), await notice()]).toEqual([
    ["pause", "34"],
    expect.stringContaining("1 more paused game is waiting"),
  ]);
  await sim.click("Switch to the next");
  expect(await view(sim)).toEqual(["pause", "18"]);
  await sim.tap("Enter");
  await sim.getReady();
  await sim.loseGame();
  await sim.reload();
  expect([await view(sim), await notice()]).toEqual([["pause", "34"], ""]);
});

test.each([["?seed=3"], ["?seed=4"]])(
  "each signs its own result, with %s in the second",
  async (query) => {
    const [first, second] = [await losing(), await losing(query)];
    await first.tap("ArrowRight", "Enter");
    await second.tap("ArrowLeft", "Enter");
    const expected = [
      [Number(await first.text("score")), "BAA"],
      [Number(await second.text("score")), "ZAA"],
    ];
    expect(await results(first)).toEqual(expected.sort(([a], [b]) => b - a));
  },
);

test("one erases the scores while the other signs", async () => {
  const signing = await losing();
  const erasing = await tab();
  await erasing.tap("ArrowDown", "ArrowUp");
  await erasing.keyDown("ArrowRight");
  await erasing.wait(2100);
  expect(Object.keys(await erasing.stored()).join()).not.toContain("save.best");
  await signing.tap("ArrowRight", "Enter");
  expect(await results(signing)).toEqual([[Number(await signing.text("score")), "BAA"]]);
});

test("each keeps the other's choices, in the menu and in Settings", async () => {
  const [first, second] = [await tab(), await tab()];
  await first.set("Gamma", 2);
  await second.set("Debounce, ms", 15);
  await first.until(() => first.field("Debounce, ms").inputValue(), "15");
  await first.tap("ArrowDown", "ArrowRight");
  await second.until(() => second.text("game-name"), "Classic Sprint");
  await second.tap("ArrowDown", "ArrowDown", "ArrowRight");
  const third = await tab();
  expect(await third.text("game-name")).toBe("Modern Sprint");
  const values = ["Gamma", "Debounce, ms"].map((label) => third.field(label).inputValue());
  expect(await Promise.all(values)).toEqual(["2", "15"]);
});

test("two buttons are not stored on one pin, even by a tab that has not heard of the other's edit", async () => {
  const deaf = 'addEventListener("storage", (event) => event.stopImmediatePropagation())';
  const [first, second] = [await tab(), await site.open("", { kind: "tab", script: deaf })];
  await first.set("Drop pin", "B13");
  await second.until(async () => "tetruino.config" in (await second.stored()), true);
  await second.set("Hold pin", "B13");
  expect(await second.alerts()).toEqual([expect.stringContaining("Drop pin has that pin too")]);
  const third = await tab();
  expect([await third.alerts(), await third.field("Drop pin").inputValue()]).toEqual([[], "B13"]);
});
