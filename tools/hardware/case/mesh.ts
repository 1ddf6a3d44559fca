/** Turns a solid's surface into triangles, and triangles into a file for a slicer. */
import type { Vec3 } from "manifold-3d";
import type { Solid } from "./solids.ts";

/** A triangle's corners run anticlockwise, seen from outside. */
export type Triangle = [Vec3, Vec3, Vec3];

export function trianglesOf(solid: Solid): Triangle[] {
  const mesh = solid.getMesh();
  const corners = Array.from({ length: mesh.numVert }, (_, index) => [...mesh.position(index)]);
  return Array.from(
    { length: mesh.numTri },
    (_, index) => Array.from(mesh.verts(index), (corner) => corners[corner]) as Triangle,
  );
}

export function normalOf([a, b, c]: Triangle): Vec3 {
  const [[ux, uy, uz], [vx, vy, vz]] = [b, c].map((to) => to.map((value, axis) => value - a[axis]));
  const cross = [uy * vz - uz * vy, uz * vx - ux * vz, ux * vy - uy * vx];
  const length = Math.hypot(...cross) || 1;
  return cross.map((value) => value / length) as Vec3;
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
