/** Reads and writes records, as src/formats/records.ts lays them out, through the HAL. */
import type { Hal } from "../../../../hal/hal.ts";
import { RECORD_VERSION, recordFile, recordJson, valueInJson } from "../../../formats/records.ts";

export interface Records {
  load<Value>(record: string): Value | undefined;
  /** Readies the free slot for a text of this length, so that the next `save` is safe to cut. */
  prepare(record: string, bytes: number): void;
  /** If there is no room, the earlier value stays. */
  save(record: string, value: unknown): void;
  erase(record: string): void;
}

export function createRecords(hal: Hal): Records {
  function withChecksum(json: string): string {
    return hal.checksum(json) + json;
  }

  /** Gives a slot's JSON, unless it is missing, damaged or of another version. */
  function readJson(record: string, slot: number): string {
    const text = hal.readFile(recordFile(record, slot)) || "";
    const json = text.slice(text.indexOf(`[${RECORD_VERSION},`));
    return text === withChecksum(json) ? json : "";
  }

  function load<Value>(record: string): Value | undefined {
    const json = readJson(record, 0) || readJson(record, 1);
    return json ? (valueInJson(json) as Value) : undefined;
  }

  function freeSlot(record: string): number {
    return readJson(record, 0) ? 1 : 0;
  }

  function prepare(record: string, bytes: number): void {
    hal.reserveFile?.(recordFile(record, freeSlot(record)), bytes);
  }

  function save(record: string, value: unknown): void {
    const json = recordJson(value);
    const slot = freeSlot(record);
    if (json === readJson(record, 1 - slot)) return;
    hal.writeFile(recordFile(record, slot), withChecksum(json));
    if (json === readJson(record, slot)) hal.eraseFile(recordFile(record, 1 - slot));
  }

  function erase(record: string): void {
    hal.eraseFile(recordFile(record, 1));
    hal.eraseFile(recordFile(record, 0));
  }

  return { load, prepare, save, erase };
}
