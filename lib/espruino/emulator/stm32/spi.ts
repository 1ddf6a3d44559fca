import { type Clock, NEVER, Peripheral } from "./peripheral.ts";

export const SPI_CR1 = 0x00;
export const SPI_CR2 = 0x04;
export const SPI_SR = 0x08;
export const SPI_DR = 0x0c;
export const CR1_SPE = 1 << 6;
export const CR1_LSBFIRST = 1 << 7;
export const CR1_DFF = 1 << 11;
export const CR2_RXNEIE = 1 << 6;
export const SR_RXNE = 1;
export const SR_TXE = 2;
export const SR_BSY = 1 << 7;

/** Told the level of a wire from a cycle on. That cycle may be up to two words in the future. */
export type Wire = (isHigh: boolean, cycle: number) => void;

/** An SPI master with nothing on MISO. */
export class Spi extends Peripheral {
  private emptyAt = 0;
  private doneAt = 0;
  private isUnread = false;

  constructor(
    private readonly clock: Clock,
    /** The core's cycles in one of the bus's. */
    private readonly divider: () => number,
    /** What MOSI reaches just now, if anything. */
    private readonly mosi: () => Wire | undefined,
  ) {
    super();
  }

  /** The cycle from which the receive interrupt is raised. */
  get interruptsAt(): number {
    return this.isUnread && this.has(SPI_CR2, CR2_RXNEIE) ? this.doneAt : NEVER;
  }

  override read(offset: number): number {
    if (offset === SPI_DR) this.isUnread = false;
    if (offset !== SPI_SR) return super.read(offset);
    const { cycles } = this.clock;
    const received = this.isUnread ? SR_RXNE : 0;
    return (cycles >= this.emptyAt ? SR_TXE : 0) | (cycles < this.doneAt ? SR_BSY : received);
  }

  /** The firmware polls the status for as long as a strip's write lasts. */
  override steadyCycles(offset: number): number {
    const { cycles } = this.clock;
    const changesAt = cycles < this.emptyAt ? this.emptyAt : this.doneAt;
    return offset === SPI_SR ? Math.max(0, changesAt - cycles) : 0;
  }

  override write(offset: number, value: number, mask?: number): void {
    if (offset !== SPI_DR) super.write(offset, value, mask);
    else if (this.has(SPI_CR1, CR1_SPE)) this.send(value);
  }

  private send(word: number): void {
    const size = this.has(SPI_CR1, CR1_DFF) ? 16 : 8;
    const bitCycles = (2 << ((this.get(SPI_CR1) >> 3) & 7)) * this.divider();
    this.emptyAt = Math.max(this.clock.cycles, this.doneAt);
    this.doneAt = this.emptyAt + size * bitCycles;
    this.isUnread = true;
    const wire = this.mosi();
    if (!wire) return;
    const isLowFirst = this.has(SPI_CR1, CR1_LSBFIRST);
    for (let n = 0; n < size; n++) {
      const position = isLowFirst ? n : size - 1 - n;
      wire(((word >> position) & 1) === 1, this.emptyAt + n * bitCycles);
    }
    // MOSI is assumed to idle low. Espruino's LED patterns end high, and real strips do latch.
    wire(false, this.doneAt);
  }
}
