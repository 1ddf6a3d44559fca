/** What the emulated Pico needs: a firmware image, and a config for hardware that it has. */
import { readFileSync, statSync } from "node:fs";
import { delimiter } from "node:path";
import { driverOf } from "../../hal/leds/entries.ts";
import { UserError } from "../../lib/common/user-error.ts";
import type { Config } from "../../lib/config/schema.ts";
import { firmwareIn } from "../../lib/emulator/image.ts";
import { Pico } from "../../lib/emulator/pico.ts";

const DOWNLOAD_ADVICE =
  "Download the Pico's firmware, such as espruino_2v29_pico_1r3.bin, from " +
  "https://www.espruino.com/Download and set ESPRUINO_PICO_IMAGE to its path.";
const LARGEST_IMAGE_BYTES = 512 * 1024;

/** The variable may list several images, for the tests. This takes the first. */
export function findImage(list = process.env.ESPRUINO_PICO_IMAGE ?? ""): string {
  const path = list.split(delimiter).find(Boolean);
  if (!path) {
    throw new UserError(`The emulated Pico needs Espruino's own firmware. ${DOWNLOAD_ADVICE}`);
  }
  const found = statSync(path, { throwIfNoEntry: false });
  if (!found?.isFile()) throw imageRefusal(path, "is not a file");
  if (found.size > LARGEST_IMAGE_BYTES) throw imageRefusal(path, "is too large for a Pico");
  return path;
}

export function readImage(path = findImage()): Uint8Array {
  const image = readFileSync(path);
  try {
    firmwareIn(image);
  } catch (error) {
    throw new UserError(`ESPRUINO_PICO_IMAGE names ${path}. ${(error as Error).message}`);
  }
  return image;
}

function imageRefusal(path: string, fault: string): UserError {
  return new UserError(`ESPRUINO_PICO_IMAGE names ${path}, which ${fault}. ${DOWNLOAD_ADVICE}`);
}

export function checkCanEmulate({ board, matrix }: Config): void {
  const fix = "in the config, or name another config with --config. `tetruino sim` shows any.";
  if (!board.boardIds.includes("PICO_R1_3")) {
    throw new UserError(
      `Only the Espruino Pico is emulated, not the ${board.name}. Set board to "pico" ${fix}`,
    );
  }
  const { title, wires } = driverOf(matrix);
  if (wires.length > 1) {
    throw new UserError(
      `Only strips with one data wire are emulated, not the ${title}. ` +
        `Set matrix.driver to "ws2812b" or "sk6812rgbw" ${fix}`,
    );
  }
}

/** A board that is wired as the config says. It is switched off, and its Storage is empty. */
export function picoFor(config: Config, image: Uint8Array): Pico {
  return new Pico(image, { ledPin: config.pins.data, buzzerPin: config.pins.buzzer ?? undefined });
}
