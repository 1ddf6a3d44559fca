/** Flashes a board from the page. This code is large, so it loads only when the dialog opens. */
import payload from "tetruino:flash-payload";
import { fromBase64 } from "../../lib/common/bytes.ts";
import { UserError } from "../../lib/common/user-error.ts";
import { type FlashHost, flash } from "../../lib/flash/flash.ts";
import type { BackupStore } from "../../lib/saves/backups.ts";
import { openWebSerialLink } from "./web-serial-link.ts";

const browserBackups: BackupStore = {
  get: (name) => withLocalStorage((storage) => storage.getItem(`tetruino.${name}`) ?? undefined),
  set: (name, text) => withLocalStorage((storage) => storage.setItem(`tetruino.${name}`, text)),
  locate: () => "this browser's local storage",
};

function withLocalStorage<T>(use: (storage: Storage) => T): T {
  try {
    return use(localStorage);
  } catch {
    throw new UserError(
      "This browser will not keep a copy of the board's game and scores, so it cannot flash. " +
        "Let this page store site data, or use `tetruino flash`.",
    );
  }
}

export async function flashFromPage(host: Omit<FlashHost, "backups">): Promise<void> {
  const link = await openWebSerialLink();
  try {
    const { imageBase64, stoneBase64 } = payload;
    const buildStone = async () => (stoneBase64 ? fromBase64(stoneBase64) : undefined);
    const bundle = { ...payload, image: fromBase64(imageBase64), buildStone };
    await flash(link, bundle, { ...host, backups: browserBackups });
  } finally {
    await link.close();
  }
}
