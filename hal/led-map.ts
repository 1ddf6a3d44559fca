/** Which LED of the chain lights which pixel. This runs in the build and in the simulator. */

export const CORNERS = ["top-left", "top-right", "bottom-left", "bottom-right"] as const;
export const DIRECTIONS = ["rows", "columns"] as const;
/** Rotations are in degrees clockwise. */
export const ROTATIONS = [0, 90, 180, 270] as const;

export type Corner = (typeof CORNERS)[number];
export type Direction = (typeof DIRECTIONS)[number];
export type Rotation = (typeof ROTATIONS)[number];

export interface Size {
  width: number;
  height: number;
}

/** How a chain covers a grid, be it of LEDs or of panels. */
interface Route {
  /** What the chain runs along. */
  direction: Direction;
  /** Whether every second run comes back the other way. */
  serpentine: boolean;
}

/** Equal panels of this size, each chained to the next. */
export interface Panels extends Size, Route {
  first: Corner;
  /** How each panel is turned in its place, in the order of the chain. Those left out are not. */
  rotations: Rotation[];
}

/** The size is as the player sees it. The rest describes the matrix before its `rotation`. */
export interface Wiring extends Size, Route {
  /** With `direction` and `serpentine`, this gives the route within one panel. */
  firstLed: Corner;
  rotation?: Rotation;
  panels?: Panels | null;
}

interface Point {
  x: number;
  y: number;
}

export function turnedSize({ width, height }: Size, rotation: Rotation = 0): Size {
  return rotation % 180 ? { width: height, height: width } : { width, height };
}

/** Where a point of a turned grid was before the turn. */
function beforeTurn({ x, y }: Point, size: Size, rotation: Rotation = 0): Point {
  const fromRight = size.width - 1 - x;
  const fromBottom = size.height - 1 - y;
  if (rotation === 90) return { x: y, y: fromRight };
  if (rotation === 180) return { x: fromRight, y: fromBottom };
  if (rotation === 270) return { x: fromBottom, y: x };
  return { x, y };
}

function placeOnRoute({ x, y }: Point, size: Size, first: Corner, route: Route): number {
  const across = /right/.test(first) ? size.width - 1 - x : x;
  const down = /bottom/.test(first) ? size.height - 1 - y : y;
  const [run, place, runLength] =
    route.direction === "rows" ? [down, across, size.width] : [across, down, size.height];
  const isReturning = route.serpentine && run % 2 === 1;
  return run * runLength + (isReturning ? runLength - 1 - place : place);
}

/** The place in the chain of pixel (x, y), where (0, 0) is the top left as the player sees it. */
export function ledAt(wiring: Wiring, x: number, y: number): number {
  const { panels, firstLed } = wiring;
  const size = turnedSize(wiring, wiring.rotation);
  const point = beforeTurn({ x, y }, wiring, wiring.rotation);
  if (!panels) return placeOnRoute(point, size, firstLed, wiring);

  const { width, height } = panels;
  const slot = { x: Math.floor(point.x / width), y: Math.floor(point.y / height) };
  const slots = { width: size.width / width, height: size.height / height };
  const panel = placeOnRoute(slot, slots, panels.first, panels);
  const rotation = panels.rotations[panel];
  const inPanel = beforeTurn({ x: point.x % width, y: point.y % height }, panels, rotation);
  const place = placeOnRoute(inPanel, turnedSize(panels, rotation), firstLed, wiring);
  return panel * width * height + place;
}
