/** The `selftest` command: shows the pattern, asks about it, and says what to change. */
import { driverOf, isMonochrome } from "../../hal/leds/entries.ts";
import { UserError } from "../common/user-error.ts";
import type { Config } from "../config/schema.ts";
import type { Repl } from "../flash/repl.ts";
import { checkButtons } from "./buttons.ts";
import type { Ask, Maker } from "./maker.ts";
import { askWiring, wiringChanges } from "./wiring.ts";

type Board = Pick<Repl, "evaluate">;

/** The pattern gives way to the title after a minute, so it is shown afresh for each question. */
async function showPattern(board: Board): Promise<void> {
  const shows = "!!(global.tetruino&&tetruino.selfTest&&(tetruino.selfTest(),1))";
  if (!(await board.evaluate<boolean>(shows))) {
    throw new UserError("The game is not running on this board. Run `tetruino flash` first.");
  }
}

async function checkPatternShows({ matrix, pins }: Config, ask: Ask): Promise<void> {
  const wires = driverOf(matrix)
    .wires.map((wire) => `${wire} to ${pins[wire]}`)
    .join(", ");
  const pattern = isMonochrome(matrix)
    ? "a trail of LEDs from a corner"
    : "a red, a green and a blue LED at a corner, in any order, and a white trail";
  const fault = await ask<string | null>({
    topic: "lit",
    text: "Hold the handheld as you would to play. What does the matrix show?",
    options: [
      [pattern, null],
      [
        "nothing",
        `Check the LEDs' power, that they share ground with the board, and the wires: ${wires}. ` +
          "Data must go to the chain's input (DIN), not its output. LEDs on 5 V may need a " +
          "level shifter to hear the board's 3.3 V.",
      ],
      [
        "something else",
        `Check that matrix.driver, now "${matrix.driver}", names your LEDs (RGB and RGBW strips ` +
          "look alike), and flash again if you change it. If the picture flickers, shorten the " +
          "data wire or add a level shifter.",
      ],
    ],
  });
  if (fault) throw new UserError(fault);
}

function literal(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(literal).join(", ")}]`;
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  const entries = Object.entries(value).map(([key, inner]) => `${key}: ${literal(inner)}`);
  return `{ ${entries.join(", ")} }`;
}

function configLines(section: string, changes: object): string[] {
  const lines = Object.entries(changes).map(([key, value]) => `    ${key}: ${literal(value)},`);
  return lines.length > 0 ? [`  ${section}: {`, ...lines, "  },"] : [];
}

export async function runSelfTest(board: Board, config: Config, maker: Maker): Promise<void> {
  const ask: Ask = async (question) => {
    for (;;) {
      await showPattern(board);
      const answer = await maker.answer(question);
      if (answer !== undefined) return answer;
    }
  };
  const lowPins = async (pins: string[]): Promise<string[]> => {
    const levels = await board.evaluate<number[]>(`[${pins.map((pin) => `digitalRead(${pin})`)}]`);
    return pins.filter((_, index) => !levels[index]);
  };

  const { width, height, panels } = config.matrix;
  const tiling = panels ? `panels of ${panels.width}×${panels.height}` : "one piece";
  await showPattern(board);
  maker.tell(
    `The config says the matrix is ${width} wide and ${height} high, in ${tiling}. If it is not, ` +
      "correct matrix.width, matrix.height and matrix.panels, and flash, before going on.",
  );
  await checkPatternShows(config, ask);
  const matrixChanges = wiringChanges(config.matrix, await askWiring(config.matrix, ask));

  await showPattern(board);
  maker.tell("Now the buttons. Each lights one LED at the far end of the chain.");
  const { changes, faults } = await checkButtons(config.buttons, maker, lowPins);

  const lines = [...configLines("buttons", changes), ...configLines("matrix", matrixChanges)];
  if (lines.length > 0) {
    const heading = "Set these keys in flash.config.js, keep the others, and run `tetruino flash`:";
    maker.tell([heading, "", ...lines].join("\n"));
  } else {
    maker.tell("Your answers match flash.config.js. If you changed it lately, flash again.");
  }
  maker.tell("To leave the pattern, press start twice.");
  if (faults.length > 0) throw new UserError(["The buttons need mending:", ...faults].join("\n  "));
}
