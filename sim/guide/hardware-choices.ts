/** The three settings that the guided set-up begins with. */
import { INPUTS } from "../../hal/espruino/inputs/index.ts";
import { BOARD_NAMES } from "../../lib/console/config/boards.ts";
import { withSetting } from "../../lib/console/config/edits.ts";
import { matrixOf, PRESETS, type Preset, withPreset } from "../../lib/console/config/presets.ts";
import { labelled } from "../common/dom.ts";
import type { ChosenConfig } from "../device/chosen-config.ts";
import { controlFor } from "../settings/controls.ts";
import { CHOICE_TITLES } from "../settings/fields.ts";
import { shownValue } from "../settings/form.ts";

/** Whether the settings have a preset's display, on whichever board. */
function hasDisplayOf(chosen: ChosenConfig, preset: Preset): boolean {
  return (
    (preset.sections.case?.leds === "pcb") === (shownValue(chosen, "case.leds") === "pcb") &&
    Object.entries(matrixOf(preset)).every(
      ([key, value]) => shownValue(chosen, `matrix.${key}`) === value,
    )
  );
}

function presetChoice(chosen: ChosenConfig): Node {
  const presets = Object.values<Preset>(PRESETS);
  const { node, show } = controlFor(presets.map(({ title }) => title));
  node.onchange = () => {
    const preset = presets.find(({ title }) => title === node.value) as Preset;
    chosen.edit(withPreset(chosen.draft, preset), "the change to Your build");
  };
  chosen.changed.follow(() => show(presets.find((each) => hasDisplayOf(chosen, each))?.title));
  return labelled("Your build", node);
}

/** `ofPcb` is the one choice that the circuit board has. */
function keyChoice(
  chosen: ChosenConfig,
  path: string,
  label: string,
  names: readonly string[],
  ofPcb: string,
): Node {
  const { node, read, show } = controlFor(names, CHOICE_TITLES[path]);
  node.onchange = () =>
    chosen.edit(withSetting(chosen.draft, path, read()), `the change to ${label}`);
  chosen.changed.follow(() => {
    const value = shownValue(chosen, path);
    show(value);
    node.disabled = shownValue(chosen, "case.leds") === "pcb" && value === ofPcb;
  });
  return labelled(label, node);
}

export function hardwareChoices(chosen: ChosenConfig): Node[] {
  return [
    presetChoice(chosen),
    keyChoice(chosen, "board", "Your board", BOARD_NAMES, PRESETS.pcb.board),
    keyChoice(chosen, "input", "Your controls", Object.keys(INPUTS), "buttons"),
  ];
}
