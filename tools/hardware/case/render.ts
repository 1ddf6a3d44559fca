/** Draws solids with flat shading and outlines. A depth buffer needs neither a GPU nor a browser. */
import { PNG } from "pngjs";
import { normalOf, type Triangle, trianglesOf } from "./mesh.ts";
import type { Solid } from "./solids.ts";

export interface Body {
  solid: Solid;
  /** 0xRRGGBB */
  colour: number;
}

const SIZE_PIXELS = 1000;
const MARGIN_PIXELS = 16;
const SAMPLES = 2;
const LIGHT = [-0.35, 0.5, 0.79];
const PAPER = 0xffffff;
/** RGB in and out. Flat shading packs smallest with no filter and zlib's default strategy. */
const PNG_OPTIONS = {
  colorType: 2,
  inputColorType: 2,
  inputHasAlpha: false,
  filterType: 0,
  deflateStrategy: 0,
} as const;

interface Canvas {
  width: number;
  height: number;
  depth: Float32Array;
  colour: Uint32Array;
  light: Float32Array;
}

function fill(canvas: Canvas, triangle: Triangle, colour: number): void {
  const [[ax, ay, az], [bx, by, bz], [cx, cy, cz]] = triangle;
  const area = (bx - ax) * (cy - ay) - (by - ay) * (cx - ax);
  if (area < 1e-6) return;
  const facing = normalOf(triangle).reduce((sum, value, axis) => sum + value * LIGHT[axis], 0);
  const [left, right] = [Math.ceil(Math.min(ax, bx, cx)), Math.max(ax, bx, cx)];
  for (let y = Math.ceil(Math.min(ay, by, cy)); y <= Math.max(ay, by, cy); y++) {
    for (let x = left; x <= right; x++) {
      const b = ((x - ax) * (cy - ay) - (y - ay) * (cx - ax)) / area;
      const c = ((bx - ax) * (y - ay) - (by - ay) * (x - ax)) / area;
      if (b < -1e-6 || c < -1e-6 || b + c > 1 + 1e-6) continue;
      const depth = az + b * (bz - az) + c * (cz - az);
      const at = (canvas.height - 1 - y) * canvas.width + x;
      if (depth <= canvas.depth[at]) continue;
      canvas.depth[at] = depth;
      canvas.colour[at] = colour;
      canvas.light[at] = 0.6 + 0.42 * Math.max(facing, -0.3);
    }
  }
}

/** On a flat face the depth changes evenly, so wherever it does not there is an edge. */
function isEdge({ depth, width }: Canvas, at: number): boolean {
  const across = depth[at - 1] + depth[at + 1] - 2 * depth[at];
  const down = depth[at - width] + depth[at + width] - 2 * depth[at];
  return Math.abs(across) + Math.abs(down) > 0.7;
}

/** Darkens the edges, and averages each square of samples into a pixel. */
function toPng(canvas: Canvas): Buffer {
  const [width, height] = [canvas.width / SAMPLES, canvas.height / SAMPLES];
  const sums = new Float32Array(3 * width * height);
  canvas.colour.forEach((colour, at) => {
    const light = (canvas.light[at] * (isEdge(canvas, at) ? 0.45 : 1)) / SAMPLES ** 2;
    const x = Math.floor((at % canvas.width) / SAMPLES);
    const pixel = 3 * (Math.floor(at / canvas.width / SAMPLES) * width + x);
    for (let channel = 0; channel < 3; channel++) {
      sums[pixel + channel] += ((colour >> (16 - 8 * channel)) & 255) * light;
    }
  });
  const data = Buffer.from(new Uint8ClampedArray(sums).buffer);
  return PNG.sync.write({ width, height, data } as PNG, PNG_OPTIONS);
}

/** A PNG of the bodies, seen from far along +z and scaled to fit. */
export function render(bodies: Body[]): Buffer {
  const boxes = bodies.map(({ solid }) => solid.boundingBox());
  const low = [0, 1, 2].map((axis) => Math.min(...boxes.map(({ min }) => min[axis])));
  const high = [0, 1].map((axis) => Math.max(...boxes.map(({ max }) => max[axis])));
  const pixelsPerMm = SIZE_PIXELS / Math.max(high[0] - low[0], high[1] - low[1]);
  const [width, height] = [0, 1].map(
    (axis) => SAMPLES * Math.ceil((high[axis] - low[axis]) * pixelsPerMm + 2 * MARGIN_PIXELS),
  );
  const canvas = {
    width,
    height,
    depth: new Float32Array(width * height),
    colour: new Uint32Array(width * height).fill(PAPER),
    light: new Float32Array(width * height).fill(1),
  };
  const toSample = (value: number, axis: number): number =>
    SAMPLES * ((value - low[axis]) * pixelsPerMm + MARGIN_PIXELS);
  for (const { solid, colour } of bodies) {
    for (const triangle of trianglesOf(solid)) {
      fill(canvas, triangle.map((corner) => corner.map(toSample)) as Triangle, colour);
    }
  }
  return toPng(canvas);
}
