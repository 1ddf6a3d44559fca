import { toBase64 } from "../common/bytes.ts";
import { pinsInUse } from "../config/pins.ts";
import type { Config } from "../config/schema.ts";
import { saveNeeds } from "../saves/needs.ts";
import type { Bundle } from "./board-info.ts";

/** What the simulator's page needs in order to flash a board, as plain JSON. */
export interface WebPayload extends Omit<Bundle, "image" | "buildStone"> {
  imageBase64: string;
  /** The page cannot build the stepping stone, so it carries one in case. */
  stoneBase64?: string;
  /** What each pin in use is for, as named in the config. */
  pins: { use: string; pin: string }[];
}

export function webPayload(
  config: Config,
  firmware: Pick<Bundle, "image" | "modules" | "nativeCheck">,
  stone?: Uint8Array,
): WebPayload {
  const { name, boardIds } = config.board;
  return {
    imageBase64: toBase64(firmware.image),
    stoneBase64: stone && toBase64(stone),
    modules: firmware.modules,
    nativeCheck: firmware.nativeCheck,
    board: { name, boardIds },
    saveNeeds: saveNeeds(config),
    pins: pinsInUse(config).map(({ key, pin }) => ({ use: key.split(".")[1], pin })),
  };
}
