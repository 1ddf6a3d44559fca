import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parseConfig } from "../../lib/console/config/schema.ts";
import { filesInMap, recordsInFiles } from "../../lib/console/host/records-in-files.ts";
import { fingerprintOf } from "../../lib/console/tables/fingerprint.ts";
import { SCORES_PREFIX } from "../../src/formats/records.ts";
import { PLACES } from "../../src/formats/scores.ts";
import { answerFrom, serveSimulator } from "../../tools/sim/serve.ts";
import { test, useSimulator } from "./site.ts";

const site = useSimulator();
const PHONE = { viewport: { width: 360, height: 640 }, kind: "phone" };

/** A game with a T in it, and real touches. */
async function touching(prepare?) {
  const sim = await site.open("?seed=3", PHONE);
  await prepare?.(sim);
  await sim.playScenario({ pieces: "T" });
  const browser = await sim.page.context().newCDPSession(sim.page);
  const touch = async (type, ...points) => {
    await browser.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: points.map((point, id) => ({ ...point, id })),
    });
    await sim.wait(20);
  };
  const slide = async (pointsAt) => {
    await touch("touchStart", ...pointsAt(0));
    for (let step = 1; step <= 8; step++) await touch("touchMove", ...pointsAt(step / 8));
  };
  return { sim, touch, slide };
}

const heldButtons = (sim) =>
  sim.page.locator(".held").evaluateAll((all) => all.map(({ dataset }) => dataset.button));

test("a thumb that slides from between the buttons, and two that part, leave the page still", async () => {
  const { sim, touch, slide } = await touching();
  const [left, right] = [await sim.centreOf("Left"), await sim.centreOf("Right")];
  const middle = { x: (left.x + right.x) / 2, y: left.y };
  const view = () => sim.page.evaluate("[scrollY, visualViewport.scale]");
  await slide((part) => [{ x: middle.x, y: middle.y - 200 * part }]);
  expect([await view(), await sim.text("score")]).toEqual([[0, 1], "0"]);
  await touch("touchEnd");
  await slide((part) => [-1, 1].map((way) => ({ x: 180 + way * (20 + 120 * part), y: 300 })));
  await touch("touchEnd");
  expect(await view()).toEqual([0, 1]);
});

test("a swipe on the caption scrolls the page only outside play", async () => {
  const { sim, touch, slide } = await touching();
  const { y } = await sim.page.locator(".captions").boundingBox();
  const swipe = async () => {
    // A touch that is any nearer to the handheld is taken for a touch of it.
    await slide((part) => [{ x: 100, y: y + 15 - 60 * part }]);
    await touch("touchEnd");
  };
  await swipe();
  expect(await sim.page.evaluate("scrollY")).toBe(0);
  await sim.tap("Enter");
  await swipe();
  await sim.until(() => sim.page.evaluate("scrollY > 0"), true);
});

test("a thumb that rolls from left onto up drops nothing, as one touch or as two", async () => {
  const { sim, touch, slide } = await touching();
  const [left, up] = [await sim.centreOf("Left"), await sim.centreOf("Drop")];
  await slide((part) => [
    { x: left.x + (up.x - left.x) * part, y: left.y + (up.y - left.y) * part },
  ]);
  await touch("touchEnd");
  await touch("touchStart", left);
  await touch("touchStart", left, up);
  await touch("touchEnd");
  expect(await sim.text("score")).toBe("0");
  await touch("touchStart", up);
  await touch("touchEnd");
  expect(await sim.text("score")).not.toBe("0");
});

test("up works while left is down, once the menu has made it a turn", async () => {
  const { sim, touch } = await touching((sim) => sim.swapDropAndTurn());
  const [left, up] = [await sim.centreOf("Left"), await sim.centreOf("Drop")];
  await touch("touchStart", left);
  await touch("touchStart", left, up);
  expect(await heldButtons(sim)).toEqual(["drop", "left"]);
  await touch("touchEnd");
});

