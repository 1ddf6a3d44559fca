import { pathToFileURL } from "node:url";
import { runScenario } from "../../lib/console/scenario/run.ts";
import { test, useSimulator } from "./site.ts";

const site = useSimulator();
const PHONE = { viewport: { width: 360, height: 640 }, kind: "phone" };

/** What the engine alone makes of the same game. */
function engine(scenario) {
  return runScenario(JSON.stringify({ seed: 3, ...scenario }), "test");
}

describe("a game", () => {
  test("runs from the title to game over, with the engine's pit and score", async () => {
    const sim = await site.open();
    expect(await sim.text("caption")).toBe("Press Enter");
    expect((await sim.litCells()).length).toBeGreaterThan(10);

    await sim.tap("Enter");
    const actions = [];
    while (!engine({ actions }).over) {
      expect(await sim.screen()).toBe("play");
      await sim.tap("Space");
      actions.push("drop");
    }
    const { rows, score } = engine({ actions });
    expect(await sim.text("caption")).toBe("Game over");
    expect(await sim.text("score")).toBe(String(score));
    // The top rows are already turning grey.
    expect((await sim.picture()).slice(4)).toEqual(rows.slice(4));

    await sim.wait(1100);
    expect(await sim.screen()).toBe("initials");
    await sim.tap("Enter");
    expect(await sim.screen()).toBe("game over");
    await sim.tap("Enter");
    expect([await sim.screen(), await sim.text("score")]).toEqual(["play", "0"]);
  });

  test("runs in real time from file://, and asks for its own three files only", async () => {
    const folder = `${pathToFileURL(site.folder)}/`;
    const sim = await site.playing("", { isRealTime: true, url: `${folder}index.html` });
    await sim.page.locator("[data-screen=play]").waitFor();
    const topRow = async () => (await sim.litCells())[0]?.[1] ?? 0;
    while ((await topRow()) === 0) await sim.wait(100);
    while ((await sim.screen()) !== "game over") await sim.tap("Space");

    expect(Number(await sim.text("score"))).toBeGreaterThan(20);
    expect(sim.requests.map((url) => url.replace(folder, "")).sort()).toEqual([
      "index.html",
      "simulator.css",
      "simulator.js",
    ]);
  });

  test("shows the next piece beside the matrix, and dimly on it", async () => {
    const sim = await site.playing();
    const name = await sim.page.locator("#next").getAttribute("aria-label");
    expect((await sim.picture()).join("").replaceAll(".", "")).toHaveLength(8);
    expect((await sim.picture()).join("").match(/\+/g)).toHaveLength(4);

    await sim.tap("Space");
    expect((await sim.litCells()).slice(0, 4)).toEqual(engine({ pieces: name }).piece);
  });

  test("works where eval is forbidden", async () => {
    const sim = await site.open("", {
      script: () => {
        window.violations = [];
        addEventListener("securitypolicyviolation", (event) => violations.push(event.blockedURI));
      },
    });
    await sim.page.route(site.url, async (route) => {
      const headers = { "Content-Security-Policy": "script-src 'self'" };
      await route.fulfill({ path: `${site.folder}/index.html`, headers });
    });
    await sim.page.reload();
    await sim.tap("Enter");
    expect(await sim.screen()).toBe("play");
    expect(await sim.page.evaluate(() => violations)).toEqual([]);
  });
});

describe("?seed=", () => {
  const deal = async (sim) => {
    await sim.tap(...Array(5).fill("Space"));
    return sim.picture();
  };

  test("repeats a game that began without one, by its link", async () => {
    const sim = await site.playing("");
    const link = await sim.page.locator("#seed").getAttribute("href");
    const first = await deal(sim);
    expect(await deal(await site.playing("", { url: link }))).toEqual(first);
    expect(await (await site.playing("")).text("seed")).not.toBe(await sim.text("seed"));
  });

  test("repeats the menu's choices and the settings too, in this tab or another browser", async () => {
    const sim = await site.open("");
    await sim.set("Pit width", 8);
    await sim.set("Flip", true);
    await sim.tap("ArrowDown", "ArrowDown", "ArrowRight", "ArrowDown", "ArrowRight", "Enter");
    const view = async (of) => [await of.text("game-name"), await of.text("level"), await deal(of)];
    const first = await view(sim);
    expect(first.slice(0, 2)).toEqual(["Modern Marathon", "2"]);

    const url = await sim.page.locator("#seed").getAttribute("href");
    expect(await view(await site.playing("", { url }))).toEqual(first);
    await sim.page.locator("#seed").click();
    await sim.tap("Enter");
    expect(await view(sim)).toEqual(first);
  });

  test("that is no number is named as text, and the game still runs", async () => {
    const sim = await site.open("?seed=<b>x</b>");
    expect(await sim.alerts()).toEqual([expect.stringContaining('"<b>x</b>" is ignored')]);
    await sim.tap("Enter");
    expect([await sim.screen(), await sim.alerts()]).toEqual(["play", []]);
  });
});

