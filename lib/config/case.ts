/** The `case` section. Only `tetruino hardware` reads it, and checks the sizes against each other. */
import { z } from "zod";

const millimetres = z.number().positive();

export const caseSchema = z.strictObject({
  // Adafruit's 4 mm strip, product 4368: 75 LEDs in 500 mm.
  ledPitchMm: millimetres.default(6.667),
  rowPitchMm: millimetres.default(6.667),
  stripWidthMm: millimetres.default(4),
  stripThicknessMm: millimetres.default(1.2),
  // Adafruit's protected cell, product 2011.
  batteryMah: z.number().positive().default(2000),
  batteryLengthMm: millimetres.default(60),
  batteryWidthMm: millimetres.default(36),
  batteryThicknessMm: millimetres.default(7),
  clearanceMm: z.number().min(0).default(0.25),
  bedMm: millimetres.default(220),
});

export type CaseOptions = z.output<typeof caseSchema>;
