/**
 * Espruino's Linux build has no pins and no neopixel. The prelude supplies them, with timers that
 * run on virtual time, so that the firmware runs unchanged. Time moves only when asked to:
 *
 *   rig.advance(ms)              runs the timers that fall due
 *   rig.edge("A6", false)        presses the button on A6
 *   rig.play(moves, buttonPins)  plays a recording's moves: see test/recorded/moves.ts
 *   rig.onFrame = (bytes) => …   hears each write to the strip; rig.frameCount counts them
 *   rig.seed                     is what E.hwRand returns
 */
import { readFileSync } from "node:fs";
import { BUTTON_NAMES } from "../../hal/button.ts";
import { packagePath } from "../../tools/node/paths.ts";

const HEADER_PINS = "A5 A6 A7 A8 B1 B3 B4 B5 B6 B7 B10 B13 B14 B15".split(" ");

export function preludeSource(): string {
  const source = readFileSync(packagePath("test/interpreter/rig.espruino.js"), "utf8");
  return source.replace("PIN_NAMES", JSON.stringify(HEADER_PINS));
}

/** An expression for these bytes as a string. */
export function bytesExpression(bytes: Uint8Array): string {
  return `atob("${Buffer.from(bytes).toString("base64")}")`;
}

/** A statement that plays moves on the buttons of this config. */
export function playStatement(moves: string, config): string {
  const pins = BUTTON_NAMES.map((name) => config.buttons[name]);
  return `rig.play("${moves}", ${JSON.stringify(pins)});`;
}
