// A tool written for the first release, which ran under tsx. It prints what it found, as JSON.
import { parseConfig, UserError } from "tetruino";
import { BoardStorage } from "tetruino/tools/flash/board-storage.ts";
import { ERROR_FILE } from "tetruino/tools/flash/files.ts";
import { withLink } from "tetruino/tools/flash/node/with-link.ts";
import { Repl } from "tetruino/tools/flash/repl.ts";
import { BoardStorage as BoardStorageByPath } from "./node_modules/tetruino/tools/flash/board-storage.ts";
import { ERROR_FILE as ERROR_FILE_BY_PATH } from "./node_modules/tetruino/tools/flash/files.ts";
import { withLink as withLinkByPath } from "./node_modules/tetruino/tools/flash/node/with-link.ts";
import { Repl as ReplByPath } from "./node_modules/tetruino/tools/flash/repl.ts";

const failure = await withLink(parseConfig({}), "./missing-port", async () => {}).catch((e) => e);

console.log(
  JSON.stringify({
    byName: [withLink.name, Repl.name, BoardStorage.name, ERROR_FILE],
    byPath: [withLinkByPath.name, ReplByPath.name, BoardStorageByPath.name, ERROR_FILE_BY_PATH],
    missingPortIsUserError: failure instanceof UserError,
  }),
);
