/** Visits to all that a plain game does not show. `npm run record` turns them into moves. */
import { FEATURES } from "../support/firmware.ts";
import { VirtualConsole } from "../support/virtual-console.ts";
import { Bot, type Style } from "./bot.ts";
import { tap } from "./moves.ts";
import type { Session } from "./recordings.ts";

const SEED = 77;
/** Any quicker, and each drop that follows a drop would be taken for chatter. */
const TAP_MS = 64;

/** The full stops keep a wait apart from the numbers beside it, until `sumWaits` adds them up. */
const wait = (ms: number) => `.${ms}.`;
const sumWaits = (moves: string) =>
  moves.replace(/[\d.]+/g, (run) => `${run.split(".").reduce((sum, ms) => sum + Number(ms), 0)}`);

const MENU = new VirtualConsole().menuLabels();
const openAt = (label: string) => tap(`L${"X".repeat(MENU.indexOf(label))}`, 30);
/** On the first few items start would begin a game, so this leaves from the last. */
const change = (label: string, presses = "R") =>
  openAt(label) + tap(presses) + tap(`${"C".repeat(MENU.indexOf(label) + 1)}S`, 30);
const confirm = (label: string) => `${openAt(label)}R800r300R2200r500${tap("S")}`;

/** These moves use every button of play, and hold both directions until they repeat. */
const SOME_PLAY = `${tap("LLCXRRRAXHCDDXH")}L600l50${tap("X")}R600r50D400d50${tap("X")}${wait(1200)}`;
const LOSE = tap("X".repeat(14), 60) + wait(2000);
const GIVE_UP = `${tap("S")}X1700x1500`;
/** A countdown, or the frozen pit after a pause, is over by then. */
const READY = wait(1900);
const RESUME = tap("S") + READY;
/** This wait is long enough for any caption to pass. */
const READ = wait(9000);

const botGame = (config: object, style: Partial<Style>, before = "") => {
  const console = new VirtualConsole(config, SEED).play(sumWaits(before));
  return `${before}.${new Bot(console, { pieces: 200, tapMs: TAP_MS, ...style }, SEED).playGame()}.`;
};

/** A short visit to each screen, for the configs that change the matrix or the features. */
const ROUND = (config: object) =>
  `${botGame(config, { pieces: 16 }, wait(2500))}${wait(4000)}${tap("CRSCC")}!${wait(300)}` +
  `${tap("XXXXXXXXXXXXX", 400)}!${wait(300)}${tap("S")}${SOME_PLAY}${tap("S")}${wait(4000)}` +
  `!${wait(500)}${RESUME}${tap("LX")}*${wait(2500)}?${tap("LRSS")}${wait(23_000)}`;

const SLEEP = `${wait(300)}${tap("SLXS")}${wait(121_000)}${tap("S")}${RESUME}${tap("RX")}`;
const without = (...names: string[]) => ({
  features: Object.fromEntries(names.map((name) => [name, false])),
});

type Tour = [name: string, config: object, moves: string | ((config: object) => string)];

const inBothRules = (make: (rules: string) => Tour[]) =>
  ["classic", "modern"].flatMap((rules) =>
    make(rules).map(([name, ...rest]): Tour => [`${name}, ${rules}`, ...rest]),
  );
/** The choices are made in the menu, so that the default build serves. */
const choose = (rules: string, mode = 0) =>
  wait(300) + change("MODE", "R".repeat(mode)) + (rules === "modern" ? change("RULES") : "");
/** A game that earns a best result, then the initials. The deal depends on when start is pressed. */
const playMode = (rules: string, mode: number, style: Partial<Style>) => (config: object) => {
  for (let delayMs = 0; delayMs < 100; delayMs++) {
    const moves = botGame(config, style, choose(rules, mode) + wait(delayMs));
    const { files } = new VirtualConsole(config, SEED).play(sumWaits(moves));
    if ([...files.keys()].some((name) => name.includes("best"))) {
      return moves + tap("RCLCRRC") + READ + tap("C") + wait(5000) + tap("C");
    }
  }
  throw new Error(`The bot never wins mode ${mode} under the ${rules} rules.`);
};

