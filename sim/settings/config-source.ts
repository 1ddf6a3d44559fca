/** Writes a config as the text of a flash.config.js. */

/** Only a key can start a line with a quoted word and a colon, since JSON escapes line breaks. */
function withBareKeys(json: string): string {
  return json.replace(/^( +)"([A-Za-z]\w*)":/gm, "$1$2:");
}

export function configSource(file: unknown): string {
  return (
    "// Exported from the Tetruino simulator. A key that is left out has its default.\n\n" +
    `export default ${withBareKeys(JSON.stringify(file, null, 2))};\n`
  );
}