test("a thumb that slides from left to right hands over to right", async () => {
  const { sim, touch, slide } = await touching();
  const [left, right] = [await sim.centreOf("Left"), await sim.centreOf("Right")];
  await slide((part) => [{ x: left.x + (right.x - left.x) * part, y: left.y }]);
  expect(await heldButtons(sim)).toEqual(["right"]);
  await sim.wait(400);
  await touch("touchEnd");
  expect([await sim.column(), await heldButtons(sim)]).toEqual([7, []]);
});

test("a tap whose click has no pointerType, as older Safari's, is one press", async () => {
  const { sim } = await touching();
  const start = await sim.column();
  for (const type of ["pointerdown", "pointerup"]) {
    await sim.button("Left").dispatchEvent(type, { pointerId: 5 });
    await sim.wait();
  }
  await sim
    .button("Left")
    .evaluate((cap) => cap.dispatchEvent(new MouseEvent("click", { bubbles: true })));
  await sim.wait();
  expect(await sim.column()).toBe(start - 1);
});

const SCREENS = [
  [320, 568],
  [390, 844],
  [568, 280],
  [568, 320],
  [844, 340],
];

const overlap = (a, b) =>
  a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom - 1 && b.top < a.bottom - 1;

function layoutOf(sim) {
  const { width, height } = sim.page.viewportSize();
  const boxes = (selector) =>
    sim.page.locator(selector).evaluateAll((parts) =>
      parts.map((part) => ({
        id: part.outerHTML.slice(0, 50),
        ...part.getBoundingClientRect().toJSON(),
      })),
    );
  const isOut = (box) => box.left < 0 || box.top < 0 || box.right > width || box.bottom > height;
  return { boxes, isOut };
}

test.each(SCREENS)("at %i×%i, a full table leaves room for its caption", async (width, height) => {
  const files = new Map();
  const scores = ["AAA", [Array(PLACES).fill([888_888, "WWW"]), ...Array(7).fill([])]];
  recordsInFiles(filesInMap(files)).writeRecord(
    SCORES_PREFIX + fingerprintOf(parseConfig({}).game),
    JSON.stringify([1, scores]),
  );
  const script = `Object.assign(localStorage, ${JSON.stringify(Object.fromEntries(files))})`;
  const sim = await site.open("", { kind: "phone", viewport: { width, height }, script });
  await sim.tap(...Array(4).fill("ArrowDown"), "ArrowRight");
  const { boxes, isOut } = layoutOf(sim);
  const parts = await boxes("#results li, .captions > span, #handheld, #to-workshop");
  const isCovered = (box) => parts.some((other) => other !== box && overlap(box, other));
  expect([parts.length, parts.filter(isOut), parts.filter(isCovered)]).toEqual([
    PLACES + 4,
    [],
    [],
  ]);
});

test.each(SCREENS)(
  "at %i×%i, the figures show in play, and cover nothing",
  async (width, height) => {
    const sim = await site.open("", { kind: "phone", viewport: { width, height } });
    await sim.playScenario({ game: { rules: "modern", mode: "sprint", preview: 5 } });
    await sim.tap("Space");
    const { boxes, isOut } = layoutOf(sim);
    const figures = await boxes("#technique > :visible");
    const others = await boxes("#figures > :visible, #handheld, #to-workshop");
    const isCovering = (box) => others.some((other) => overlap(box, other));
    expect([figures.length, figures.filter(isOut), figures.filter(isCovering)]).toEqual([
      4,
      [],
      [],
    ]);
    await sim.tap("Enter");
    expect(await boxes("#technique > :visible")).toEqual([]);
  },
);

