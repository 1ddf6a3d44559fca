/** Finds the settings that make a case impossible. `build` makes no case, so it skips this. */
import type { CaseOptions } from "../../../lib/config/case.ts";
import type { Config } from "../../../lib/config/schema.ts";
import { planCase } from "./plan.ts";

/** The sizes that the design has room for, and that a 0.4 mm nozzle can print. */
const RANGES: Partial<Record<keyof CaseOptions, [number, number]>> = {
  ledPitchMm: [3, 50],
  rowPitchMm: [3, 50],
  stripWidthMm: [2, 50],
  stripThicknessMm: [0.5, 4],
  batteryLengthMm: [20, 150],
  batteryWidthMm: [15, 100],
  batteryThicknessMm: [2, 22],
  clearanceMm: [0.1, 0.5],
};

function rangeFaults(options: CaseOptions): string[] {
  return Object.entries(RANGES).flatMap(([key, [least, most]]) => {
    const value = options[key as keyof CaseOptions];
    return value < least || value > most
      ? [`case.${key} is ${value}: use ${least} to ${most}.`]
      : [];
  });
}

function pitchFaults({ rowPitchMm, stripWidthMm }: CaseOptions): string[] {
  if (rowPitchMm >= stripWidthMm) return [];
  return [
    `case.rowPitchMm is ${rowPitchMm}: strips ${stripWidthMm} mm wide would lie on each other. ` +
      `Use ${stripWidthMm} or more, or a narrower strip.`,
  ];
}

/** The front, the deck and the back share the outline, and every other piece fits inside it. */
function bedFaults(config: Config): string[] {
  const { width, height } = planCase(config).outline;
  const { bedMm } = config.case;
  if (Math.max(width, height) <= bedMm) return [];
  return [
    `case.bedMm is ${bedMm}: the case is ${Math.ceil(width)}×${Math.ceil(height)} mm, too large ` +
      `for that bed. Use a bed of ${Math.ceil(Math.max(width, height))} mm or more, or a smaller ` +
      "pitch, matrix or battery; or pass --no-case for the wiring and parts alone.",
  ];
}

export function caseFaults(config: Config): string[] {
  const faults = [...rangeFaults(config.case), ...pitchFaults(config.case)];
  return faults.length > 0 ? faults : bedFaults(config);
}
