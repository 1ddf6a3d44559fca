/**
 * What the LEDs show, apart from the falling piece, which is drawn over it.
 * @native
 */
import type { Hal } from "../../../hal/hal.ts";
import type { IntArray } from "../../../hal/int-array.ts";
import type { Table } from "../../engine/tables.ts";
import type { Sender } from "../base/sender.ts";
import type { PictureTables } from "../base/tables.ts";

export interface Canvas extends Sender {
  /** Each LED's colour, in the order of the chain, with the frame's spare entry after them. */
  colours: Uint8Array;
  /** By colour: its entry in the frame, at the brightness and in the colours that are set. */
  palette: IntArray;
  /** Brings the whole frame up to date with `colours`. */
  render(): void;
  /** Renders the frame and sends it to the LEDs. */
  present(): void;
  paint(led: number, colour: number): void;
  /** Paints in the background: lit cells stay as they are. */
  paintBeneath(led: number, colour: number): void;
  /** Leaves nothing in `colours` but any picture, given as pairs of an LED and its colour. */
  drawPicture(picture?: Table): void;
}

export function createCanvas(hal: Hal, tables: PictureTables, { send }: Sender): Canvas {
  const colours = new Uint8Array(tables.LED_COUNT + 1);
  const palette = tables.FIRST_PALETTE;
  const canvas: Canvas = {
    colours,
    palette,
    send,
    render,
    present,
    paint,
    paintBeneath,
    drawPicture,
  };

  function render(): void {
    hal.lookUpAll(colours, hal.frame, canvas.palette);
  }

  function present(): void {
    render();
    send();
  }

  /** @hot 1 */
  function paint(led: number, colour: number): void {
    colours[led] = colour;
    hal.frame[led] = canvas.palette[colour];
  }

  /** @inline */
  function paintBeneath(led: number, colour: number): void {
    if (colours[led] <= tables.DIM_COLOURS) {
      colours[led] = colour;
      hal.frame[led] = canvas.palette[colour];
    }
  }

  function drawPicture(picture?: Table): void {
    colours.fill(0);
    if (!picture) return;
    for (let i = picture.length; i; i -= 2) colours[picture[i - 2]] = picture[i - 1];
  }

  return canvas;
}
