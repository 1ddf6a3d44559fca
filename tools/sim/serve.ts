/** Serves the built simulator to this computer only. */
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer, type RequestListener, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { UserError } from "../../lib/common/user-error.ts";

export interface SimulatorServer {
  /** By the name localhost, which browsers trust with Web Serial. */
  url: string;
  port: number;
  close(): Promise<void>;
}

export const HIGHEST_PORT = 65535;
const PORTS_TO_TRY = 20;

const MEDIA_TYPES: Record<string, string> = {
  html: "text/html",
  js: "text/javascript",
  css: "text/css",
};

/** The build makes no folders, so any path but a plain file name is refused. */
function serveFilesIn(folder: string): RequestListener {
  return async (request, response) => {
    const path = (request.url ?? "").split("?")[0];
    const name = /^\/[\w-]+\.(html|js|css)$/.exec(path === "/" ? "/index.html" : path);
    const body = name && (await readFile(join(folder, name[0])).catch(() => null));
    response.writeHead(body ? 200 : 404, {
      "Content-Type": `${body ? MEDIA_TYPES[name[1]] : "text/plain"}; charset=utf-8`,
      "Cache-Control": "no-store",
    });
    response.end(body ?? "Not found\n");
  };
}

async function listen(listener: RequestListener, port: number, host: string): Promise<Server> {
  const server = createServer(listener).listen(port, host);
  await once(server, "listening");
  return server;
}

async function closeAll(servers: Server[]): Promise<void> {
  for (const server of servers) {
    server.close().closeAllConnections();
    await once(server, "close");
  }
}

function isPortInUse(error: unknown): boolean {
  return (error as NodeJS.ErrnoException).code === "EADDRINUSE";
}

/** A browser may take localhost for either address, so both must be ours. */
async function listenOnLoopback(listener: RequestListener, wish: number): Promise<SimulatorServer> {
  const servers = [await listen(listener, wish, "127.0.0.1")];
  const { port } = servers[0].address() as AddressInfo;
  try {
    servers.push(await listen(listener, port, "::1"));
  } catch (error) {
    // Any other failure means that this computer has no IPv6.
    if (isPortInUse(error)) {
      await closeAll(servers);
      throw error;
    }
  }
  return { url: `http://localhost:${port}`, port, close: () => closeAll(servers) };
}

/** Takes the first free port from `firstPort` up. With 0, the system picks one. */
export async function serveSimulator(folder: string, firstPort = 0): Promise<SimulatorServer> {
  const lastPort = Math.min(firstPort + PORTS_TO_TRY - 1, HIGHEST_PORT);
  for (let tries = 0; firstPort + tries <= lastPort; tries++) {
    const port = firstPort && firstPort + tries;
    try {
      return await listenOnLoopback(serveFilesIn(folder), port);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === "EACCES") {
        throw new UserError(`You may not use port ${port}. Choose one above 1023 with --port.`);
      }
      if (!isPortInUse(error)) throw error;
    }
  }
  throw new UserError(`Ports ${firstPort} to ${lastPort} are in use. Choose another with --port.`);
}
