/** The self-test's side of a conversation with whoever holds the handheld. */
import type { ButtonName } from "../../hal/button.ts";

export interface Question<Answer> {
  topic: "lit" | "number" | "corner" | "direction" | "end" | "colours";
  /** Which panel it is about, counted from 0 at the top left. */
  slot?: { column: number; row: number };
  text: string;
  /** Each way to answer: its words, and what it means. */
  options: [words: string, answer: Answer][];
}

export interface Maker {
  tell(text: string): void;
  /** Undefined asks for the pattern to be shown again. */
  answer<Answer>(question: Question<Answer>): Promise<Answer | undefined>;
  /** Resolves once the button is held down, or to false to skip the rest of the buttons. */
  hold(button: ButtonName): Promise<boolean>;
}

export type Ask = <Answer>(question: Question<Answer>) => Promise<Answer>;
