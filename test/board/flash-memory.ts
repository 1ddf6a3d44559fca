import { PowerCut } from "./faults.ts";

const WORD_BYTES = 4;

/** NOR flash: programming only clears bits, a word at a time, and only a whole page is erased. */
export class FlashMemory {
  readonly bytes: Uint8Array;
  /** The number of each page erased, in order. */
  readonly pageErases: number[] = [];
  /** Bytes programmed so far, with a page erase counted as one word. `cutPowerAfter` counts alike. */
  work = 0;
  private cutAtWork = Number.POSITIVE_INFINITY;
  private tornBits = 0;
  private failed = false;

  constructor(
    totalBytes: number,
    readonly pageBytes: number,
  ) {
    this.bytes = new Uint8Array(totalBytes).fill(0xff);
  }

  get hasLostPower(): boolean {
    return this.failed;
  }

  /** In the word that is cut, `tornBits` are cleared as they should be, and the others are not. */
  cutPowerAfter(work: number, tornBits = 0): void {
    this.tornBits = tornBits;
    this.cutAtWork = this.work + work;
  }

  restorePower(): void {
    if (this.failed) this.cutAtWork = Number.POSITIVE_INFINITY;
    this.failed = false;
  }

  program(address: number, data: Uint8Array): void {
    const { bytes } = this;
    const allowed = this.failed ? 0 : this.cutAtWork - this.work;
    const wholeWords = Math.max(0, allowed - ((address + allowed) % WORD_BYTES));
    const count = allowed < data.length ? wholeWords : data.length;
    for (let at = 0; at < count; at++) bytes[address + at] &= data[at];
    for (let at = count; !this.failed && at < Math.min(data.length, count + WORD_BYTES); at++) {
      bytes[address + at] &= data[at] | ~(this.tornBits >> (8 * (at - count)));
    }
    this.spend(data.length);
  }

  /** An erase that is cut short leaves half the page as it was. */
  erasePage(page: number): void {
    if (this.failed) throw new PowerCut();
    const start = page * this.pageBytes;
    this.pageErases.push(page);
    this.bytes.fill(0xff, start, start + this.pageBytes / 2);
    this.spend(WORD_BYTES);
    this.bytes.fill(0xff, start, start + this.pageBytes);
  }

  isErased(address: number, length: number): boolean {
    return this.bytes.subarray(address, address + length).every((byte) => byte === 0xff);
  }

  private spend(work: number): void {
    this.failed ||= this.work + work > this.cutAtWork;
    if (this.failed) throw new PowerCut();
    this.work += work;
  }
}
