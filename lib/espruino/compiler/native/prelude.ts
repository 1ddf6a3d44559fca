/** The JavaScript that sets the native code up on a board, and that the rest of the bundle calls. */
import { toBase64 } from "../../../common/bytes.ts";
import { LENGTH_SHIFT, TYPE_SHIFT } from "./library.ts";
import { EXPORTS_WORD } from "./memory.ts";
import { pack } from "./pack.ts";
import { ARRAY_TYPES } from "./statics.ts";

/** An error from native code ends in this, and then the place in its code. */
export const NATIVE_PLACE = "native:";

/** Most entries have this signature, and so leave it out. */
export const PLAIN_SIGNATURE = "void()";

export interface Loaded {
  code: Uint8Array;
  /** The start of the buffer. The rest of it is zeroes. */
  data: Uint8Array;
  /** Where each table in it starts, and where the last ends. */
  tableEdges: number[];
  bufferBytes: number;
  /** No other type of array has to be named. */
  arrayTypes: Set<number>;
  codeWord: number;
  pinAddress: number;
  setWordAddress: number;
  /** The names of the functions that native code calls out to. */
  callOuts: string[];
}

/** Nothing can be drawn without native code, so the board's own red light has to do. */
const SHOW_REFUSAL = "digitalWrite(LED1, 1);";

type Swaps = Map<string, Uint8Array>;

/** Once the bundle has run, these only take up variables. */
export const POSTLUDE =
  "nativeCode = addressOf = unpacked = sharedArray = sharedRecord = pinValue = nativeEntry = 0";

/** Espruino moves a file when it compacts Storage, but never touches flash that it lists as free. */
const CAN_RUN_IN_PLACE = `!(codeAddress & 1) && process.env.MODULES.includes("Flash") &&
  require("Flash").getFree().some((free) => codeAddress >= free.addr && codeAddress < free.addr + free.length)`;

/** A large buffer leaves no RAM to spare, so the packed bytes are run where they lie, if they can be. */
const UNPACKED = `var unpacked = (packed, size) => {
  var bytes = new Uint8Array(size), to = addressOf(bytes), at = addressOf(packed);
  at & 1 && (at = 0);
  var unpack = E.nativeCall && E.nativeCall(at + 1, "void(int)", at ? undefined : packed);
  if (to && unpack) return unpack(to), bytes;
};`;

/** JavaScript that gives the buffer and the code their places, and the view of the buffer's words. */
export interface Loading {
  place: string;
  words: string;
}

/**
 * The tokeniser may put the code itself in the place of its packed form, by `swaps`. The two are
 * told apart by their lengths. The code comes first, as it needs the most RAM while it is unpacked.
 */
export function loadingFromText(loaded: Loaded): Loading & { swaps: Swaps } {
  const { code, data, tableEdges, bufferBytes } = loaded;
  const packed = pack(code);
  const codeText = toBase64(packed.length === code.length ? Uint8Array.of(...packed, 0) : packed);
  return {
    place: `
      ${UNPACKED}
      var nativeCode = atob("${codeText}");
      var codeAddress = addressOf(nativeCode);
      if (nativeCode.length !== ${code.length}) nativeCode = unpacked(nativeCode, ${code.length});
      else if (!(${CAN_RUN_IN_PLACE})) nativeCode = E.toUint8Array(nativeCode);
      codeAddress = addressOf(nativeCode);
      var nativeBytes = unpacked(atob("${toBase64(pack(data, tableEdges))}"), ${bufferBytes});
      var nativeAddress = addressOf(nativeBytes);`,
    words: "nativeBytes.buffer",
    swaps: new Map([[codeText, code]]),
  };
}

const bufferOffset = ({ code }: Loaded): number => 4 * Math.ceil(code.length / 4);

/** The code and then the buffer, with neither packed, as the start of one array of this size. */
export function asOneArray(loaded: Loaded): { bytes: Uint8Array; size: number } {
  const offset = bufferOffset(loaded);
  const bytes = new Uint8Array(offset + loaded.data.length);
  bytes.set(loaded.code);
  bytes.set(loaded.data, offset);
  return { bytes, size: offset + loaded.bufferBytes };
}

/**
 * `array` names an array that holds `asOneArray`, and shares no arrays. This makes nothing large, as
 * memory that has been used for a while has no large piece free.
 */
export function loadingFromArray(loaded: Loaded, array: string): Loading {
  const offset = bufferOffset(loaded);
  return {
    place: `
      var nativeBytes = ${array}, nativeCode = ${array};
      var codeAddress = addressOf(nativeCode), nativeAddress = codeAddress + ${offset};`,
    words: `nativeBytes.buffer, ${offset}`,
  };
}

/**
 * The buffer and the code each have to be in one piece, and stay where they are. `nativeShared` has
 * the records that both sides know, each under its word. Arrays are not looked up so, as Espruino
 * compares them as text. `onRefusal` runs before the throw, on a board that cannot run the code.
 */
export function prelude(loaded: Loaded, loading: Loading, onRefusal = SHOW_REFUSAL): string {
  const { codeWord, pinAddress, setWordAddress, callOuts } = loaded;
  return `
    var addressOf = (addressed) => E.getAddressOf(addressed, true);
    ${loading.place}
    var exportsAddress = process.env.EXPTR;
    if (!nativeAddress || !codeAddress || !exportsAddress) {
      ${onRefusal}
      throw new Error("Native code cannot be loaded: set features.native: false");
    }
    var nativeWords = new Int32Array(${loading.words});
    var nativeShared = [];
    nativeWords[${codeWord}] = codeAddress;
    var nativeEntry = (entryAt, signature) => E.nativeCall(nativeAddress + entryAt, signature || "${PLAIN_SIGNATURE}");
    var arrayTypes = [${ARRAY_TYPES.map((name, type) => (loaded.arrayTypes.has(type) && name) || 0)}];
    var arrayFromWord = (word) => word >>> ${LENGTH_SHIFT}
      ? new arrayTypes[(word >> ${TYPE_SHIFT}) & 7](nativeBytes.buffer, word & 65535, word >>> ${LENGTH_SHIFT})
      : word ? [] : undefined;
    var sharedArray = (arrayAt) => arrayFromWord(nativeWords[arrayAt]);
    var sharedRecord = (recordAt, sharedOne) => nativeShared[recordAt] = sharedOne;
    var recordIn = (recordWord) => nativeShared[nativeWords[recordWord]];
    var recordToWord = (record) => record ? nativeShared.indexOf(record) >>> 0 : 0;
    var arrayToWord = (array) => !array ? 0 : !array.length ? 1
      : array.buffer && array.buffer.byteLength === nativeBytes.length
      ? array.byteOffset | (arrayTypes.indexOf(array.constructor) << ${TYPE_SHIFT}) | (array.length << ${LENGTH_SHIFT})
      : NaN;
    nativeWords[${EXPORTS_WORD}] = exportsAddress;
    var setWord = nativeEntry(${setWordAddress}, "int(JsVar,JsVar)");
    var pinValue = nativeEntry(${pinAddress}, "void(JsVar,int)");
    [
      E.toString(nativeBytes),
      E.toString(nativeCode),
      (place) => { throw new Error("Out of range at ${NATIVE_PLACE}" + place); },
      ${callOuts}
    ].forEach(pinValue);`;
}
