/**
 * Turns a solid into a closed mesh. JSCAD's booleans leave corners in the middle of a neighbour's
 * edge, and its STL serializer mends only some of them, which leaves cracks for a slicer to guess at.
 */
import jscad from "@jscad/modeling";
import type { Solid } from "./solids.ts";

const { vec3 } = jscad.maths;

export type Vertex = jscad.maths.vec3.Vec3;
export type Triangle = [Vertex, Vertex, Vertex];

/** Ten times the slack in JSCAD's own cuts, and far finer than any printer. */
const TOLERANCE_MM = 1e-4;

/** The solid's convex faces, in which corners that coincide are one object. */
function weldedFaces(solid: Solid): Vertex[][] {
  const byMillimetre = new Map<string, Vertex[]>();
  const weld = (vertex: Vertex): Vertex => {
    const keyAt = (nudge: number[]): string =>
      vertex.map((value, axis) => Math.floor(value + nudge[axis] * TOLERANCE_MM)).join();
    const sides = [-1, 1];
    const keys = new Set(
      sides.flatMap((x) => sides.flatMap((y) => sides.map((z) => keyAt([x, y, z])))),
    );
    const near = [...keys].flatMap((key) => byMillimetre.get(key) ?? []);
    const twin = near.find((other) => vec3.distance(other, vertex) < TOLERANCE_MM);
    if (twin) return twin;
    const home = keyAt([0, 0, 0]);
    byMillimetre.set(home, [...(byMillimetre.get(home) ?? []), vertex]);
    return vertex;
  };
  return jscad.geometries.geom3
    .toPolygons(solid)
    .map(({ vertices }) => [...new Set(vertices.map(weld))])
    .filter((face) => face.length >= 3);
}

/** The corners that lie along an edge, in order, without its ends. */
function cornersAlong(from: Vertex, to: Vertex, corners: Vertex[]): Vertex[] {
  const length = vec3.distance(from, to);
  const [dx, dy, dz] = [0, 1, 2].map((axis) => (to[axis] - from[axis]) / length);
  const isOnEdge = (corner: Vertex): boolean => {
    const x = corner[0] - from[0];
    const y = corner[1] - from[1];
    const z = corner[2] - from[2];
    const along = x * dx + y * dy + z * dz;
    if (along <= 0 || along >= length || corner === to) return false;
    return x * x + y * y + z * z - along * along < TOLERANCE_MM ** 2;
  };
  return corners.filter(isOnEdge).sort((a, b) => vec3.distance(from, a) - vec3.distance(from, b));
}

/** A fan from the middle, since one from a corner would make flat triangles along its own edges. */
function fan(face: Vertex[]): Triangle[] {
  const middle = vec3.create();
  for (const corner of face) vec3.add(middle, middle, corner);
  vec3.scale(middle, middle, 1 / face.length);
  return face.map((corner, i) => [middle, corner, face[(i + 1) % face.length]]);
}

export function closedMesh(solid: Solid): Triangle[] {
  const faces = weldedFaces(solid);
  const corners = [...new Set(faces.flat())];
  return faces.flatMap((face) => {
    const whole = face.flatMap((from, i) => [
      from,
      ...cornersAlong(from, face[(i + 1) % face.length], corners),
    ]);
    // A face thinner than the tolerance has folded on to itself, and its neighbours now meet.
    return new Set(whole).size < whole.length ? [] : fan(whole);
  });
}

export function normalOf([a, b, c]: Triangle): Vertex {
  const normal = vec3.subtract(vec3.create(), b, a);
  vec3.cross(normal, normal, vec3.subtract(vec3.create(), c, a));
  return vec3.normalize(normal, normal);
}

/** Binary STL: an 80-byte header, a count, then a normal and three corners in each 50 bytes. */
export function toStl(triangles: Triangle[]): Buffer {
  const stl = Buffer.alloc(84 + 50 * triangles.length);
  stl.write("Tetruino, in millimetres");
  stl.writeUInt32LE(triangles.length, 80);
  triangles.forEach((triangle, index) => {
    [normalOf(triangle), ...triangle].flat().forEach((value, i) => {
      stl.writeFloatLE(value, 84 + 50 * index + 4 * i);
    });
  });
  return stl;
}
