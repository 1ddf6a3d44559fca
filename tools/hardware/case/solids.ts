/** JSCAD's solids, in the plan's terms: a shape seen from the front, between two heights. */
import jscad from "@jscad/modeling";
import { grow, type Point, type Rect, RIB } from "./plan.ts";

export type Solid = jscad.geometries.geom3.Geom3;

export const { subtract, union } = jscad.booleans;

const SEGMENTS = 24;

export function block({ x, y, width, height }: Rect, fromZ: number, toZ: number): Solid {
  return jscad.primitives.cuboid({
    center: [x, y, (fromZ + toZ) / 2],
    size: [width, height, toZ - fromZ],
  });
}

export function roundedBlock(rect: Rect, roundRadius: number, fromZ: number, toZ: number): Solid {
  const outline = jscad.primitives.roundedRectangle({
    center: [rect.x, rect.y],
    size: [rect.width, rect.height],
    roundRadius,
    segments: SEGMENTS,
  });
  const solid = jscad.extrusions.extrudeLinear({ height: toZ - fromZ }, outline);
  return jscad.transforms.translateZ(fromZ, solid);
}

export function disc({ x, y }: Point, diameter: number, fromZ: number, toZ: number): Solid {
  return jscad.primitives.cylinder({
    center: [x, y, (fromZ + toZ) / 2],
    radius: diameter / 2,
    height: toZ - fromZ,
    segments: SEGMENTS,
  });
}

/** A rib all round the outside of `inside`. */
export function fence(inside: Rect, fromZ: number, toZ: number): Solid {
  return subtract(block(grow(inside, RIB), fromZ, toZ), block(inside, fromZ, toZ));
}

/** The rectangle of this width about `x`, from one y to another. */
export function span(x: number, width: number, fromY: number, toY: number): Rect {
  return { x, y: (fromY + toY) / 2, width, height: toY - fromY };
}