describe("input", () => {
  const actions = [
    "down",
    "down",
    "left",
    "left",
    "right",
    "rotateRight",
    "rotateLeft",
    "rotateLeft",
  ];

  test("each default key does its action, however fast the keys come", async () => {
    const sim = await site.playing();
    const keys = "ArrowDown ArrowDown ArrowLeft ArrowLeft ArrowRight ArrowUp KeyZ KeyZ";
    for (const key of keys.split(" ")) await sim.page.keyboard.press(key);
    await sim.wait(200);
    expect(await sim.litCells()).toEqual(engine({ actions }).piece);
  });

  test("a held key repeats, until the last key on its button is let go", async () => {
    const sim = await site.playing();
    await sim.keyDown("ArrowLeft");
    await sim.wait(400);
    expect(await sim.column()).toBe(0);
    await sim.keyUp("ArrowLeft");

    for (const key of ["ArrowUp", "KeyX"]) await sim.keyDown(key);
    await sim.keyUp("KeyX");
    expect(await sim.page.locator(".held").getAttribute("aria-label")).toBe("Rotate right");
  });

  test("the browser's shortcuts are left alone", async () => {
    const sim = await site.open();
    await sim.tap("Control+Enter");
    expect(await sim.screen()).toBe("title");
  });

  test("the mouse works the buttons, and Space is still drop afterwards", async () => {
    const sim = await site.open();
    const names = "Start,Down,Down,Left,Left,Right,Rotate right,Rotate left,Rotate left";
    for (const name of names.split(",")) await sim.click(name);
    expect(await sim.litCells()).toEqual(engine({ actions }).piece);

    await sim.openPanel("Scenario");
    await sim.tap("Space");
    expect(await sim.text("score")).toBe(String(engine({ actions: [...actions, "drop"] }).score));
  });

  test("a button is let go when the mouse is, even far from it", async () => {
    const sim = await site.playing();
    const start = await sim.column();
    await sim.button("Left").hover();
    await sim.page.mouse.down();
    await sim.page.mouse.move(890, 470);
    await sim.page.mouse.up();
    await sim.wait(400);
    expect(await sim.column()).toBe(start - 1);
  });

  test("one finger turns the piece while another holds a direction", async () => {
    const sim = await site.open("?seed=3", PHONE);
    await sim.playScenario({ pieces: "T", actions: ["down"] });
    const browser = await sim.page.context().newCDPSession(sim.page);
    const touch = async (type, ...touchPoints) => {
      await browser.send("Input.dispatchTouchEvent", { type, touchPoints });
      await sim.wait();
    };
    const left = { id: 1, ...(await sim.centreOf("Left")) };
    const turn = { id: 2, ...(await sim.centreOf("Rotate right")) };

    await touch("touchStart", left);
    await touch("touchStart", left, turn);
    await touch("touchEnd", turn);
    await sim.wait(400);
    const moves = ["down", "rotateRight", ...Array(6).fill("left")];
    expect(await sim.litCells()).toEqual(engine({ pieces: "T", actions: moves }).piece);

    await touch("touchEnd");
    await sim.button("Right").tap();
    await sim.wait(400);
    expect(await sim.column()).toBe(1);
  });

  test("losing focus lets go of the buttons and pauses", async () => {
    const sim = await site.playing();
    const start = await sim.column();
    await sim.keyDown("ArrowLeft");
    await sim.wait();
    await sim.loseFocus();
    await sim.wait(1500);
    expect(await sim.text("caption")).toBe("Paused");

    await sim.click("Start");
    await sim.getReady();
    await sim.wait(400);
    expect([await sim.screen(), await sim.column()]).toEqual(["play", start - 1]);
  });

  test.each([
    ["Get ready", "Enter", 100],
    ["Keep holding", "Enter", 400],
    ["Keep holding", "Space", 400],
  ])("losing focus at %s, with %s down, goes back to the pause", async (caption, key, heldMs) => {
    const sim = await site.playing();
    await sim.tap("Space", "Enter");
    await sim.keyDown(key);
    await sim.wait(heldMs);
    expect(await sim.text("caption")).toBe(caption);
    await sim.loseFocus();
    await sim.wait(2000);
    expect([await sim.text("caption"), await sim.text("score")]).toEqual(["Paused", "18"]);
  });

  test("losing focus while rows clear pauses at once, since a closing page cannot wait", async () => {
    const sim = await site.open();
    await sim.playScenario({ rows: ["#########."], pieces: "I", actions: Array(5).fill("right") });
    await sim.tap("Space");
    expect(await sim.screen()).toBe("clearing");
    await sim.loseFocus();
    await sim.wait(20);
    expect([await sim.screen(), await sim.text("rows")]).toEqual(["pause", "1"]);
  });
});
