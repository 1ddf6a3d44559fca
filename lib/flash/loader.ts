import { crc32, fromLatin1, toLatin1 } from "../common/bytes.ts";
import { GAME_FILES, RECOVERY_FILE } from "./files.ts";

/**
 * The loader runs a file only if it ends in a checksum trailer: `T1` (the format's version), then a
 * serial number and the CRC-32 of all before it, each as eight hex digits. The trailer is written
 * last. It is at the end so that positions in stack traces are positions in the image.
 */
export const TRAILER_BYTES = 18;

export function checksumTrailer(contents: Uint8Array, serial: number): Uint8Array {
  const hex = (value: number): string => value.toString(16).padStart(8, "0");
  const label = `T1${hex(serial)}`;
  return fromLatin1(label + hex(crc32(fromLatin1(toLatin1(contents) + label))));
}

export function serialIn(trailer: string): number {
  return Number.parseInt(trailer.slice(2, 10), 16);
}

/**
 * A function for the board. It gives a file's serial number, or 0 if its checksum does not hold.
 */
export const SERIAL_OF = `function(S,f){
var n=(S.read(f)||"").length;
return n>${TRAILER_BYTES}&&E.CRC32(S.read(f,0,n-8))==parseInt(S.read(f,n-8),16)?parseInt(S.read(f,n-16,8),16):0}`;

/**
 * A function for the board. It gives a file without its trailer, as a string that stays in flash.
 */
export const CONTENTS_OF = `function(S,f){return S.read(f,0,S.read(f).length-${TRAILER_BYTES})}`;

export const LOADER_MARK = "// Tetruino loader";

const [FILE_A, FILE_B, RECOVERY] = [...GAME_FILES, RECOVERY_FILE].map((name) =>
  JSON.stringify(name),
);

/**
 * The loader finishes any move of the saves that was cut short, then runs the newest game whose
 * checksum holds. Only the `eval` is at top level, so the loader adds no globals before the game's.
 */
export const LOADER = `${LOADER_MARK} 1
eval((function(S,serial,contents){
try{if(serial(S,${RECOVERY})){eval(contents(S,${RECOVERY}));S.erase(${RECOVERY})}}catch(e){}
var a=serial(S,${FILE_A}),b=serial(S,${FILE_B});
return a||b?contents(S,a>b?${FILE_A}:${FILE_B}):""
})(require("Storage"),${SERIAL_OF},${CONTENTS_OF}))
`;
