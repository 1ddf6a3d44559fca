/**
 * Frames, over a wire that only one console can use at a time. Each answers the other's frame at once.
 * After a silence it speaks anyway, at a moment that the other is unlikely to share.
 */
import type { Link } from "../../../../hal/hal.ts";
import {
  BYTE_MASK,
  Byte,
  checksumOf,
  FRAME_START,
  LONG_LENGTH,
  lengthOf,
  SHORT_LENGTH,
} from "../../../formats/link-frame.ts";
import type { AppTables } from "../../base/tables.ts";

/** This keeps a wire with delay from filling up. */
const SHORTEST_GAP_MS = 120;

export interface Wire {
  /** The frame to send, whose checksum is added here, and the last whole one that came in. */
  own: Uint8Array;
  heard: Uint8Array;
  /** Reports each of the other console's frames that has come in, and returns whether it is our turn. */
  listen(passedMs: number): boolean;
  send(): void;
}

export function createWire(link: Link, tables: AppTables, report: { heard(): void }): Wire {
  const own = new Uint8Array(LONG_LENGTH);
  const heard = new Uint8Array(LONG_LENGTH);
  /** How many of a frame's bytes have come, or 0 between frames. */
  let count = 0;
  let isAnswerOwed = false;
  let isBusy = false;
  let sinceSentMs = 0;
  let silenceMs = tables.LINK_SILENCE_MS;

  /** @native */
  function takeByte(byte: number): void {
    isBusy = true;
    if (byte & FRAME_START) count = 0;
    else if (!count) return;
    heard[count++] = byte;
    if (count < SHORT_LENGTH || count < lengthOf(heard)) return;
    const isWhole = checksumOf(heard, count) === ((heard[count - 2] << 7) | heard[count - 1]);
    count = 0;
    isBusy = false;
    if (isWhole && heard[Byte.Id] !== own[Byte.Id]) {
      isAnswerOwed = true;
      report.heard();
    }
  }

  /** @native */
  function isOurTurn(passedMs: number): boolean {
    sinceSentMs += passedMs;
    const isTurn = !isBusy && sinceSentMs >= (isAnswerOwed ? SHORTEST_GAP_MS : silenceMs);
    isBusy = false;
    return isTurn;
  }

  function listen(passedMs: number): boolean {
    const bytes = link.read();
    for (let at = 0; at < bytes.length; at++) takeByte(bytes[at] | 0);
    return isOurTurn(passedMs);
  }

  /** @native */
  function seal(): number {
    const length = lengthOf(own);
    const sum = checksumOf(own, length);
    own[length - 2] = sum >> 7;
    own[length - 1] = sum & BYTE_MASK;
    silenceMs =
      tables.LINK_SILENCE_MS + ((silenceMs * 13 + sum + sinceSentMs) % tables.LINK_SCATTER_MS);
    sinceSentMs = 0;
    isAnswerOwed = false;
    return length;
  }

  /** @native */
  function send(): void {
    link.write(own.subarray(0, seal()));
  }

  return { own, heard, listen, send };
}
