/** Control codes work a terminal, and the marks of direction reorder the text around them. */
const CONTROL = /[\p{Cc}\p{Bidi_Control}]/gu;

/** Spells out each control code, such as `\x1b`, unless it is among the `kept` characters. */
export function printable(text: string, kept = ""): string {
  return text.replace(CONTROL, (control) => {
    if (kept.includes(control)) return control;
    const hex = control.charCodeAt(0).toString(16).padStart(2, "0");
    return hex.length > 2 ? `\\u${hex.padStart(4, "0")}` : `\\x${hex}`;
  });
}
