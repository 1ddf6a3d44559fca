import { BUTTON_NAMES } from "../../hal/button.ts";
import { ledAt } from "../../hal/led-map.ts";
import { PRESETS, withPreset } from "../../lib/console/config/presets.ts";
import { parseConfig } from "../../lib/console/config/schema.ts";
import { ledsOf } from "../board/chips.ts";
import { newBoard } from "../lib/console/flash/rig.ts";
import { VirtualLink } from "../lib/console/flash/virtual-link.ts";
import { SimulatedMaker } from "../lib/console/selftest/simulated-maker.ts";
import { describeOnPico } from "../pico/rig.ts";
import { Handheld } from "../support/handheld.ts";
import { test, useSimulator } from "./site.ts";
import { installStandInSerial } from "./stand-in-serial.ts";

jest.setTimeout(300_000);

const site = useSimulator();
const { matrix: STRIP, buttons: PINS, keys: KEYS } = parseConfig({});
const FITTED = BUTTON_NAMES.filter((name) => PINS[name]);
const TOPICS = {
  "matrix show": "lit",
  "How many": "number",
  "which corner": "corner",
  "which way": "direction",
  "Which end": "end",
  "what colours": "colours",
};

const heading = (sim) => sim.page.locator(".step h3").textContent();
const settings = async (sim) =>
  parseConfig(JSON.parse(await sim.field("The whole config, as JSON").inputValue()));

/** The simulated matrix's LEDs, taken from the canvas, as if they were a plain chain along rows. */
const AS_SEEN = { firstLed: "top-left", direction: "rows", serpentine: false };
async function lightsOn(sim) {
  await sim.wait();
  return (await sim.colours()).flat().map((led) => led.map((value) => (value > 110 ? 1 : 0)));
}

/** Picks each picture that a maker would, who sees the `lights` of a matrix wired as `real`. */
async function answerQuestions(sim, real, lights) {
  const step = sim.page.locator(".step");
  await step.getByText("What do you see?").waitFor();
  while ((await heading(sim)) === "What do you see?") {
    const text = await step.locator("p:not(.hint)").textContent();
    const [, topic] = Object.entries(TOPICS).find(([words]) => text.includes(words));
    const options = (await step.locator(".pictures button").allTextContents()).map((words) => [
      words,
      words,
    ]);
    const seen = await lights();
    const words = await new SimulatedMaker(real, () => seen).answer({
      topic,
      slot: { column: 0, row: 0 },
      options,
    });
    await sim.click(words);
    await step.getByText(text).waitFor({ state: "detached" });
  }
}

async function untilAsked(sim, name) {
  const label = name.replace(/[A-Z]/, " $&").toUpperCase();
  const request = sim.page.locator(".step").getByText(`Press ${label},`);
  for (let tries = 0; tries < 100 && !(await request.count()); tries++) await sim.wait();
  expect(await sim.page.locator(".step").innerText()).toContain(`Press ${label},`);
}

async function begin(sim, how) {
  await sim.openPanel("Guided set-up");
  await sim.click(how);
  await sim.click("It is wired");
}

const stepText = (sim) => sim.page.locator(".step").innerText();
const AT_RANDOM = { script: "Math.random = () => 0.6" };
const answerAsSeen = (sim) => answerQuestions(sim, { ...STRIP, ...AS_SEEN }, () => lightsOn(sim));

async function practising(query = "?seed=3") {
  const sim = await site.open(query, AT_RANDOM);
  await begin(sim, "Try it on the simulator");
  await sim.click("Flash the simulated handheld");
  return sim;
}

async function pressKey(sim, name) {
  await untilAsked(sim, name);
  await sim.wait();
  await sim.keyDown(KEYS[name][0]);
  await sim.wait(100);
  await sim.keyUp(KEYS[name][0]);
}

test.each([
  [
    "as the address says",
    "?wired.firstLed=bottom-right&wired.direction=columns&wired.colourOrder=BRG",
  ],
  ["at random", ""],
])(
  "a practice, miswired %s, ends with a true picture and touches nothing real",
  async (_, query) => {
    const sim = await site.playing(`${query || "?"}&seed=3`, AT_RANDOM);
    await sim.tap("Space", "Enter");
    const real = async () => [await sim.stored(), await settings(sim), sim.page.url()];
    const [before, picture] = [await real(), await sim.picture()];
    await begin(sim, "Try it on the simulator");
    await sim.click("Flash the simulated handheld");
    await answerAsSeen(sim);
    await sim.wait();
    expect(await sim.text("help")).toMatch(/^Press LEFT, and hold it/);
    for (const name of FITTED) await pressKey(sim, name);
    expect(await heading(sim)).toBe("Flash the corrected config");
    if (query) {
      expect(await stepText(sim)).toMatch(
        /First LED is now "bottom right"\s+Direction is now "columns"\s+Colour order is now "BRG"/,
      );
    }
    await sim.click("Flash the simulated handheld");
    expect(await heading(sim)).toBe("The practice is done");
    await sim.tap("Escape", "Enter");
    expect(await sim.colours()).toEqual(await (await site.playing()).colours());
    await sim.tap("Space", "Space", "Enter");
    expect(await real()).toEqual(before);

    await sim.click("Finish");
    expect([await real(), await sim.picture(), await sim.text("score")]).toEqual([
      before,
      picture,
      "18",
    ]);
  },
);

