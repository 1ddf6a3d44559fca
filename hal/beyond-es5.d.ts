// Device code is checked against ES5's library. Espruino has these later additions too.
interface Uint8Array {
  fill(value: number): void;
}
interface Int32Array {
  fill(value: number): void;
}
interface ObjectConstructor {
  assign<Source>(target: object, source: Source): Source;
}
interface String {
  includes(part: string): boolean;
}
interface Array<T> {
  find(test: (item: T) => unknown): T | undefined;
}
