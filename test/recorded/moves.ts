/**
 * Button edges as text. A number is a wait in milliseconds. A letter is an edge: a capital when the
 * contact closes, lower case when it opens. "500L40l" taps left after half a second.
 */

/** The letters stand for left, right, down, drop, clockwise, anticlockwise, hold and start. */
export const BUTTON_MARKS = "LRDXCAHS";

/** The moves that tap each of these buttons in turn. */
export const tap = (marks: string, restMs = 150) =>
  [...marks].map((mark) => `${mark}30${mark.toLowerCase()}${restMs}`).join("");

export interface Player {
  wait(ms: number): unknown;
  edge(button: number, isDown: boolean): unknown;
}

export function playMoves(moves: string, player: Player): void {
  for (const [, waitMs, mark] of moves.matchAll(/(\d*)(\D|$)/g)) {
    player.wait(Number(waitMs));
    if (mark) player.edge(BUTTON_MARKS.indexOf(mark.toUpperCase()), mark < "a");
  }
}
