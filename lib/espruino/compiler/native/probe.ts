/** Makes the probe that tries a build's native code from RAM. */
import { toBase64 } from "../../../common/bytes.ts";
import { UserError } from "../../../common/user-error.ts";
import type { NativeCode } from "./index.ts";
import type { NativeCheck } from "./native-check.ts";
import { asOneArray, loadingFromArray, prelude } from "./prelude.ts";

export interface KnownAnswer {
  functionName: string;
  /** What that function gives when it is run as TypeScript. */
  checksum(): number;
}

export function nativeCheckOf(
  { functions, loaded }: NativeCode,
  { functionName, checksum }: KnownAnswer,
): NativeCheck {
  const wayIn = functions.find(({ name }) => name === functionName)?.wayIn;
  if (!wayIn) {
    throw new UserError(
      `The native code cannot be checked, as JavaScript calls no native function ${functionName}. ` +
        "Restore that call, or build without native code.",
    );
  }
  const standIns = { ...loaded, callOuts: loaded.callOuts.map(() => "noCallOut") };
  const { bytes, size } = asOneArray(loaded);
  const spareWord = loaded.bufferBytes / 4 - 1;
  const probe = `function (memory) {
    var noCallOut = () => { throw null; };
    ${prelude(standIns, loadingFromArray(loaded, "memory"), "return null;")}
    var answers = [setWord(${spareWord}, -123456789) === -123456789, false, null];
    try { setWord(${spareWord}, 0.5); } catch (error) { answers[1] = /Out of range/.test(error.message); }
    try { answers[2] = nativeEntry(${wayIn.address}, "int(int,JsVar,JsVar,JsVar)")(${wayIn.number ?? 0}); } catch (error) { if (error) throw error; }
    return answers;
  }`;
  return {
    codeBase64: toBase64(bytes),
    memoryBytes: size,
    probe: probe.replace(/\s+/g, " "),
    checksum: checksum(),
  };
}