test.each(SCREENS)(
  "at %i×%i, all fits the first screen, with targets of 44 px and text of 12",
  async (width, height) => {
    const sim = await site.open("", { kind: "phone", viewport: { width, height } });
    // A Modern race has the most figures, and the pause the longest help.
    await sim.playScenario({ game: { rules: "modern", mode: "sprint" } });
    await sim.tap("Enter");
    const { boxes, isOut } = layoutOf(sim);
    const targets = await boxes(".desk button");
    const others = await boxes(
      ".stage .matrix, .brand > :visible, #figures > :visible, #caption, #help",
    );
    expect([targets.length, [...targets, ...others].filter(isOut)]).toEqual([11, []]);
    expect(targets.filter((box) => Math.min(box.width, box.height) < 44)).toEqual([]);
    expect(
      others.filter((box) =>
        [...targets, ...others].some((other) => other !== box && overlap(box, other)),
      ),
    ).toEqual([]);

    const [mute] = await boxes("#mute");
    expect(targets.filter((box) => overlap(mute, box))).toEqual([mute]);

    const sizes = await sim.page
      .locator(".stage :is(dt, dd:not(.piece), p, .help, .pill)")
      .evaluateAll((all) => all.map((node) => Number.parseFloat(getComputedStyle(node).fontSize)));
    expect(Math.min(...sizes)).toBeGreaterThanOrEqual(12);
    expect(await sim.page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
  },
);

test("in a narrow window, the workshop is a press away, and a game brings the matrix back", async () => {
  const sim = await site.open("", { viewport: { width: 500, height: 600 } });
  await sim.click("Go to the workshop");
  expect(await sim.page.evaluate("scrollY")).toBeGreaterThan(500);
  await sim.tap("Enter");
  expect([await sim.screen(), await sim.page.evaluate("scrollY")]).toEqual(["play", 0]);
});

test("after one visit the page can be installed, and plays with its server gone", async () => {
  const files = readdirSync(site.folder).map((name) => [
    `play/${name}`,
    readFileSync(join(site.folder, name)),
  ]);
  const server = await serveSimulator(answerFrom(new Map(files)));
  const context = await site.newContext({ serviceWorkers: "allow" });
  const sim = await site.open("", { context, url: `${server.url}/play/` }).finally(async () => {
    await context.pages()[0].evaluate("navigator.serviceWorker.ready.then(() => {})");
  });
  const browser = await context.newCDPSession(sim.page);
  const { errors, data } = await browser.send("Page.getAppManifest");
  const { display, icons } = JSON.parse(data);
  expect([errors, display, icons.map(({ sizes }) => sizes)]).toEqual([
    [],
    "standalone",
    expect.arrayContaining(["192x192", "512x512"]),
  ]);
  await server.close();

  await sim.page.goto(`${server.url}/play/?seed=3`);
  await sim.tap("Enter", "Space");
  expect(await sim.text("score")).toBe("18");
  expect(
    await sim.page.evaluate(
      `fetch("${icons[0].src}", { cache: "no-store" }).then(() => "up", () => "gone")`,
    ),
  ).toBe("gone");
});

test("a host that answers 503 or hangs gives way to the kept game, and is waited for once", async () => {
  const files = readdirSync(site.folder).map((name) => [
    name,
    readFileSync(join(site.folder, name)),
  ]);
  let answer = answerFrom(new Map(files));
  const server = await serveSimulator((...exchange) => answer(...exchange));
  const asked = [];
  for (const fault of [(response) => response.writeHead(503).end("Down."), () => {}]) {
    answer = answerFrom(new Map(files));
    const context = await site.newContext({ serviceWorkers: "allow" });
    const sim = await site.open("", { context, url: `${server.url}/` });
    await sim.until(() => sim.page.evaluate("Boolean(navigator.serviceWorker.controller)"), true);
    answer = (name, response) => {
      asked.push(name);
      fault(response);
    };
    await sim.page.goto(`${server.url}/?seed=3`);
    await sim.tap("Enter", "Space");
    expect(await sim.text("score")).toBe("18");
  }
  await server.close();
  expect(asked.filter((name) => name !== "service-worker.js")).toEqual([
    "index.html",
    "index.html",
  ]);
});
