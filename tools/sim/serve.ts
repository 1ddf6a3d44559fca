/** Serves the built simulator to this computer only, with esbuild's server. */
import { context } from "esbuild";
import { UserError } from "../../lib/common/user-error.ts";
import { HIGHEST_PORT } from "../terminal/options.ts";

export interface SimulatorServer {
  /** It uses the name localhost, which browsers trust with Web Serial. */
  url: string;
  port: number;
  close(): Promise<void>;
}

const PORTS_TO_TRY = 20;

/** esbuild's errors have no code, only the system's words: Unix's first, then Windows'. */
const IN_USE = /address already in use|Only one usage of each socket address/;
const FORBIDDEN = /permission denied|forbidden by its access permissions/;

/** A browser may take localhost for 127.0.0.1 or for ::1, so the port must be ours on both. */
async function serveOnLoopback(servedir: string, wantedPort: number): Promise<SimulatorServer> {
  const [ipv4, ipv6] = await Promise.all([context({}), context({})]);
  const close = async (): Promise<void> => {
    await Promise.all([ipv4.dispose(), ipv6.dispose()]);
  };
  try {
    const { port } = await ipv4.serve({ servedir, host: "127.0.0.1", port: wantedPort });
    await ipv6.serve({ servedir, host: "::1", port }).catch((error) => {
      // Any other failure means that this computer has no IPv6.
      if (IN_USE.test(error.message)) throw error;
    });
    return { url: `http://localhost:${port}`, port, close };
  } catch (error) {
    await close();
    throw error;
  }
}

/** Takes the first free port from `firstPort` up. With 0, the system picks one. */
export async function serveSimulator(folder: string, firstPort = 0): Promise<SimulatorServer> {
  const lastPort = Math.min(firstPort + PORTS_TO_TRY - 1, HIGHEST_PORT);
  for (let port = firstPort; port <= lastPort; port++) {
    try {
      return await serveOnLoopback(folder, firstPort && port);
    } catch (error) {
      if (FORBIDDEN.test(String(error))) {
        throw new UserError(`You may not use port ${port}. Choose one above 1023 with --port.`);
      }
      if (!IN_USE.test(String(error))) throw error;
    }
  }
  throw new UserError(`Ports ${firstPort} to ${lastPort} are in use. Choose another with --port.`);
}
