/** The HAL on an Espruino board. */
import type { Hal } from "../hal.ts";
import { board } from "./board.ts";
import type { Clock } from "./clock.ts";
import type { Input, Leds } from "./devices.ts";
import { createLink } from "./link.ts";
import { powerUp } from "./power.ts";
import type { WiringTables } from "./tables.ts";

interface Records {
  textOf: Hal["readRecord"];
  keep: Hal["writeRecord"];
}

export function createBoardHal(
  tables: WiringTables,
  clock: Clock,
  leds: Leds,
  input: Input,
  records: Records,
): Hal {
  const { BUZZER_PIN } = tables;
  const power = powerUp(tables, clock, leds, input);
  // Built-ins are slow to find by name.
  const analogWrite = board.analogWrite;

  /**
   * A duty of 0 would still count as PWM, which keeps the board out of deep sleep.
   * @hot 1
   */
  function playTone(hertz: number): void {
    if (hertz) analogWrite(BUZZER_PIN, 0.5, { freq: hertz });
    else board.digitalWrite(BUZZER_PIN, 0);
  }

  // On an ESP32, a note would go on sounding while the flasher has the game stopped.
  if (tables.IS_ESP32 && BUZZER_PIN !== null) board.E.on("kill", () => playTone(0));

  return {
    frame: leds.frame,
    sendFrame: leds.sendFrame,
    lookUpAll: board.E.mapInPlace,
    watchButtons: input.watchButtons,
    isButtonDown: input.isButtonDown,
    // Interpreted code has no time to spare for this.
    downButtons: tables.IS_NATIVE ? input.downButtons : undefined,
    nowMs: clock.nowMs,
    restartClock: clock.restart,
    startTimer: clock.startTimer,
    stopTimer: board.clearTimeout,
    // This mixes ADC noise with the moment at which the player pressed start.
    randomSeed: () => board.E.hwRand() ^ clock.nowMs(),
    readRecord: records.textOf,
    writeRecord: records.keep,
    toBase64: board.btoa,
    fromBase64: (text) => board.E.toUint8Array(board.atob(text)),
    playTone,
    batteryMillivolts: () =>
      board.analogRead(tables.BATTERY_PIN) * tables.BATTERY_FULL_SCALE_MILLIVOLTS,
    link: tables.HAS_LINK ? createLink(tables) : undefined,
    sleep: power.sleep,
    wake: power.wake,
  };
}
