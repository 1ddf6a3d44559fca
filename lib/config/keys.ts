/** The `keys` section: the simulator's keyboard, as `KeyboardEvent.code` values. */
import { z } from "zod";

function keys(...defaults: string[]) {
  const code = z.string().min(1);
  return z.union([code.transform((one) => [one]), z.array(code)]).default(defaults);
}

export const keysSchema = z.strictObject({
  left: keys("ArrowLeft"),
  right: keys("ArrowRight"),
  down: keys("ArrowDown"),
  drop: keys("Space"),
  rotateRight: keys("ArrowUp", "KeyX"),
  rotateLeft: keys("KeyZ"),
  hold: keys("KeyC"),
  start: keys("Enter", "KeyP"),
});
