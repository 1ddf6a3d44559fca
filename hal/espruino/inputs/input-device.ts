import type { Clock } from "../clock.ts";
import type { Input } from "../devices.ts";
import type { WiringTables } from "../tables.ts";

/** One way of reading the player's buttons. Only `create` reaches the board. */
export interface InputDevice {
  /** Whether each button's pin takes an interrupt, of which an STM32 has one for each pin number. */
  usesInterrupts: boolean;
  create(tables: WiringTables, clock: Clock): Input;
}
