/** Plays the buzzer's tones through Web Audio. */

/** A square wave is harsh at any higher volume. */
const VOLUME = 0.04;

export type Hush = "muted" | "out of focus" | "clock stopped";

interface Voice {
  context: AudioContext;
  oscillator: OscillatorNode;
  gain: GainNode;
}

export class Buzzer {
  private hertz = 0;
  private readonly hushes = new Set<Hush>();
  private voice?: Voice;

  /** Plays a tone until the next call. 0 Hz is silence. */
  play(hertz: number): void {
    this.hertz = hertz;
    this.update();
  }

  /** The buzzer is silent while any reason holds. The game is not told. */
  hush(reason: Hush, holds: boolean): void {
    if (this.hushes.has(reason) === holds) return;
    if (holds) this.hushes.add(reason);
    else this.hushes.delete(reason);
    this.update();
  }

  private update(): void {
    const hertz = this.hushes.size ? 0 : this.hertz;
    // The first tone follows a press, which is when a browser lets a page make sound.
    if (hertz) this.voice ??= createVoice();
    if (!this.voice) return;
    const { context, oscillator, gain } = this.voice;
    if (hertz) oscillator.frequency.value = hertz;
    gain.gain.value = hertz ? VOLUME : 0;
    if (hertz && context.state === "suspended") void context.resume();
  }
}

function createVoice(): Voice | undefined {
  // Privacy settings can take Web Audio away.
  if (!globalThis.AudioContext) return undefined;
  const context = new AudioContext();
  const oscillator = new OscillatorNode(context, { type: "square" });
  const gain = new GainNode(context, { gain: 0 });
  oscillator.connect(gain).connect(context.destination);
  oscillator.start();
  return { context, oscillator, gain };
}
