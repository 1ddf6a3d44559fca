/** An event with no data, and its listeners. */
export class Signal {
  private readonly listeners: (() => void)[] = [];

  listen(listener: () => void): void {
    this.listeners.push(listener);
  }

  /** Calls the listener now too, for a view that must start out up to date. */
  follow(listener: () => void): void {
    this.listen(listener);
    listener();
  }

  emit(): void {
    for (const listener of this.listeners) listener();
  }
}
