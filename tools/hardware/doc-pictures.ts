/** Redraws the build guide's pictures: `npx tsx tools/hardware/doc-pictures.ts`. */
import { parseConfig } from "../../lib/config/schema.ts";
import { packagePath } from "../node/paths.ts";
import { designHardware } from "./index.ts";
import { writeFiles } from "./write.ts";

const { files } = await designHardware(
  parseConfig({ pins: { ledPower: "B14" } }),
  "the guide's config",
);
const pictures = Object.entries(files).filter(([name]) => /\.(svg|png)$/.test(name));
writeFiles(packagePath("docs/images"), Object.fromEntries(pictures));
