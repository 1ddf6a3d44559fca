/** Offers a board's console to this computer only, and to one program at a time, as a port does. */
import { once } from "node:events";
import { type AddressInfo, createServer, type Socket } from "node:net";
import { UserError } from "../../lib/common/user-error.ts";

const LOOPBACK = "127.0.0.1";

export interface ConsoleListener {
  connected(): void;
  received(bytes: Uint8Array): void;
  disconnected(): void;
  turnedAway(): void;
}

export interface ConsoleServer {
  address: string;
  /** With nobody connected, the bytes are dropped. */
  send(bytes: Uint8Array): void;
  hangUp(): void;
  close(): void;
}

export async function serveConsole(port: number, on: ConsoleListener): Promise<ConsoleServer> {
  let client: Socket | undefined;
  const hangUp = (): void => {
    if (!client) return;
    client.destroy();
    client = undefined;
    on.disconnected();
  };

  const server = createServer({ noDelay: true }, (socket) => {
    if (client) {
      socket.destroy();
      on.turnedAway();
      return;
    }
    client = socket;
    on.connected();
    socket.on("data", on.received);
    for (const event of ["end", "error"]) socket.on(event, () => client === socket && hangUp());
  });
  try {
    await once(server.listen(port, LOOPBACK), "listening");
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    const fault =
      code === "EADDRINUSE"
        ? "is in use, perhaps by another `tetruino emulate`"
        : `cannot be used (${message})`;
    throw new UserError(
      `Port ${port} ${fault}. Choose another with --port, or 0 for any free one.`,
    );
  }

  return {
    address: `tcp://${LOOPBACK}:${(server.address() as AddressInfo).port}`,
    send: (bytes) => void client?.write(bytes),
    hangUp,
    close: () => {
      hangUp();
      server.close();
    },
  };
}
