import { parseConfig } from "../../lib/console/config/schema.ts";
import { readConfigSource } from "../../lib/console/config/source.ts";
import { test, useSimulator } from "./site.ts";

const site = useSimulator();
const DESKTOP = { viewport: { width: 1280, height: 800 } };
const TUNE = "Mine:d=4,o=5,b=120:c,8e,g";

const queue = (sim) =>
  sim.page
    .locator("#next:visible, #later canvas:visible")
    .evaluateAll((all) => all.map(({ ariaLabel }) => ariaLabel).join(""));

/** Which of red, green and blue a piece's window is mostly lit in. */
const strongestChannel = (sim, selector) =>
  sim.page.locator(selector).evaluate((canvas) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    const sums = [0, 0, 0, 0];
    for (const [i, value] of data.entries()) sums[i % 4] += value * data[i | 3];
    return ["red", "green", "blue"][sums.indexOf(Math.max(...sums.slice(0, 3)))];
  });

test("each of a maker's keys has a control, and is exported", async () => {
  const sim = await site.open();
  for (const [label, value] of Object.entries({
    "Next pieces": "3",
    "Colour of T": "#0F8",
    Name: "Zoë's 2nd!",
    "Tune, as RTTTL": TUNE,
    "Score on a large matrix": false,
    "Figures and finesse": false,
    "Repeat each, ms": 5,
  }))
    await sim.set(label, value);
  const text = await sim.download("Export flash.config.js");
  expect(parseConfig(readConfigSource(text, "").value)).toMatchObject({
    game: { preview: 3 },
    picture: { pieceColours: { T: "#00ff88", I: null }, title: "Zoë's 2nd!", readout: false },
    sound: { tune: TUNE },
    features: { figures: false },
    handling: { repeatMs: 5 },
  });
});

test("a bad value is explained, at its control, until the control is emptied", async () => {
  const sim = await site.open();
  for (const [label, value, advice] of [
    ["Colour of S", "black", '"#rrggbb" other than black'],
    ["Name", "<b>Mine</b>", 'the matrix has no "<"'],
    ["Name", "N".repeat(25), "24"],
    ["Tune, as RTTTL", "Mine:d=4:c,x", 'note 2, "x"'],
    ["Repeat each, ms", -1, "0"],
  ]) {
    await sim.set(label, value);
    const [alert] = await sim.alerts();
    expect(alert).toContain(label);
    expect(alert).toContain(advice);
    expect(await sim.field(label).getAttribute("aria-invalid")).toBe("true");
    await sim.set(label, "");
    expect(await sim.alerts()).toEqual([]);
  }
});

test("the name is on the handheld and the tab, and a long one keeps clear of the speaker", async () => {
  const name = "The Zoë and Max machine!";
  const sim = await site.open("", { kind: "phone", viewport: { width: 320, height: 568 } });
  await sim.set("Name", name);
  const heading = sim.page.getByRole("heading", { name, level: 1 });
  expect([await sim.page.title(), await heading.textContent()]).toEqual([name, name]);
  const { x, width } = await heading.boundingBox();
  expect(x + width).toBeLessThanOrEqual((await sim.page.locator("#mute").boundingBox()).x + 1);
});

test("as many next pieces show as the number says, and they come in that order", async () => {
  const sim = await site.open("?seed=3", DESKTOP);
  await sim.set("Next pieces", "5");
  await sim.tap("Enter");
  const five = await queue(sim);
  await sim.tap("Space", "Space");
  expect([five.length, (await queue(sim)).slice(0, 3)]).toEqual([5, five.slice(2)]);
  await sim.set("Next pieces", "none");
  expect(await queue(sim)).toBe("");
});

test("the windows of the next and the held pieces have the maker's colours", async () => {
  const sim = await site.open("", DESKTOP);
  await sim.set("Colour of Z", "green");
  await sim.set("Colour of J", "red");
  await sim.set("Colour of S", "blue");
  await sim.playScenario({ game: { rules: "modern", preview: 2 }, pieces: "OZJ", hold: "S" });
  const windows = ["#next", "#later canvas", "#held"];
  expect(await Promise.all(windows.map((selector) => strongestChannel(sim, selector)))).toEqual([
    "green",
    "red",
    "blue",
  ]);
});
