/** Watches, saves and shares the latest game, or a replay from a file or a link. */
import { UserError } from "../../lib/common/user-error.ts";
import { gameSchema } from "../../lib/config/game.ts";
import { checkReplaySize, fileNameOf, formatReplay, parseReplay } from "../../lib/replay/format.ts";
import { fragmentOf, hasReplay, LINK_SOURCE, parseFragment } from "../../lib/replay/link.ts";
import { rehearse } from "../../lib/replay/playback.ts";
import type { Replay } from "../../lib/replay/replay.ts";
import { CUT_SHORT, gameName } from "../../lib/replay/words.ts";
import { alertBox, attempt, button, download, element, hint, row } from "../common/dom.ts";
import { configWith } from "../device/config-with.ts";
import type { Handheld } from "../device/handheld.ts";
import type { Preview } from "../device/preview.ts";
import { filePicker, type OpenFile, readInto } from "./files.ts";
import { transport } from "./transport.ts";

const ADVICE = "Your latest game is recorded as you play. You can also drop a replay on the page.";

function latestGame(handheld: Handheld): Replay {
  if (!handheld.own.config.features.replays) {
    throw new UserError("This config records no games. Set features.replays to true.");
  }
  const replay = handheld.latestReplay();
  if (replay) return replay;
  throw new UserError(
    "There is no game to replay. Start a new one: a scenario, the demo and a paused game that " +
      "came back are not recorded.",
  );
}

function withCutMark(text: string, { isCutShort }: Replay): string {
  return isCutShort ? `${text} ${CUT_SHORT}` : text;
}

class ReplayPanel {
  private readonly message = Object.assign(hint(ADVICE), { role: "status" });
  private readonly problem = alertBox();
  private readonly linkBox = element("input", {
    type: "text",
    readOnly: true,
    hidden: true,
    ariaLabel: "Link to the replay",
  });

  constructor(
    private readonly container: HTMLElement,
    private readonly handheld: Handheld,
    private readonly preview: Preview,
    private readonly showGame: () => void,
  ) {}

  mount(): void {
    const { handheld, message, problem, linkBox } = this;
    const control = (label: string, action: () => void): HTMLElement =>
      button(label, () => attempt(problem, action));
    const picker = filePicker(this.openFile);
    this.container.append(
      message,
      transport(handheld, this.showGame),
      row(
        control("Watch my game", () => this.watch(latestGame(handheld), "Your latest game")),
        button("Open a replay…", () => picker.click()),
        control("Save replay", () => this.save()),
        control("Share a link", () => this.share()),
      ),
      linkBox,
      picker,
      problem,
    );
    linkBox.onfocus = () => linkBox.select();

    handheld.gameChanged.listen(() => {
      message.textContent = ADVICE;
      linkBox.hidden = true;
      // The address loses its replay too, or a reload would bring it back.
      if (hasReplay(location.hash)) history.replaceState(null, "", location.href.split("#")[0]);
    });
    addEventListener("hashchange", () => this.openAddress());
    this.openAddress();
  }

  readonly openFile: OpenFile = (file) =>
    readInto(this.problem, file, checkReplaySize, (text) =>
      this.watch(parseReplay(text, file.name), file.name),
    );

  private openAddress(): void {
    const { hash, href } = location;
    if (!hasReplay(hash)) return;
    this.container.closest("details")?.setAttribute("open", "");
    if (attempt(this.problem, () => this.watch(parseFragment(hash), LINK_SOURCE))) {
      history.replaceState(null, "", href);
    } else {
      this.problem.scrollIntoView({ block: "nearest" });
    }
  }

  private watch(replay: Replay, source: string): void {
    rehearse(replay, source);
    const config = configWith(gameSchema.parse(replay.options), this.preview.file, source);
    this.handheld.watch(config, replay);
    this.message.textContent = withCutMark(`${source}: ${gameName(replay)}.`, replay);
    this.showGame();
  }

  /** The replay on show, or else the latest game. */
  private chosen(): Replay {
    return this.handheld.replayPlayer?.playback.replay ?? latestGame(this.handheld);
  }

  private save(): void {
    const replay = this.chosen();
    download(fileNameOf(replay), formatReplay(replay));
    this.message.textContent = withCutMark(`Saved as ${fileNameOf(replay)}.`, replay);
  }

  private share(): void {
    const replay = this.chosen();
    const link = location.href.split(/[?#]/)[0] + fragmentOf(replay);
    Object.assign(this.linkBox, { value: link, hidden: false });
    const isLocal = ["", "localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
    const reach = isLocal ? " It is an address on this computer: send others the file." : "";
    const report = (text: string): void => {
      this.message.textContent = withCutMark(text + reach, replay);
    };
    report("Copy the link below.");
    // A page may be refused the clipboard, and has none at all over plain HTTP.
    navigator.clipboard?.writeText(link).then(
      () => report("The link is copied."),
      () => {},
    );
  }
}

/** Returns a function that opens a replay file, for files that are dropped on the page. */
export function mountReplayPanel(
  container: HTMLElement,
  handheld: Handheld,
  preview: Preview,
  showGame: () => void,
): OpenFile {
  const panel = new ReplayPanel(container, handheld, preview, showGame);
  panel.mount();
  return panel.openFile;
}
