/** Draws the pictures of the case, from the same solids as the STL files. */
import type { Part, PartName } from "./assembly.ts";
import type { Plan } from "./plan.ts";
import { type Body, render } from "./render.ts";
import type { Solid } from "./solids.ts";

/** `layer` is a part's place in the stack, from the back. */
const LOOKS: Record<PartName, { colour: number; layer: number }> = {
  screw: { colour: 0x9aa0a8, layer: -0.6 },
  back: { colour: 0xd9dce3, layer: 0 },
  board: { colour: 0x3a3f47, layer: 0 },
  charger: { colour: 0x2f6fd0, layer: 0 },
  powerSwitch: { colour: 0xd9480f, layer: 0 },
  battery: { colour: 0xf2c14e, layer: 0 },
  driverBoard: { colour: 0x3f9d5a, layer: 0 },
  buzzer: { colour: 0x7a5195, layer: 0 },
  deck: { colour: 0x8fa3c0, layer: 1 },
  strip: { colour: 0xfff3c4, layer: 1 },
  tactSwitch: { colour: 0x3a3f47, layer: 1 },
  grid: { colour: 0x555b66, layer: 2 },
  cap: { colour: 0xe0405a, layer: 2 },
  diffuser: { colour: 0xffffff, layer: 2.8 },
  front: { colour: 0xd9dce3, layer: 3.6 },
};

/** Turns a solid about z, then y, then x, by angles in radians. */
function turn(solid: Solid, ...radians: [x: number, y: number, z: number]): Solid {
  const [x, y, z] = radians.map((angle) => (angle * 180) / Math.PI);
  return solid.rotate(0, 0, z).rotate(0, y, 0).rotate(x, 0, 0);
}

function bodiesOf(parts: Part[], place: (part: Part) => Solid): Body[] {
  return parts.map((part) => ({ solid: place(part), colour: LOOKS[part.name].colour }));
}

/** Shows the closed case from the front and from the back, side by side. */
function outside(parts: Part[], { outline }: Plan): Body[] {
  const bare = parts.filter(({ name }) => name !== "diffuser");
  const backOffset = 1.2 * outline.width;
  return [
    ...bodiesOf(bare, ({ solid }) => turn(solid, -0.35, 0.3, 0)),
    ...bodiesOf(bare, ({ solid }) =>
      turn(solid, 0.45, Math.PI - 0.3, 0).translate(backOffset, 8, 0),
    ),
  ];
}

/** Shows the back with its parts, beside the deck with its own. */
function inside(parts: Part[], { outline }: Plan): Body[] {
  const shown = parts.filter(({ name }) => [0, 1].includes(LOOKS[name].layer));
  return bodiesOf(shown, ({ name, solid }) =>
    turn(solid, -0.35, 0.2, 0).translate(1.15 * outline.width * LOOKS[name].layer, 0, 0),
  );
}

function exploded(parts: Part[], { outline }: Plan): Body[] {
  return bodiesOf(parts, ({ name, solid }) => {
    const lifted = solid.translate(0, 0, 0.5 * outline.width * LOOKS[name].layer);
    return turn(lifted, -1.1, 0, -1.15);
  });
}

export function casePictures(parts: Part[], plan: Plan): Record<string, Buffer> {
  return {
    "case-outside.png": render(outside(parts, plan)),
    "case-inside.png": render(inside(parts, plan)),
    "case-exploded.png": render(exploded(parts, plan)),
  };
}