const TOURS: Tour[] = [
  ["the title", {}, wait(19_500)],
  [
    "every menu item and value",
    {},
    wait(300) +
      tap("R", 3000) +
      MENU.map((label) => {
        const presses = { SCORES: "RD", BUTTONS: "L", LEVEL: "RRLLLLRR" }[label] ?? "RRRRRL";
        return tap(presses, 500) + wait(2500) + tap("D");
      }).join("") +
      tap("CAHDS") +
      wait(1000),
  ],
  [
    "changed settings, in play and after a power cycle, and reset",
    {},
    (config) =>
      botGame(
        config,
        { pieces: 25 },
        `${wait(300)}${["RULES", "LEVEL", "BRIGHT", "DELAY", "REPEAT", "SOFT DROP", "FLASH", "COLOURS", "MUSIC"].map((label) => change(label)).join("")}`,
      ) +
      `!${wait(300)}${change("SOUND")}${change("MUSIC")}${tap("S")}${SOME_PLAY}${GIVE_UP}` +
      `!${wait(300)}${confirm("RESET")}!${wait(300)}${tap("S")}${SOME_PLAY}`,
  ],
  [
    "button mapping",
    {},
    `${wait(300)}${change("RULES")}${openAt("BUTTONS")}${tap("RRLSCXHS", 2500)}${tap("SS")}` +
      `${SOME_PLAY}${tap("S")}!${wait(300)}${RESUME}${SOME_PLAY}`,
  ],
  ...["classic", "modern"].map(
    (rules): Tour => [
      `instant handling, ${rules}`,
      { handling: { repeatMs: 0, softDropMs: 0 }, game: { rules, startLevel: 19, startRows: 9 } },
      `${wait(300)}${tap("S")}L300D200${tap("CX")}d50R300l50${tap("CCAX")}r50${SOME_PLAY}${SOME_PLAY}`,
    ],
  ),
  [
    "initials, six best results, and erasing them",
    {},
    `${wait(300)}${change("RULES")}` +
      ["RCRRCLC", "S", "LLXS", "CCC", "RS", "CRS"]
        .map((keys, i) => tap(`S${"LXRX".repeat(i % 4)}X`) + GIVE_UP + tap(keys, 300))
        .join(`!${wait(300)}`) +
      `!${wait(300)}${openAt("SCORES")}${tap("R")}${READ}${tap("LDS")}` +
      `${confirm("ERASE SCORES")}${openAt("SCORES")}${tap("R", 3000)}`,
  ],
  ...inBothRules((rules) => [
    [
      "pause, resume, restart, a power cycle and giving up",
      {},
      `${choose(rules)}${tap("S")}${SOME_PLAY}${tap("S")}${READ}${tap("RRRRRRL", 900)}X700x1200${RESUME}` +
        `${SOME_PLAY}S600s300S1200s300${SOME_PLAY}${tap("S")}!${wait(3000)}${RESUME}${SOME_PLAY}${GIVE_UP}${tap("SS")}${LOSE}!${wait(500)}`,
    ],
    ["a Sprint that is won", {}, playMode(rules, 1, {})],
    ["an Ultra that runs out of time", {}, playMode(rules, 2, { pieces: 999, tapMs: 400 })],
    ["a Dig that is won", { game: { startRows: 3 } }, playMode(rules, 3, {})],
    ...[1, 2, 3, 4].map(
      (mode): Tour => [
        `${["a Sprint", "an Ultra", "a Dig", "a Cheese"][mode - 1]} that is paused, and lost`,
        {},
        `${choose(rules, mode)}${RESUME}${tap("LXRXSRRR")}${wait(3000)}!${wait(1000)}${RESUME}` +
          `${LOSE}${wait(4000)}`,
      ],
    ),
  ]),
  [
    "a Cheese that is won",
    { game: { shapes: [{ name: "A", rows: ["@"] }] } },
    playMode("classic", 4, {}),
  ],
  [
    "the demo, until it sleeps",
    {},
    `${wait(26_000)}${tap("L")}${wait(122_000)}${tap("S")}${wait(1000)}`,
  ],
  ["the demo, to its end", { game: { height: 6 } }, wait(80_000)],
  ["sleep in the menu", {}, `${wait(300)}${tap("LDDR")}${wait(121_000)}${tap("RRS")}`],
  [
    "sleep in play, with a power switch",
    { pins: { ledPower: "B14" }, game: { shapes: [{ name: "A", rows: ["@"] }] } },
    `${wait(300)}${tap("SLX")}${wait(122_000)}${tap("S")}${RESUME}${tap("RXS")}${wait(121_000)}?${wait(500)}`,
  ],
  [
    "the self-test",
    {},
    `^500s300${tap("LRDXCAHS")}${tap("S", 1000)}${tap("SLX")}?${wait(500)}${tap("R")}${wait(61_000)}`,
  ],
  [
    "faults",
    {},
    `${wait(300)}${tap("SLX")}*${wait(2500)}*${wait(5000)}${tap("L")}${wait(23_000)}*${wait(500)}` +
      `${tap("SS")}${SOME_PLAY}`,
  ],
  ...Object.entries({
    "an RGBW strip": { matrix: { driver: "sk6812rgbw" }, game: { rules: "modern" } },
    "APA102s along columns": {
      matrix: { driver: "apa102", direction: "columns", firstLed: "bottom-right" },
    },
    "MAX7219 modules": { matrix: { driver: "max7219" }, game: { rules: "modern" } },
    "two panels, with the previews beside the pit": {
      matrix: {
        width: 16,
        height: 32,
        panels: { width: 16, height: 16, rotations: [0, 180] },
        limitMilliamps: 1400,
      },
      game: { rules: "modern" },
    },
    "a small matrix, turned": {
      matrix: { width: 8, height: 12, rotation: 90, serpentine: false, colourOrder: "RGB" },
      game: { width: 8, height: 12, preview: false, flip: true },
    },
    "five buttons and no buzzer": {
      buttons: { down: null, rotateLeft: null, hold: null },
      pins: { buzzer: null },
    },
    "no features": without(...FEATURES),
    "no menu, modes or sound": without("menu", "modes", "sound"),
    "no saves, Modern or replays": without("saves", "modern", "replays"),
    "no effects, demo or sleep": without("effects", "demo", "sleep"),
  }).map(([name, config]): Tour => [name, config, (config) => `${ROUND(config)}!${SLEEP}`]),
];

export function makeTours(): Session[] {
  return TOURS.map(([name, config, script]) => {
    const moves = sumWaits(typeof script === "string" ? script : script(config));
    const hasFiveButtons = "buttons" in config;
    return {
      name,
      config,
      seed: SEED,
      moves: hasFiveButtons ? sumWaits(moves.replace(/[DAH]/gi, ".")) : moves,
    };
  });
}