test("a ninth button is listed with its pin, and checked", async () => {
  const sim = await site.open("", AT_RANDOM);
  await sim.set("Rotate half pin", "B13");
  await sim.openPanel("Guided set-up");
  await sim.click("Try it on the simulator");
  expect(await stepText(sim)).toMatch(/rotate half\s+B13/);
  await sim.click("It is wired");
  await sim.click("Flash the simulated handheld");
  await answerAsSeen(sim);
  for (const name of BUTTON_NAMES) await pressKey(sim, name);
  await sim.click("Flash the simulated handheld");
  expect(await stepText(sim)).toMatch(/^The practice is done.*Seen to work: .*, rotate half\./s);
});

test("a dark matrix gets advice, and leaving the guide puts the soldering back", async () => {
  const sim = await practising();
  await sim.click("nothing");
  expect(await sim.alerts()).toEqual([expect.stringMatching(/LEDs' power.*data to B15/)]);
  await sim.click("Leave the set-up");
  expect(await sim.button("Try it on the simulator").isVisible()).toBe(true);
  await sim.tap("Escape", "Enter");
  expect(await sim.colours()).toEqual(await (await site.playing()).colours());
});

test("a practice stops asking for buttons once a change of settings has brought the real console back", async () => {
  const sim = await practising();
  await answerAsSeen(sim);
  await sim.set("Gamma", 2);
  await sim.until(() => sim.alerts(), ["The handheld has left the practice."]);
});

test("Back goes through every step, and takes a wrong answer back", async () => {
  const sim = await practising();
  const back = async () => {
    await sim.click("Back");
    return stepText(sim);
  };
  await sim.click("nothing");
  expect(await back()).toContain("What does the matrix show?");
  await answerAsSeen(sim);
  await pressKey(sim, "left");
  await sim.click("Skip the rest");
  expect(await heading(sim)).toBe("Flash the corrected config");
  for (const words of [
    "Press RIGHT",
    "Press LEFT",
    "what colours",
    "Which end",
    "which way",
    "which corner",
    "matrix show",
    "Wire it",
  ])
    expect(await back()).toContain(words);
  await sim.click("It is wired");
  expect(await stepText(sim)).toContain("matrix show");
  await back();
  await sim.click("Back");
  expect(await sim.button("Set up my board").isVisible()).toBe(true);
});

test("the last step says which buttons were not checked, and on which config", async () => {
  const sim = await practising();
  await answerAsSeen(sim);
  await pressKey(sim, "left");
  await sim.click("Skip the rest");
  await sim.click("Flash the simulated handheld");
  expect(await stepText(sim)).toMatch(
    /^Not every button was checked.*Seen to work: left\..*Not checked: right, down, .*start\..*not checked since.*simulated handheld is for the Espruino Pico, with a 10×20.*data\s+B15/s,
  );
});

test("the circuit board takes no other controls, and settings that give it some are stopped at the start", async () => {
  const sim = await site.open();
  await sim.openPanel("Guided set-up");
  await sim.field("Your controls").selectOption("NES pad");
  await sim.field("Your build").selectOption(PRESETS.pcb.title);
  const controls = sim.field("Your controls");
  expect([await controls.inputValue(), await controls.isDisabled()]).toEqual(["buttons", true]);

  const file = { ...withPreset({}, PRESETS.pcb), input: "nes", buttons: {} };
  await sim.set("The whole config, as JSON", JSON.stringify(file));
  expect([await sim.alerts(), await sim.text("guide-panel")]).toEqual([
    [],
    expect.stringContaining(
      'Controls does not suit the circuit board, which has its own buttons: use "Buttons to ground"',
    ),
  ]);
  for (const name of ["Set up my board", "Try it on the simulator"])
    expect(await sim.button(name).isDisabled()).toBe(true);
});

test("each display can be chosen, and has its wiring", async () => {
  const sim = await site.open();
  await sim.openPanel("Guided set-up");
  await sim.field("Your build").selectOption("Four MAX7219 modules, upright");
  await sim.field("Your board").selectOption("Espruino Pico");
  await sim.click("Try it on the simulator");
  expect(await sim.page.locator(".step").innerText()).toMatch(
    /8×32 MAX7219.*clock\s+B13\s+select\s+B14/s,
  );
  const diagram = await sim.page
    .locator(".step img")
    .evaluate(async ({ src }) => (await fetch(src)).text());
  expect(diagram).toMatch(/^<svg.*MAX7219/s);
});

async function onBoard() {
  const board = newBoard();
  const sim = await site.open("", {
    prepare: (sim) => installStandInSerial(sim, () => new VirtualLink(board)),
  });
  sim.page.setDefaultTimeout(120_000);
  await begin(sim, "Set up my board");
  await sim.click("Choose port and flash");
  return { sim, board };
}

test("on a board with a mirrored matrix, a swapped button and a dead one, it flashes twice and names the fault", async () => {
  const { sim, board } = await onBoard();
  const handheld = Object.assign(new Handheld(parseConfig({})), { board });
  const real = { ...STRIP, firstLed: "top-right" };
  await answerQuestions(sim, real, () => ledsOf(handheld.wait(1)));
  // The page's config has left and right swapped, and the board has not.
  for (const name of FITTED) {
    await untilAsked(sim, name);
    if (name === "right") {
      await sim.click("It does nothing");
    } else {
      board.setPin(PINS[name], false);
      await sim.page
        .getByText("and hold it")
        .filter({ hasText: `Press ${name.replace(/[A-Z]/, " $&").toUpperCase()},` })
        .waitFor({ state: "detached" });
      board.setPin(PINS[name], true);
    }
  }
  await sim.click("Flash it");
  await sim.page.getByText("The buttons need mending").waitFor();
  expect(await stepText(sim)).toContain("right does nothing. Check its wires, to B4");
  await sim.click("Finish");
  expect([await settings(sim), await sim.alerts()]).toMatchObject([
    { matrix: real, buttons: PINS },
    [],
  ]);

  // Left now moves the piece to the left, as the player sees it.
  board.powerOn();
  handheld.wait(100).tap("start").hold("left", 500);
  const isLit = (y) => Math.max(...board.strip.slice(3 * ledAt(real, 0, y)).slice(0, 3)) > 6;
  expect([0, 1, 2].some(isLit)).toBe(true);
});

test("a size that is corrected, in the guide or in Settings, is flashed before anything more is asked", async () => {
  const { sim } = await onBoard();
  const untilAskedOf = (height) =>
    sim.page.getByText(`should be 10 wide and ${height} high`).waitFor();
  await sim.click("Correct the size");
  await sim.field("LEDs down").fill("1000");
  await sim.click("That is its size");
  expect([await sim.alerts(), (await settings(sim)).matrix.height]).toEqual([
    [expect.stringContaining("Matrix height is 1000")],
    20,
  ]);
  await sim.field("LEDs down").fill("16");
  await sim.click("That is its size");
  await sim.click("Flash it");
  await untilAskedOf(16);
  expect(await settings(sim)).toMatchObject({ matrix: { height: 16 }, game: { height: 16 } });

  await sim.set("Matrix height", 18);
  expect(await stepText(sim)).toMatch(/^Flash the game\s+The settings have changed/);
  // The guide has the port open, and gives it up.
  await sim.click("Flash to device");
  const dialog = sim.page.getByRole("dialog");
  await dialog.getByRole("button", { name: "Choose port and flash" }).click();
  await dialog.getByText("checked and running").waitFor();
  await sim.click("Close");
  await sim.click("Choose port and flash");
  await untilAskedOf(18);
});

describeOnPico("the guide", (image) => {
  test("can be tried on the emulated Pico, which leaves nothing behind", async () => {
    const sim = await site.open("?wired.firstLed=bottom-right", { isRealTime: true });
    sim.page.setDefaultTimeout(90_000);
    await sim.openPanel("Guided set-up");
    await sim.page.locator("#guide-panel input[type=file]").setInputFiles(image);
    await sim.click("It is wired");
    await sim.click("Flash the emulated Pico");
    await sim.page.getByText("What do you see?").waitFor();
    await sim.wait(500);
    await answerAsSeen(sim);
    await sim.page.getByText("Press LEFT").first().waitFor();
    await sim.keyDown("ArrowLeft");
    await sim.page.getByText("Press RIGHT").first().waitFor();
    await sim.keyUp("ArrowLeft");
    await sim.click("Skip the rest");
    await sim.until(() => heading(sim), "Flash the corrected config");
    await sim.click("Flash the emulated Pico");
    await sim.button("Finish").waitFor();
    expect(await stepText(sim)).toMatch(/Seen to work: left.*Corrected.*on the emulated Pico/s);
    await sim.click("Finish");
    await sim.until(() => sim.screen(), "title");
    expect(await sim.stored()).toEqual({});
  });
});
