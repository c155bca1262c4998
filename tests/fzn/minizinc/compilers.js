// The oldest and the newest MiniZinc that the solver supports, behind one interface:
// `compile(model, flags)` gives the FlatZinc for our library, or throws the compiler's message.

import { execFileSync, spawnSync } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { mkdtempSync, readFileSync, readdirSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";

export const program = resolve(process.env.PROGRAMS ?? "target/release", "fzn-csp");

/** A home folder in which the solver is installed. */
export const home = mkdtempSync(join(tmpdir(), "csp-minizinc-"));
process.on("exit", () => rmSync(home, { recursive: true }));
const installation = join(home, ".minizinc", "solvers");
execFileSync(program, ["--install"], { env: { HOME: home }, stdio: "pipe" });

/** Runs a program to its end, and gives its standard output. It must neither fail nor warn. */
export function run(command, args, input) {
  const options = { input, encoding: "utf8", timeout: 60_000, maxBuffer: 1 << 28 };
  const ended = spawnSync(command, args, { ...options, env: { ...process.env, HOME: home } });
  if (ended.status !== 0 || ended.stderr) throw ended.error ?? new Error(ended.stderr);
  return ended.stdout;
}

const COMPILE = ["--compile", "--output-fzn-to-stdout", "--no-output-ozn"];

export const installed = {
  version: run("minizinc", ["--version"]).match(/version (\d+\.\d+)/)[1],
  compile: async (model, flags = []) =>
    run("minizinc", ["--solver", "csp", ...COMPILE, ...flags, "-"], model),
};

/**
 * The npm package has the compiler as a browser's worker script. Under Node its own API would
 * call an installed MiniZinc instead, so this plays the browser's side of the messages.
 */
async function startWorker() {
  const require = createRequire(import.meta.url);
  const script = require.resolve("minizinc/minizinc-worker.js");
  const [inbox, replies] = [new EventTarget(), new EventEmitter()];
  const scope = {
    require,
    __dirname: dirname(script),
    addEventListener: inbox.addEventListener.bind(inbox),
    postMessage: (reply) => replies.emit(reply.type, reply),
  };
  new Function(...Object.keys(scope), readFileSync(script, "utf8"))(...Object.values(scope));
  async function ask(data, awaited) {
    const reply = once(replies, awaited);
    inbox.dispatchEvent(new MessageEvent("message", { data }));
    return (await reply)[0];
  }
  const [wasmURL, dataURL] = ["wasm", "data"].map((it) => require.resolve(`minizinc/minizinc.${it}`));
  await ask({ wasmURL, dataURL }, "ready");
  return (args, files) => ask({ args, files }, "exit");
}

async function fromNpm() {
  const worker = await startWorker();
  const names = readdirSync(installation, { recursive: true }).filter((name) => name.includes("."));
  const files = Object.fromEntries(names.map((it) => [it, readFileSync(join(installation, it))]));
  async function minizinc(args, model = "") {
    const { code, stdout, stderr, message } = await worker(args, { ...files, "model.mzn": model });
    if (code !== 0 || stderr) throw new Error(stderr ?? message);
    return stdout;
  }
  return {
    version: (await minizinc(["--version"])).match(/version (\d+\.\d+)/)[1],
    compile: (model, flags = []) =>
      minizinc(["--solver", "./csp.msc", ...COMPILE, ...flags, "model.mzn"], model),
  };
}

export const newest = await fromNpm();
