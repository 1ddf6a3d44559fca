/**
 * Every native value is one 32-bit word. Its kind says what the word stands for, so that JavaScript
 * can be handed the same value. Kinds are inferred: places that a value flows between share one.
 */
import type * as ES from "estree";
import { refuse } from "./refusal.ts";

export type Form =
  | { is: "number" | "boolean" | "record" }
  | { is: "array"; element: Kind; isPlain: boolean }
  | { is: "function"; parameters: Kind[]; result: Kind };

export class Kind {
  private sameAs?: Kind;
  private wasLookedAt = false;

  /** With no form, nothing is known of it yet. */
  constructor(private ownForm?: Form) {}

  private get root(): Kind {
    return this.sameAs?.root ?? this;
  }

  get form(): Form | undefined {
    return this.root.ownForm;
  }

  /** Whether any code depends on such a value. What a void function returns is merely passed on. */
  get matters(): boolean {
    return this.root.wasLookedAt || !!this.form;
  }

  lookAt(): void {
    this.root.wasLookedAt = true;
  }

  /** Makes two kinds one, because of `node`. */
  join(other: Kind, node: ES.Node): void {
    const [kept, merged] = this.form ? [this.root, other.root] : [other.root, this.root];
    if (kept === merged) return;
    const [a, b] = [kept.ownForm, merged.ownForm];
    if (a && b && a.is !== b.is) {
      refuse(node, `this mixes the kinds ${a.is} and ${b.is}: keep each in a place of its own`);
    }
    // Numbers are everywhere, and chaining them all would make `root` slow.
    if (b && b.is !== "array" && b.is !== "function") return;
    merged.sameAs = kept;
    kept.wasLookedAt ||= merged.wasLookedAt;
    if (a?.is === "array" && b?.is === "array") {
      a.isPlain ||= b.isPlain;
      a.element.join(b.element, node);
    } else if (a?.is === "function" && b?.is === "function") {
      a.result.join(b.result, node);
      b.parameters.forEach((parameter, i) => {
        a.parameters[i] ??= parameter;
        a.parameters[i].join(parameter, node);
      });
    }
  }
}

export const NUMBER = new Kind({ is: "number" });
export const BOOLEAN = new Kind({ is: "boolean" });
export const RECORD = new Kind({ is: "record" });

export function arrayOf(element: Kind, isPlain = false): Kind {
  return new Kind({ is: "array", element, isPlain });
}

export function functionOf(parameters: Kind[], result: Kind): Kind {
  return new Kind({ is: "function", parameters: [...parameters], result });
}
