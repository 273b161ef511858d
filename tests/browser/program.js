// Runs the built `nimatron`, with a home of its own.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const PROGRAM =
  process.env.NIMATRON_BIN ??
  resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target", "debug/nimatron");

export const newHome = () => mkdtempSync(join(tmpdir(), "nimatron-page-"));

export const removeHome = (home) => rmSync(home, { recursive: true, force: true });

export function run(home, args) {
  const child = spawn(PROGRAM, args, { cwd: home, env: { ...process.env, NIMATRON_HOME: home } });
  const closed = once(child, "close");
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  let log = "";
  child.stderr.on("data", (text) => {
    log += text;
  });
  return {
    closed,
    type: (line) => child.stdin.write(`${line}\n`),
    /** The match in the next line of output that has one. */
    async read(pattern) {
      for (let line = await lines.next(); !line.done; line = await lines.next()) {
        const match = line.value.match(pattern);
        if (match) return match;
      }
      throw new Error(`nimatron ${args[0]} ended before ${pattern}: ${log}`);
    },
    kill() {
      child.kill("SIGKILL");
      return closed;
    },
  };
}

export async function serve(home, flags = [], port = 0) {
  const server = run(home, ["serve", "--listen", `127.0.0.1:${port}`, "--data", "data", ...flags]);
  const [, chosen] = await server.read(/^listening on .*:(\d+)$/);
  return { ...server, port: Number(chosen) };
}
