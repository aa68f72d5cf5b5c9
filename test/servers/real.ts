import { execFile } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { promisify } from "node:util";
import { vi } from "vitest";
import { runInBackground } from "../../lib/model/process.ts";
import { freePort } from "../../lib/model/start.ts";

const located = (name) => process.env[`AGENTE_PROVA_${name}`] && resolve(process.env[`AGENTE_PROVA_${name}`]);
export const [LLAMA, OLLAMA, GGUF, TEMPLATES] = ["LLAMA", "OLLAMA", "GGUF", "TEMPLATES"].map(located);
export const MODEL = "prova";

export interface RealServer {
  url: string;
  stop(): Promise<void>;
}

async function launch(program, args, env, readyUrl) {
  const child = await runInBackground(program, args, env);
  const settled = async () => !child.running() || (await fetch(readyUrl).catch(() => null))?.ok;
  await vi.waitUntil(settled, { timeout: 240_000, interval: 200 });
  if (!child.running()) throw new Error(`${program} did not start:\n${child.lastWords()}`);
  return child;
}

/** SmolLM2's own template has no tools, so both servers are given one that does. Both get a fixed seed. */
export async function realLlama(template = join(import.meta.dirname, "smollm2-tools.jinja")) {
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const args = ["-m", GGUF, "--alias", MODEL, "--host", "127.0.0.1", "--port", `${port}`, "-c", "8192", "-np", "1"];
  const child = await launch(
    LLAMA,
    [...args, "--seed", "1", "--jinja", "--chat-template-file", template],
    {},
    `${url}/health`,
  );
  return { url, stop: child.stop };
}

/** An Ollama with a home of its own, which neither sees nor changes the developer's models. */
export async function realOllama() {
  const home = mkdtempSync(join(tmpdir(), "agente-ollama-"));
  const url = `http://127.0.0.1:${await freePort()}`;
  const env = { HOME: home, OLLAMA_HOST: url, OLLAMA_NO_CLOUD: "1" };
  const child = await launch(OLLAMA, ["serve"], env, `${url}/api/version`);
  const template = readFileSync(join(import.meta.dirname, "smollm2-tools.gotmpl"), "utf8");
  writeFileSync(join(home, "Modelfile"), `FROM ${GGUF}\nTEMPLATE """${template}"""\nPARAMETER seed 1\n`);
  await promisify(execFile)(OLLAMA, ["create", MODEL, "-f", "Modelfile"], { cwd: home, env });
  async function stop() {
    await child.stop();
    rmSync(home, { recursive: true, force: true });
  }
  return { url, stop };
}
