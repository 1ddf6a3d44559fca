/** Plays, mashes and wanders through the menus, and always finds its way back to the title. */
import { Bot } from "../recorded/bot.ts";
import { BUTTON_MARKS } from "../recorded/moves.ts";

export class SoakPlayer extends Bot {
  /** Returns the moves made since this was last called. */
  takeMoves(): string {
    const moves = `${this.moves}${this.waitedMs}`;
    this.moves = "";
    this.waitedMs = 0;
    return moves;
  }

  /** Lets go of the start button that was held at power-on. */
  leaveSelfTest(): void {
    this.wait(100);
    this.edge("s");
    this.wait(100);
    this.returnToTitle();
  }

  /** Plays one game well and mashes another, now and then idles for long, and ends at the title. */
  playRound(round: number): void {
    this.setUp({ RULES: round % 2, MODE: (round >> 1) % 4, LEVEL: round % 5 });
    this.style = {
      pieces: 150,
      tapMs: 60,
      isHuman: round % 3 === 0,
      wellRows: [4, 0, 3][round % 3],
    };
    this.playGame();
    this.returnToTitle();

    if (round % 4) this.tap("S");
    this.mash(250);
    this.returnToTitle();
    if (round % 16 === 1) this.wait(125_000);
    this.returnToTitle();
    // Every round ends with the same screens, so that its memory can be compared.
    this.setUp({});
  }

  private setUp(presses: Record<string, number>): void {
    for (const [label, count] of Object.entries({ RESET: 2, ...presses })) {
      this.tap("L");
      for (let i = this.console.menuLabels().indexOf(label); i > 0; i--) this.tap("X");
      for (let i = 0; i < count; i++) this.tap("R");
      this.tap("S");
    }
  }

  private mash(edges: number): void {
    const down = new Set<string>();
    for (let count = 0; count < edges; count++) {
      const isRareStart = this.randomWord() % 30 === 0;
      const mark = isRareStart ? "S" : BUTTON_MARKS[this.randomWord() % 7];
      const wasDown = down.delete(mark);
      if (!wasDown) down.add(mark);
      this.edge(wasDown ? mark.toLowerCase() : mark);
      this.wait([0, 1, 4, 25, 90][this.randomWord() % 5]);
    }
    for (const mark of down) this.edge(mark.toLowerCase());
    this.wait(50);
  }

  private returnToTitle(): void {
    for (
      let { screen } = this.console.status;
      screen !== "title";
      { screen } = this.console.status
    ) {
      if (screen === "pause") {
        this.edge("X");
        this.wait(1700);
        this.edge("x");
      } else {
        this.tap(screen === "game over" ? "C" : "S");
      }
      this.wait(100);
    }
  }
}
