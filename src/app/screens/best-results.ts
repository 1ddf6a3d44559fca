/** The best results of one mode and ruleset, a page each, until any button is pressed. */
import type { Mode } from "../../engine/modes.ts";
import { type Result, ResultField } from "../../formats/scores.ts";
import type { Screen, Showable } from "../base/screen.ts";
import { timeText } from "../picture/figures.ts";
import type { Parts } from "./parts.ts";

interface Reports {
  dismissed(): void;
}

export function createBestResults({ pages }: Parts, report: Reports): Showable<[Mode, Result[]]> {
  const screen: Screen = {
    name: "best results",
    press: () => report.dismissed(),
    tick: pages.tick,
  };

  function show(mode: Mode, results: Result[]): void {
    const shown = results.map((result, index) => [
      `${index + 1}.`,
      result[ResultField.Initials],
      mode.isRace ? timeText(result[ResultField.Value]) : `${result[ResultField.Value]}`,
    ]);
    pages.show(shown.length ? shown : [["NONE", "YET"]]);
  }

  return { screen, show };
}
