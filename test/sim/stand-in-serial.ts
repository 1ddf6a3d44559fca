import { setImmediate as nextTurn } from "node:timers/promises";
import type { Link } from "../../lib/espruino/flasher/link.ts";
import { VirtualLink } from "../lib/console/flash/virtual-link.ts";
import type { SimulatorPage } from "./simulator-page.ts";
import { installStandInCompiler } from "./stand-in-compiler.ts";

/**
 * The port is as strict as a real one: it will not open twice, nor close while a stream is locked.
 * The flasher waits on timers, so the page's clock runs while the port is open. It stands still
 * during each write, so that a slow test is not taken for a silent board.
 */
const STAND_IN = `() => {
  const refuse = (name) => Promise.reject(new DOMException("Refused", name));
  let incoming, ticker, isWriting;
  const newStream = () => new ReadableStream({
    start: (controller) => { incoming = controller; },
    cancel: () => { incoming = undefined; },
  });
  const port = {
    async open() {
      if (port.readable) return refuse("InvalidStateError");
      const tickMs = await cableOpen();
      ticker = setInterval(() => isWriting || pageClock.tick(tickMs), 5);
      port.readable = newStream();
      port.writable = new WritableStream({
        async write(bytes) {
          isWriting = true;
          receive(await cableWrite(String.fromCharCode(...bytes)));
          isWriting = false;
        },
      });
    },
    async close() {
      if (port.readable.locked || port.writable.locked) return refuse("InvalidStateError");
      port.readable = port.writable = incoming = undefined;
      clearInterval(ticker);
      await cableClose();
    },
  };
  window.receive = (text) => {
    if (text === null) {
      incoming?.error(new DOMException("The device has been lost.", "NetworkError"));
      incoming = undefined;
    } else if (text) {
      // Each chunk is a view into a larger buffer, as nothing promises that it is not.
      incoming?.enqueue(Uint8Array.from("??" + text, (c) => c.charCodeAt(0)).subarray(2));
    }
  };
  window.cableGlitch = (name) => {
    incoming.error(new DOMException("A passing error.", name));
    port.readable = newStream();
  };
  const requestPort = async () => port;
  Object.defineProperty(navigator, "serial", { value: { requestPort } });
}`;

/**
 * Gives a page a `navigator.serial` whose one port leads to a link in the test. What the page
 * flashes is built in Node, unless the test asks for the page's own compiler.
 */
export async function installStandInSerial(
  sim: SimulatorPage,
  connect: () => Link,
  { buildsInPage = false } = {},
) {
  if (!buildsInPage) await installStandInCompiler(sim);
  const { page } = sim;
  let link: Link | undefined;
  /** Gives null once the cable has been pulled. */
  const textFrom = (from: Link, timeoutMs: number) =>
    from.read(timeoutMs).catch(() => {
      link = undefined;
      return null;
    });
  const relayUntilClosed = async (from: Link): Promise<void> => {
    while (link === from && !page.isClosed()) {
      const text = await textFrom(from, 20);
      if (text !== "") await page.evaluate(`receive(${JSON.stringify(text)})`).catch(() => {});
      // An emulated board's wait gives no other work a turn.
      await nextTurn();
    }
  };

  // A virtual board answers as it is written to, so the page's time may rush. A real one takes its own.
  await sim.expose("cableOpen", () => {
    link = connect();
    if (link instanceof VirtualLink) return 50;
    void relayUntilClosed(link);
    return 5;
  });
  await sim.expose("cableWrite", (text: string) => {
    link?.write(text);
    return link instanceof VirtualLink ? textFrom(link, 0) : "";
  });
  await sim.expose("cableClose", () => {
    link = undefined;
  });
  await sim.addScript(`(${STAND_IN})()`);
}
