/** Which key works which button: the config's keys, with the player's changes on top. */
import { z } from "zod";
import { BUTTON_NAMES, type Button, type ButtonName } from "../../hal/button.ts";
import { Signal } from "../common/signal.ts";

/** Each button's keys, as `KeyboardEvent.code` values. */
export type Keys = Record<ButtonName, string[]>;

const STORAGE_KEY = "tetruino.keys";

const storedSchema = z.object({
  version: z.literal(1),
  keys: z.partialRecord(z.enum(BUTTON_NAMES), z.array(z.string())),
});

/** Storage may be switched off, and may hold anything. */
function loadChanges(): Partial<Keys> {
  try {
    return storedSchema.parse(JSON.parse(localStorage.getItem(STORAGE_KEY) ?? "")).keys;
  } catch {
    return {};
  }
}

export class KeyBindings {
  readonly changed = new Signal();
  /** The keys of only those buttons that the player has rebound. */
  changes = loadChanges();
  /** False once the browser has refused to keep a change. */
  isRemembered = true;

  constructor(private readonly configKeys: () => Keys) {}

  keysOf(name: ButtonName): string[] {
    const taken = Object.values(this.changes).flat();
    return this.changes[name] ?? this.configKeys()[name].filter((code) => !taken.includes(code));
  }

  all(): Keys {
    return Object.fromEntries(BUTTON_NAMES.map((name) => [name, this.keysOf(name)])) as Keys;
  }

  buttonOf(code: string): Button | undefined {
    const button = BUTTON_NAMES.findIndex((name) => this.keysOf(name).includes(code));
    return button < 0 ? undefined : button;
  }

  /** A key works one button, so any other button loses these. */
  bind(name: ButtonName, codes: string[]): void {
    const others = Object.entries(this.changes).map(([other, keys]) => [
      other,
      keys.filter((code) => !codes.includes(code)),
    ]);
    this.save({ ...Object.fromEntries(others), [name]: [...new Set(codes)] });
  }

  reset(): void {
    this.save({});
  }

  private save(keys: Partial<Keys>): void {
    this.changes = keys;
    try {
      localStorage.setItem(STORAGE_KEY, JSON.stringify({ version: 1, keys }));
    } catch {
      this.isRemembered = false;
    }
    this.changed.emit();
  }
}

const ARROWS: Record<string, string> = { Left: "←", Right: "→", Up: "↑", Down: "↓" };

/** Writes "KeyX" as "X", "ArrowUp" as "↑" and "ShiftLeft" as "Shift Left". */
export function keyLabel(code: string): string {
  return code
    .replace(/^Arrow(Left|Right|Up|Down)$/, (_, way) => ARROWS[way])
    .replace(/^(Key|Digit)(?=.$)/, "")
    .replace(/([a-z])([A-Z\d])/g, "$1 $2");
}
