/** Reads the files that the user chooses, or drops on the page. */
import { decodeText } from "../../lib/common/bytes.ts";
import { FORMAT_NAME } from "../../lib/replay/format.ts";
import { attempt, element } from "../common/dom.ts";

export type OpenFile = (file: File) => Promise<void>;

/** This much of a file holds a replay's first key, which tells it from a scenario. */
const HEAD_BYTES = 200;

/** Gives undefined for what cannot be read, such as a dropped folder. */
function textOf(file: Blob): Promise<string | undefined> {
  return file.arrayBuffer().then(
    (buffer) => decodeText(new Uint8Array(buffer)),
    () => undefined,
  );
}

export function filePicker(open: OpenFile): HTMLInputElement {
  const picker = element("input", { type: "file", accept: ".json,application/json", hidden: true });
  picker.onchange = () => {
    if (picker.files?.length) open(picker.files[0]);
    // Clearing the picker lets the same file be chosen again after an edit.
    picker.value = "";
  };
  return picker;
}

/** Passes a file's text to `use`, and opens the panel that holds `problem` to show any error. */
export async function readInto(
  problem: HTMLElement,
  file: File,
  checkSize: (bytes: number, source: string) => void,
  use: (text: string) => void,
): Promise<void> {
  problem.closest("details")?.setAttribute("open", "");
  if (!attempt(problem, () => checkSize(file.size, file.name))) return;
  const text = await textOf(file);
  if (text !== undefined) attempt(problem, () => use(text));
  else problem.textContent = `${file.name} could not be read. Choose a JSON file.`;
}

export function acceptDroppedFiles(openReplay: OpenFile, openScenario: OpenFile): void {
  addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
  addEventListener("drop", async (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    const head = await textOf(file.slice(0, HEAD_BYTES));
    await (head?.includes(FORMAT_NAME) ? openReplay : openScenario)(file);
  });
}
