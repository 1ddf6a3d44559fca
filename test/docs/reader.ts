/** Someone who follows the manual, in an empty folder that has the package, with a virtual board. */
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer, type Server } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { buildSync } from "esbuild";
import { packagePath } from "../../tools/node/paths.ts";
import { Console } from "../board/console.ts";
import { VirtualBoard } from "../board/virtual-board.ts";

const CONFIG = "flash.config.js";
const NEEDS_NO_BOARD = /^npx tetruino (init|hardware|scenario|sim|emulate)\b/;

/** It finds the package's root two folders up. `npm pack` may be rewriting the one in compiled/. */
const LIBRARY = packagePath("node_modules/.cache/tetruino-library.mjs");

function compileLibrary(): void {
  const entryPoints = [packagePath("tools/index.ts")];
  buildSync({
    entryPoints,
    outfile: LIBRARY,
    bundle: true,
    packages: "external",
    platform: "node",
    format: "esm",
    keepNames: true,
  });
}

export class Reader {
  readonly folder = mkdtempSync(join(tmpdir(), "tetruino-"));
  env: Record<string, string> = {};
  private readonly children: ChildProcess[] = [];
  private server?: Server;

  /** The package is the checkout's source. test/tools/install tries the packed one. */
  constructor() {
    mkdirSync(this.path("node_modules/tetruino"), { recursive: true });
    this.write("package.json", '{ "type": "module" }');
    this.write("node_modules/tetruino/package.json", '{ "type": "module", "main": "index.js" }');
    this.write("node_modules/tetruino/index.js", `export * from "${pathToFileURL(LIBRARY)}";`);
  }

  path = (file: string) => join(this.folder, file);
  has = (file: string) => existsSync(this.path(file));
  write = (file: string, text: string) => writeFileSync(this.path(file), text);

  async plugIn(options = {}): Promise<VirtualBoard> {
    const board = new VirtualBoard({ printErrors: true, ...options });
    this.server = createServer((socket) => {
      const console = new Console(board);
      socket.setNoDelay().on("error", () => {});
      socket.on("data", (data) => console.type(data.toString("latin1")));
      board.onPrint = (text) => socket.write(text, "latin1");
    }).listen(0, "127.0.0.1");
    await once(this.server, "listening");
    return board;
  }

  /** Names the virtual board in the config, so that no example ever looks for a real one. */
  private nameBoard(): void {
    const port = `port: "tcp://127.0.0.1:${(this.server.address() as AddressInfo).port}"`;
    const before = this.has(CONFIG)
      ? readFileSync(this.path(CONFIG), "utf8")
      : "export default { port: null };";
    const config = before.replace("port: null", port);
    expect(config).toContain(port);
    this.write(CONFIG, config);
  }

  /** Gives all that a command prints or, for one that goes on running, all up to a pattern. */
  run(command: string, options: { input?: string; until?: RegExp } = {}): Promise<string> {
    if (!NEEDS_NO_BOARD.test(command) && !command.includes("--port tcp:")) this.nameBoard();
    return this.node([packagePath("bin/tetruino.js"), ...command.split(" ").slice(2)], options);
  }

  async runAll(commands: string[]): Promise<string[]> {
    const outputs = [];
    for (const command of commands) outputs.push(await this.run(command));
    return outputs;
  }

  runProgram(source: string): Promise<string> {
    if (source.includes("withLink")) this.nameBoard();
    this.write("example.js", source);
    compileLibrary();
    return this.node(["example.js"], {});
  }

  private node(args: string[], { input = "", until }: { input?: string; until?: RegExp }) {
    const env = { ...process.env, ...this.env };
    const child = spawn(process.execPath, args, { cwd: this.folder, env });
    this.children.push(child);
    child.stdin.end(input);
    return new Promise<string>((resolve, reject) => {
      let output = "";
      for (const stream of [child.stdout, child.stderr]) {
        stream.on("data", (text) => {
          output += text;
          if (until?.test(output)) resolve(output);
        });
      }
      child.on("close", (code) =>
        code === 0 ? resolve(output) : reject(new Error(`${args.join(" ")} failed:\n${output}`)),
      );
    });
  }

  async leave(): Promise<void> {
    for (const child of this.children) {
      if (child.kill("SIGKILL")) await once(child, "close");
    }
    this.server?.close();
    rmSync(this.folder, { recursive: true });
  }
}
