/** `npm run screenshots`: each screen of the game, lit by the simulator's own painter. */
import { mkdirSync, writeFileSync } from "node:fs";
import { buildSync } from "esbuild";
import { ledAt } from "../../hal/led-map.ts";
import { decodeEntry } from "../../hal/leds/entries.ts";
import { Eye } from "../../lib/picture/eye.ts";
import { packagePath } from "../../tools/node/paths.ts";
import { readRecordings } from "../recorded/recordings.ts";
import { launchChromium } from "../support/browser.ts";
import { Handheld } from "../support/handheld.ts";
import { times } from "../support/scenarios.ts";
import { VirtualConsole } from "../support/virtual-console.ts";

const FOLDER = packagePath("docs/images/screens");

/** Part of a recorded game, up to the press of drop with this number. */
function midGame(name: string, drops: number) {
  const { config, seed, moves } = readRecordings().find((game) => game.name === name);
  return new VirtualConsole(config, seed).play(moves.split("X").slice(0, drops).join("X"));
}

function levelUp() {
  const console = midGame("ordinary 2", 1);
  const { moves } = readRecordings().find((game) => game.name === "ordinary 2");
  for (const part of moves.split("X").slice(1)) {
    console.play(`X${part}`);
    if (console.cells(/w/).length > 0) break;
  }
  return console;
}

const title = () => new VirtualConsole().wait(1);
const lost = () =>
  midGame("ordinary 1", 40)
    .tap(...times(25, "drop"))
    .wait(1100);
const fourRows = { rows: [...times(4, "#####.####"), "##.#######"], pieces: "IT" };
const faulty = await Handheld.start();
faulty.board.run("setTimeout(() => { throw new Error() }, 1)");
const toEachSide = [...times(4, "left"), 14_100, "drop", ...times(4, "right"), 14_100, "drop"];
const lastSeconds = { game: { mode: "ultra" }, actions: times(4, ...toEachSide) };

const SCREENS = {
  title: title(),
  classic: midGame("ordinary 1", 24),
  modern: midGame("Modern 3", 26),
  clearing: VirtualConsole.from(fourRows).tap("drop").wait(60),
  "level-up": levelUp(),
  countdown: VirtualConsole.from(lastSeconds).wait(100),
  pause: midGame("ordinary 1", 24).tap("start"),
  "game-over": lost(),
  initials: lost().tap("left", "right", "drop"),
  "best-results": title()
    .tap("start", "drop", "start")
    .press("drop")
    .wait(3000)
    .tap("left", "start"),
  menu: title().openMenuAt("LEVEL").tap("right", "right"),
  colours: title().openMenuAt("COLOURS").tap("right"),
  "button-mapping": title().openMenuAt("BUTTONS").tap("right"),
  demo: title().wait(33_300),
  "self-test": new VirtualConsole({}, 1, new Map(), [7]),
  fault: faulty.wait(10),
};

const painter = buildSync({
  entryPoints: [packagePath("sim/view/led-painter.ts")],
  bundle: true,
  globalName: "leds",
  write: false,
}).outputFiles[0].text;

const browser = await launchChromium();
const page = await browser.newPage();
await page.setContent('<canvas style="width: 144px; background: #0b0c10"></canvas>');
await page.addScriptTag({ content: painter });
mkdirSync(FOLDER, { recursive: true });
for (const [name, console] of Object.entries(SCREENS)) {
  const { matrix } = console.config;
  const colours = Array.from({ length: matrix.width * matrix.height }, (_, i) =>
    decodeEntry(
      matrix,
      console.entryAt(ledAt(matrix, i % matrix.width, Math.floor(i / matrix.width))),
    ),
  );
  const lights = JSON.stringify(new Eye().see(colours, 0));
  await page.evaluate(
    `new leds.LedPainter(document.querySelector("canvas")).paint(${lights}, ${matrix.width})`,
  );
  writeFileSync(`${FOLDER}/${name}.png`, await page.locator("canvas").screenshot());
}
await browser.close();
