/**
 * The two areas of flash that hold the saves. `flash` finds raw pages for them, and says where in a
 * file. A board without that file has them in Storage, where a power cut can still do harm.
 */
import { board, type StorageModule } from "./board.ts";
import type { WiringTables } from "./tables.ts";

/** This file starts with a `Layout` as JSON. Where the areas lie inside it, it is their fence. */
export const LAYOUT_FILE = "tetruino.layout";
export const LAYOUT_BYTES = 64;
export const LAYOUT_VERSION = 1;

export const enum LayoutField {
  Version,
  FirstArea,
  SecondArea,
  AreaBytes,
  PageBytes,
  /** Where the file itself starts, if it is a fence, or else 0. */
  FenceAddress,
}
export type Layout = number[];

/** An area that is a file has this name, and then its number. */
export const AREA_FILE = "tetruino.journal";
export const LEAST_AREA_BYTES = 4096;
/** Making a file takes room for its header too, and Espruino asks for a little more than that. */
const FILE_OVERHEAD_BYTES = 64;

export interface SaveAreas {
  bytes: number;
  textAt(area: number, offset: number, length: number): string;
  program(area: number, offset: number, text: string): void;
  wipe(area: number): void;
  giveUp?(area: number): void;
}

export function createRawAreas(tables: WiringTables, head: string): SaveAreas {
  const flash = board.require("Flash");
  let layout: Layout = [];

  /** An STM32's flash can be read where it lies, which takes no RAM. */
  const readAt = tables.IS_STM32
    ? board.E.memoryArea
    : (address: number, length: number) => board.E.toString(flash.read(length, address));

  try {
    layout = JSON.parse(head) || layout;
  } catch (_aPowerCutToreIt) {
    // Nothing is saved until the next flash.
  }
  // Another program's compaction can move a fence, and its old pages are then not ours to erase.
  const fenceAddress = layout[LayoutField.FenceAddress];
  const isInPlace = !fenceAddress || readAt(fenceAddress, LAYOUT_BYTES) === head;
  const bytes = (isInPlace && layout[LayoutField.AreaBytes]) || 0;

  return {
    bytes,
    textAt: (area, offset, length) => readAt(layout[LayoutField.FirstArea + area] + offset, length),
    program: (area, offset, text) =>
      flash.write(text, layout[LayoutField.FirstArea + area] + offset),
    wipe(area) {
      for (let offset = 0; offset < bytes; offset += layout[LayoutField.PageBytes]) {
        flash.erasePage(layout[LayoutField.FirstArea + area] + offset);
      }
    },
  };
}

export function createFileAreas(storage: StorageModule): SaveAreas {
  function textAt(area: number, offset: number, length: number): string {
    return storage.read(AREA_FILE + area, offset, length) || "";
  }

  // The computer leaves a larger file if it has more saves than the usual one holds.
  const bytes = Math.max(LEAST_AREA_BYTES, textAt(0, 0, 0).length, textAt(1, 0, 0).length);

  function program(area: number, offset: number, text: string): void {
    try {
      storage.write(AREA_FILE + area, text, offset, bytes);
    } catch (_storageIsFull) {
      // The journal reads each entry back.
    }
  }

  /** Compacting may move the game's own text, so it is done ahead, while none of that is running. */
  function makeRoom(): void {
    if (storage.getFree() < bytes + FILE_OVERHEAD_BYTES) board.setTimeout(storage.compact, 0);
  }

  makeRoom();
  return {
    bytes,
    textAt,
    program,
    wipe: (area) => program(area, 0, "\xff"),
    giveUp(area) {
      storage.erase(AREA_FILE + area);
      makeRoom();
    },
  };
}
