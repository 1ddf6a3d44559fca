/**
 * The game keeps its state in modules, because that is what Espruino runs fastest. To run it with
 * any config, and more than once, a host takes it as one function and links it afresh each time.
 */
import type { Hal } from "../hal/hal.ts";
import type { Constants } from "./tables/index.ts";

export type Game = typeof import("../src/hosted.ts");

/** The bundle from `hostedSource`, as a function. */
export type HostedProgram = (
  module: { exports: unknown },
  require: (path: string) => unknown,
) => void;

/** A new, independent console. One that only plays scenarios needs no HAL. */
export function linkGame(program: HostedProgram, constants: Constants, hal?: Hal): Game {
  const module = { exports: {} };
  // The menu changes the settings and the palette in place.
  const ownConstants = structuredClone(constants);
  program(module, (path) => (path.endsWith("/hal.ts") ? hal : ownConstants));
  return module.exports as Game;
}
