/** Plays a game, and times every press of it. */
import type { ButtonName } from "../../hal/button.ts";
import { UserError } from "../../lib/common/user-error.ts";
import { seededWords } from "../board/random.ts";
import type { LongestCallbacks } from "./longest.ts";
import { leftOf, readPit } from "./pit.ts";
import { type Hands, KINDS, type Kind, playPiece } from "./player.ts";
import { enterNextWrite, TAP, type Timing, timePress } from "./presses.ts";
import type { Stretch } from "./profile.ts";
import type { WatchedPico } from "./watched-pico.ts";

/** A press comes at a random moment, or just as the callback for a fall or for a move has begun. */
export const MOMENTS = ["random", "behind a fall", "behind a move"] as const;
export type Moment = (typeof MOMENTS)[number];

export interface PlayResult {
  timings: (Timing & { kind: Kind; moment: Moment })[];
  /** The first few of each kind that met an idle board, from the edge to the first bit. */
  idlePresses: Record<Kind, Stretch[]>;
  /** The rows of each clear. */
  clears: number[];
  /** The variables kept, from time to time. */
  variables: number[];
}

export interface PlayOptions {
  rules: string;
  pieces: number;
  /** One piece in this many, and each that clears rows, also has its presses just miss a write. */
  missEvery: number;
  seed: number;
  longest: LongestCallbacks;
}

const LONGEST_PAUSE_MS = 250;
const PROFILED_PRESSES = 5;
const COUNT_EVERY = 5;
const MOST_LOST_GAMES = 10;
const STARTING_MS = 300;

export function timeGame(pico: WatchedPico, options: PlayOptions): PlayResult {
  const { rules, pieces, missEvery, seed, longest } = options;
  const screen = `play, ${rules}`;
  const canHold = rules === "Modern" && pico.config.buttons.hold !== null;
  const randomWord = seededWords(seed);
  const idlePresses = Object.fromEntries(KINDS.map((kind) => [kind, []]));
  const result = { timings: [], idlePresses, clears: [], variables: [] } as PlayResult;
  let style = { holds: false, wellRows: 0 };
  let piece = 0;

  function note(kind: Kind, moment: Moment, timing: Timing | undefined): void {
    if (!timing) return;
    // A clear's result is the piece in its place. What follows is the wipe, which is meant to last.
    const wholeIndex = kind === "clear" ? 0 : timing.wholeIndex;
    result.timings.push({ ...timing, wholeIndex, kind, moment });
  }

  function pressAtRandom(kind: Kind, button: ButtonName): void {
    hands.wait((LONGEST_PAUSE_MS * randomWord()) / 2 ** 32);
    const goBack = pico.bookmark();
    let act: () => void;
    const timing = timePress(pico, button, TAP, (press) => {
      act = press;
      longest.watch(screen, press);
    });
    note(kind, "random", timing);
    if (timing?.wasIdle && idlePresses[kind].length < PROFILED_PRESSES) {
      idlePresses[kind].push({
        goBack,
        act,
        fromMs: timing.edgeMs,
        toMs: timing.frames[0].startMs,
      });
    }
  }

  /** Tries each kind of press behind each kind of write, with the piece about to be dropped. */
  function missWrites(dropKind: Kind): void {
    const [away, back] = leftOf(readPit(pico)) > 0 ? ["left", "right"] : ["right", "left"];
    const presses = [
      ["move", away],
      ["turn", "rotateRight"],
      ["soft drop", "down"],
      [dropKind, "drop"],
      ...(canHold && !style.holds ? [["hold", "hold"]] : []),
    ] as [Kind, ButtonName][];
    const timeEach = (moment: Moment): void => {
      if (!enterNextWrite(pico)) return;
      for (const [kind, button] of presses)
        note(
          kind,
          moment,
          pico.aside(() => timePress(pico, button)),
        );
    };
    pico.aside(() => timeEach("behind a fall"));
    pico.aside(() => {
      pico.tap(away).wait(TAP.patienceMs).press(back);
      timeEach("behind a move");
    });
  }

  const hands: Hands = {
    press(kind, button) {
      if (kind === "clear" || (kind === "drop" && piece % missEvery === 0)) missWrites(kind);
      pressAtRandom(kind, button);
    },
    wait: (ms) => longest.watch(screen, () => pico.wait(ms)),
  };

  const start = (): void => longest.watch(screen, () => pico.tap("start").wait(STARTING_MS));
  start();
  for (let lostGames = 0; piece < pieces; ) {
    // The later part of a game saves up for four rows at once, which is the most work.
    const wellRows = result.clears.length >= 3 && !result.clears.includes(4) ? 4 : 0;
    style = { holds: canHold && piece % 3 === 1, wellRows };
    const rows = playPiece(pico, hands, style);
    if (rows === undefined) {
      if (++lostGames > MOST_LOST_GAMES) {
        throw new UserError(
          "The bench's player cannot tell the piece from the stack. " +
            "Give it a config with a lower game.startLevel, or fewer game.startRows.",
        );
      }
      pico.powerOn();
      start();
      continue;
    }
    if (rows) result.clears.push(rows);
    if (++piece % COUNT_EVERY === 0) result.variables.push(pico.variablesKept());
  }
  return result;
}
