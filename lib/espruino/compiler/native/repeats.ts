/** Cuts bytes into pieces that are new and pieces that repeat earlier ones, so that they pack well. */

export interface Piece {
  length: number;
  /** How far back the same bytes start. A new byte has 0. */
  distance: number;
}

/** Estimates of the packed sizes. A number takes more for each time that it doubles. */
const [NEW_BYTE_BITS, ZERO_BITS, REPEAT_BITS] = [7, 3, 7];
const bitsFor = (number: number): number => 1.3 * (31 - Math.clz32(number));

/** These two keep the search quick: few places are tried, and a long repeat is taken as it is. */
const MOST_TRIES = 24;
const LONG_REPEAT = 32;

/** For each place: the nearest earlier one that starts with the same two bytes, or -1. */
function earlierPlacesIn(bytes: Uint8Array): Int32Array {
  const latest = new Int32Array(2 ** 16).fill(-1);
  const earlier = new Int32Array(bytes.length);
  for (let at = 0; at < bytes.length; at++) {
    const pair = (bytes[at] << 8) | bytes[at + 1];
    earlier[at] = latest[pair];
    latest[pair] = at;
  }
  return earlier;
}

export function piecesOf(bytes: Uint8Array): Piece[] {
  const earlier = earlierPlacesIn(bytes);
  /** By place: the shortest way there so far, as its size, last piece and latest repeat's distance. */
  const bits = new Float64Array(bytes.length + 1).fill(Number.POSITIVE_INFINITY, 1);
  const [lengths, distances, latest] = [0, 0, 0].map(() => new Int32Array(bits.length));

  function offer(at: number, length: number, distance: number, pieceBits: number): void {
    const end = at + length;
    if (bits[at] + pieceBits >= bits[end]) return;
    bits[end] = bits[at] + pieceBits;
    lengths[end] = length;
    distances[end] = distance;
    latest[end] = distance || latest[at];
  }

  /** Offers each repeat from this distance that is longer than `longest`, and gives the longest now. */
  function offerRepeats(at: number, distance: number, longest: number): number {
    if (bytes[at + longest] !== bytes[at + longest - distance]) return longest;
    const startBits = REPEAT_BITS + (distance === latest[at] ? 0 : bitsFor(distance + 1));
    let length = 0;
    while (at + length < bytes.length && bytes[at + length] === bytes[at + length - distance])
      if (++length > longest) offer(at, length, distance, startBits + bitsFor(length));
    return Math.max(length, longest);
  }

  for (let at = 0; at < bytes.length; ) {
    offer(at, 1, 0, bytes[at] ? NEW_BYTE_BITS : ZERO_BITS);
    let longest = latest[at] ? offerRepeats(at, latest[at], 0) : 0;
    for (let from = earlier[at], tries = MOST_TRIES; from >= 0 && tries--; from = earlier[from])
      longest = offerRepeats(at, at - from, longest);
    at += longest < LONG_REPEAT ? 1 : longest;
  }

  const backwards: Piece[] = [];
  for (let end = bytes.length; end > 0; end -= lengths[end])
    backwards.push({ length: lengths[end], distance: distances[end] });
  return backwards.reverse();
}
