interface Position {
  file: string;
  line: number;
  column: number;
}

/** The built image, and where each of its bytes came from. */
export interface SourceMapped {
  image: Uint8Array;
  locate(imageOffset: number): Position | undefined;
  nativeFunctions?(): { name: string; address: number; position?: Position }[];
}

/** `tetruino.a:3:41`, or as older firmware writes it, `line 3 col 41 in tetruino.a`. */
const POSITION = /tetruino\.[ab]:(\d+):(\d+)|line (\d+) col (\d+) in tetruino\.[ab]/g;
/** Native code names the address that it would have gone on at, with 1 added for Thumb. */
const NATIVE_POSITION = /\bnative:(\d+)/g;
const NEWLINE = 0x0a;

/** Rewrites the positions in Espruino's stack traces as positions in the TypeScript. */
export function mapStackTrace(text: string, firmware: SourceMapped): string {
  return mapNative(mapJavaScript(text, firmware), firmware);
}

function mapNative(text: string, firmware: SourceMapped): string {
  return text.replace(NATIVE_POSITION, (place, digits: string) => {
    const nextAddress = Number(digits) & ~1;
    const found = firmware
      .nativeFunctions?.()
      .filter(({ address }) => address < nextAddress)
      .at(-1);
    if (!found) return place;
    const { name, position: at } = found;
    return `${name} (${at ? `${at.file}:${at.line}:${at.column}` : place})`;
  });
}

/**
 * Espruino counts the bytes of the stored file from 1, and any byte 10 starts a line, even inside a
 * packed table.
 */
function mapJavaScript(text: string, firmware: SourceMapped): string {
  return text.replace(POSITION, (position, ...groups: (string | undefined)[]) => {
    const [line, column] = groups.slice(0, 4).filter(Boolean).map(Number);
    let lineStart = 0;
    for (let passed = 1; passed < line; passed++) {
      lineStart = firmware.image.indexOf(NEWLINE, lineStart) + 1;
      if (lineStart === 0) return position;
    }
    const source = firmware.locate(lineStart + column - 1);
    return source ? `${source.file}:${source.line}:${source.column}` : position;
  });
}
