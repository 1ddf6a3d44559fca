import { Handheld } from "../support/handheld.ts";
import type { Session } from "./recordings.ts";

/** What a tour can do besides pressing buttons, by its mark in the moves. */
const EVENTS = {
  /** Switches the console off and on again. */
  "!": (_board, switchOn) => switchOn(),
  /** Switches it off, and on again with start held. */
  "^": (board, switchOn) => {
    board.powerOff();
    board.setPin("A6", false);
    switchOn();
  },
  /** Asks for the self-test, as `tetruino selftest` does. */
  "?": (board) => board.run("tetruino.selfTest()"),
  /** Throws an error that nothing catches. */
  "*": (board) => board.run('setTimeout(() => { throw new Error("out of order") }, 1)'),
};

/** Plays a session from power-on, on today's firmware unless `source` is another. */
export async function playOnVirtualBoard({ config, seed, moves }: Session, source?: string) {
  const handheld = await Handheld.flashed(config);
  const { board } = handheld;
  const start = () => {
    board.globals.E.hwRand = () => seed;
    board.run(source ?? handheld.source);
  };
  const switchOn = () => {
    board.powerCycle();
    start();
  };
  start();
  for (const part of moves.split(/([!^?*])/)) {
    if (part in EVENTS) EVENTS[part](board, switchOn);
    else handheld.play(part);
  }
  return handheld;
}
