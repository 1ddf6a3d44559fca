/** The kinds of game that are recorded. `npm run record` has the bot play them. */
import { VirtualConsole } from "../support/virtual-console.ts";
import { Bot, type Style } from "./bot.ts";
import type { Recording } from "./recordings.ts";

const HUMAN: Style = { pieces: 60, tapMs: 140, isHuman: true };
const LARGEST = { width: 16, height: 32 };
const LARGEST_MATRIX = { ...LARGEST, limitMilliamps: 1500 };
const MODERN = { rules: "modern" };

const GROUPS: { group: string; count: number; config: object; style: Style }[] = [
  { group: "ordinary", count: 22, config: {}, style: HUMAN },
  { group: "nearly full", count: 3, config: { game: { startRows: 14 } }, style: HUMAN },
  {
    group: "top level",
    count: 3,
    config: { game: { startLevel: 30 } },
    style: { pieces: 60, tapMs: 22 },
  },
  {
    group: "16×32",
    count: 2,
    config: { game: LARGEST, matrix: LARGEST_MATRIX },
    style: HUMAN,
  },
  { group: "Modern", count: 8, config: { game: MODERN }, style: HUMAN },
  {
    group: "Modern nearly full",
    count: 4,
    config: { game: { ...MODERN, startRows: 12, startLevel: 17 } },
    style: { pieces: 0, tapMs: 60, wriggles: true },
  },
  {
    group: "Modern top level",
    count: 2,
    config: { game: { ...MODERN, startLevel: 20 } },
    style: { pieces: 60, tapMs: 60 },
  },
  {
    group: "Modern 16×32",
    count: 1,
    config: { game: { ...MODERN, ...LARGEST }, matrix: LARGEST_MATRIX },
    style: HUMAN,
  },
  {
    group: "other options",
    count: 1,
    config: {
      game: { shapes: ["tetrominoes", "pentominoes"], flip: true, width: 8, height: 16 },
      matrix: { firstLed: "bottom-right", direction: "columns" },
      handling: { flashing: false },
    },
    style: HUMAN,
  },
];

export function makeGames(): Recording[] {
  return GROUPS.flatMap(({ group, count, config, style }) =>
    Array.from({ length: count }, (_, index) => {
      const seed = 1000 * (index + 1) + group.length;
      const wellRows = [4, 0, 3, 4][index % 4];
      const console = new VirtualConsole(config, seed);
      const moves = new Bot(console, { ...style, wellRows }, seed).playGame();
      const { score, lines, level } = console.status;
      return { name: `${group} ${index + 1}`, group, config, seed, moves, score, lines, level };
    }),
  );
}
