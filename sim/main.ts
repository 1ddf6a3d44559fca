/** The simulator's entry point: makes the handheld, and puts the page around it. */
import "./no-eval.ts";
import "./styles/page.css";
import "./styles/handheld.css";
import "./styles/readout.css";
import "./styles/buttons.css";
import "./styles/panels.css";
import { mountBench } from "./bench/bench.ts";
import { rewiringInAddress } from "./bench/wiring.ts";
import { parameters, seedInAddress } from "./common/address.ts";
import { alertBox, attempt, byId } from "./common/dom.ts";
import { Handheld } from "./device/handheld.ts";
import { Preview } from "./device/preview.ts";
import { Saves } from "./device/saves.ts";
import { listenToGamepads } from "./input/gamepad.ts";
import { KeyBindings } from "./input/key-bindings.ts";
import { listenToKeyboard } from "./input/keyboard.ts";
import { mountMute } from "./input/mute.ts";
import { mountPad } from "./input/pad.ts";
import { acceptDroppedFiles } from "./panels/files.ts";
import { mountFlashButton } from "./panels/flash.ts";
import { mountKeysPanel } from "./panels/keys.ts";
import { mountReplayPanel } from "./panels/replay.ts";
import { mountScenarioPanel } from "./panels/scenario.ts";
import { Strip } from "./platform/strip.ts";
import { mountSettings } from "./settings/settings.ts";
import { mountMatrix } from "./view/matrix.ts";
import { mountReadout } from "./view/readout.ts";

const shell = byId("handheld");
const preview = new Preview();
const handheld = new Handheld(new Saves(preview));
const strip = new Strip(handheld);
const bindings = new KeyBindings(() => preview.config.keys);

const showGame = (): void => shell.focus();

/** A mistake in one part of the address is shown, and leaves the rest to work. */
function obeyAddress(read: () => void): void {
  const problem = alertBox();
  if (!attempt(problem, read)) byId("address-problems").append(problem);
}

obeyAddress(() => {
  handheld.fixedSeed = seedInAddress();
});
obeyAddress(() => strip.rewire(rewiringInAddress()));
handheld.powerOn(preview.config, { holdsStart: parameters().has("selftest") });
preview.changed.listen(() => {
  handheld.powerOn(preview.config);
  bindings.changed.emit();
});

mountMatrix(byId("matrix"), handheld, strip);
mountReadout(handheld);
mountPad(shell, handheld);
mountMute(byId("mute"), handheld.buzzer);
listenToKeyboard(handheld.switches, bindings, shell);
listenToGamepads(handheld.switches);

function setAway(isAway: boolean): void {
  handheld.buzzer.hush("out of focus", isAway);
  if (isAway) handheld.putDown();
}

addEventListener("blur", () => setAway(true));
addEventListener("focus", () => setAway(false));
addEventListener("pagehide", () => handheld.putDown());
document.addEventListener("visibilitychange", () => setAway(document.hidden));

mountKeysPanel(byId("keys-panel"), bindings);
acceptDroppedFiles(
  mountReplayPanel(byId("replay-panel"), handheld, preview, showGame),
  mountScenarioPanel(byId("scenario-panel"), handheld, preview, showGame),
);
mountBench(byId("bench-panel"), handheld, strip, preview);
mountSettings(byId("settings-panel"), preview, bindings);
mountFlashButton(byId("flash-panel"), handheld, preview);
