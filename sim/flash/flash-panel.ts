import payload from "tetruino:flash-payload";
import { element, setText } from "../common/dom.ts";
import "./flash-panel.css";

export interface FlashPanelOptions {
  /** Whether the page previews a config other than the one that the firmware was built from. */
  differsFromPreview?: () => boolean;
}

const MARKUP = `
  <button type="button" data-part="open" aria-haspopup="dialog">
    Flash to device
  </button>
  <dialog class="flash-dialog" data-part="dialog" aria-labelledby="flash-title">
    <h2 id="flash-title">Flash to device</h2>
    <p>
      This is the game as built from <code>flash.config.js</code>, for the
      <strong data-part="board"></strong>. Check these pins against your wiring.
    </p>
    <dl class="flash-pins" data-part="pins"></dl>
    <p class="flash-warning" data-part="differs">
      The config you are previewing is not the one that would be flashed. To flash it, export it as
      <code>flash.config.js</code> and start the simulator again.
    </p>
    <p class="flash-warning" data-part="unsupported">
      This browser has no Web Serial here. It takes Chrome or Edge on a computer, with the page on
      localhost or HTTPS. Or run <code>tetruino flash</code> in a terminal.
    </p>
    <progress data-part="bar" max="1" aria-label="Flashing" hidden></progress>
    <p data-part="status" role="status"></p>
    <ul class="flash-notes" data-part="notes"></ul>
    <p class="flash-warning" data-part="alert" role="alert"></p>
    <div class="flash-actions" data-part="actions">
      <button type="button" data-part="close">Close</button>
      <button type="button" data-part="start">Choose port and flash</button>
    </div>
    <div class="flash-actions" data-part="running" hidden>
      <button type="button" data-part="stop">Stop</button>
    </div>
    <div class="flash-actions" data-part="answers" hidden>
      <button type="button" data-part="keep">Keep it</button>
      <button type="button" data-part="replace">Replace it</button>
    </div>
  </dialog>`;

/** Adds the "Flash to device" button and its dialog to the page. */
export function mountFlashPanel(container: HTMLElement, options: FlashPanelOptions = {}): void {
  const root = element("div", { innerHTML: MARKUP });
  container.append(root);
  new FlashPanel(root, options).wire();
}

class FlashPanel {
  private isFlashing = false;

  constructor(
    private readonly root: HTMLElement,
    private readonly options: FlashPanelOptions,
  ) {}

  wire(): void {
    const dialog = this.part<HTMLDialogElement>("dialog");
    this.showTarget();
    this.part("open").onclick = () => this.open(dialog);
    this.part("close").onclick = () => dialog.close();
    this.part("start").onclick = () => this.flash();
    // Keys pressed in the dialog are not moves in the game behind it.
    dialog.addEventListener("keydown", (event) => event.stopPropagation());
    for (const [target, type] of [
      [dialog, "cancel"],
      [window, "beforeunload"],
    ] as const) {
      target.addEventListener(type, (event) => this.isFlashing && event.preventDefault());
    }
  }

  private part<T extends HTMLElement>(name: string): T {
    return this.root.querySelector(`[data-part="${name}"]`) as T;
  }

  private showTarget(): void {
    this.part("board").textContent = payload.board.name;
    for (const { use, pin } of payload.pins) {
      const words = use.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);
      this.part("pins").append(
        element("div", {}, element("dt", {}, words), element("dd", {}, pin)),
      );
    }
  }

  private open(dialog: HTMLDialogElement): void {
    const hasSerial = navigator.serial !== undefined;
    this.part("differs").hidden = !this.options.differsFromPreview?.();
    this.part("unsupported").hidden = hasSerial;
    this.part<HTMLButtonElement>("start").disabled = !hasSerial;
    if (!this.isFlashing) this.clearReport();
    dialog.showModal();
    // The flasher is loaded now, since the browser allows its port picker only just after a click.
    if (hasSerial) import("./flash-from-page.ts").catch(() => undefined);
  }

  private clearReport(): void {
    for (const name of ["status", "notes", "alert"]) this.part(name).replaceChildren();
    this.part("bar").hidden = true;
  }

  private async flash(): Promise<void> {
    this.clearReport();
    this.isFlashing = true;
    this.part("actions").hidden = true;
    const signal = this.offerToStop();
    try {
      const { flashFromPage } = await import("./flash-from-page.ts").catch(() => {
        throw new Error(
          "The flasher did not load. Check that the simulator is running, and reload.",
        );
      });
      await flashFromPage({
        progress: (step, fraction) => this.showProgress(step, fraction),
        note: (message) => this.part("notes").append(element("li", {}, message)),
        confirm: (question) => this.ask(question),
        signal,
      });
      this.part("status").textContent = "The game is on the board, checked and running.";
    } catch (error) {
      this.part("bar").hidden = true;
      this.part("status").textContent = "";
      this.part("alert").textContent = (error as Error).message;
    } finally {
      this.isFlashing = false;
      this.part("running").hidden = true;
      this.part("actions").hidden = false;
      this.part("close").focus();
    }
  }

  private offerToStop(): AbortSignal {
    const stopper = new AbortController();
    const button = this.part<HTMLButtonElement>("stop");
    button.disabled = false;
    button.onclick = () => {
      button.disabled = true;
      stopper.abort();
    };
    this.part("running").hidden = false;
    return stopper.signal;
  }

  private showProgress(step: string, fraction: number): void {
    Object.assign(this.part("bar"), { hidden: false, value: fraction });
    setText(this.part("status"), `${step}. Leave the cable in.`);
  }

  private async ask(question: string): Promise<boolean> {
    this.part("alert").textContent = question;
    this.part("running").hidden = true;
    this.part("answers").hidden = false;
    this.part("keep").focus();
    const answer = await new Promise<boolean>((resolve) => {
      this.part("keep").onclick = () => resolve(false);
      this.part("replace").onclick = () => resolve(true);
    });
    this.part("alert").textContent = "";
    this.part("answers").hidden = true;
    this.part("running").hidden = false;
    return answer;
  }
}
