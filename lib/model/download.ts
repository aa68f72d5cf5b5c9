import { createHash } from "node:crypto";
import { createReadStream, existsSync, mkdirSync, readdirSync, renameSync, rmSync, statSync } from "node:fs";
import { open } from "node:fs/promises";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { errorCode, UserError } from "../errors.ts";
import type { CourseModel } from "./catalogue.ts";
import { homeFolder } from "./home.ts";
import { ollamaClient } from "./ollama.ts";

const NO_LIMIT = -1;

export type Progress = (doneBytes: number, totalBytes: number) => void;

function failure(name: string, error: unknown): UserError {
  const detail = error instanceof Error ? error.message : String(error);
  const advice =
    errorCode(error) === "ENOSPC" || /no space left/i.test(detail)
      ? "Il disco è pieno: libera spazio"
      : "Controlla il nome e la connessione a Internet";
  return new UserError(`Non sono riuscito a scaricare ${name} (${detail}). ${advice}, poi ripeti il comando.`);
}

export async function pullWithOllama(url: string, tag: string, progress: Progress, signal: AbortSignal): Promise<void> {
  // Ollama reports each layer of a model separately.
  const layers = new Map<string, { done: number; total: number }>();
  const sum = (field: "done" | "total"): number => [...layers.values()].reduce((all, layer) => all + layer[field], 0);
  try {
    // Its reply is a line of progress every moment, for as long as the download takes.
    const client = await ollamaClient(url, signal, NO_LIMIT);
    for await (const { digest, completed, total } of await client.pull({ model: tag, stream: true })) {
      if (!total) continue;
      layers.set(digest, { done: completed ?? 0, total });
      progress(sum("done"), sum("total"));
    }
  } catch (error) {
    signal.throwIfAborted();
    throw failure(tag, error);
  }
}

/** A file on Hugging Face. `starts` is how a true one begins, if it is no GGUF. */
export type HubFile = Pick<CourseModel, "title" | "gguf"> & { starts?: string };

const ownCopy = (entry: HubFile): string => join(homeFolder(), "modelli", entry.gguf.file);

/** The model's file, if this toolkit or `llama-server -hf` has already downloaded it. */
export function downloadedFile(entry: HubFile): string | undefined {
  const { LLAMA_CACHE, HF_HUB_CACHE, HF_HOME } = process.env;
  const hub = LLAMA_CACHE || HF_HUB_CACHE || join(HF_HOME || join(homedir(), ".cache/huggingface"), "hub");
  const snapshots = join(hub, `models--${entry.gguf.repository.replace("/", "--")}`, "snapshots");
  const cached = existsSync(snapshots) ? readdirSync(snapshots) : [];
  return [ownCopy(entry), ...cached.map((commit) => join(snapshots, commit, entry.gguf.file))].find(existsSync);
}

/** Whether Ollama has the model on disk. It is the only way to know while Ollama is not running. */
export function isPulled(entry: CourseModel): boolean {
  const models = process.env.OLLAMA_MODELS || join(homedir(), ".ollama/models");
  // Ollama 0.40 added the second layout.
  const layouts = ["manifests/registry.ollama.ai", "manifests-v2/ollama.com"];
  return layouts.some((layout) => existsSync(join(models, layout, "library", ...entry.ollama.tag.split(":"))));
}

async function sha256(path: string): Promise<string> {
  const hash = createHash("sha256");
  for await (const chunk of createReadStream(path)) hash.update(chunk);
  return hash.digest("hex");
}

/** Completes the file at `path`, and returns the checksum that the hub gives for it. */
async function fetchRest(url: string, path: string, progress: Progress, signal: AbortSignal): Promise<string | null> {
  const { fetch, EnvHttpProxyAgent } = await import("undici");
  // Unlike a request to a model, a download carries no document, so it may use the office's proxy and be redirected.
  const options = { dispatcher: new EnvHttpProxyAgent(), signal };
  const head = await fetch(url, { ...options, method: "HEAD", redirect: "manual" });
  const checksum = head.headers.get("x-linked-etag")?.match(/[0-9a-f]{64}/)?.[0] ?? null;
  // Two parts are joined only when the checksum can show that they belong to the same file.
  const kept = checksum && existsSync(path) ? statSync(path).size : 0;
  const response = await fetch(url, { ...options, headers: kept ? { range: `bytes=${kept}-` } : {} });
  if (kept && response.status === 416) return checksum;
  if (!response.ok || !response.body) throw new Error(`errore ${response.status}`);
  let done = response.status === 206 ? kept : 0;
  const total = done + Number(response.headers.get("content-length"));
  const file = await open(path, done ? "a" : "w");
  try {
    for await (const chunk of response.body) {
      await file.appendFile(chunk);
      done += chunk.length;
      progress(done, Math.max(done, total));
    }
  } finally {
    await file.close();
  }
  return checksum;
}

/** A hotel's login page also arrives with status 200. */
async function startsWith(path: string, magic = "GGUF"): Promise<boolean> {
  return Buffer.concat(await createReadStream(path, { end: 3 }).toArray()).toString() === magic;
}

/** Downloads from Hugging Face. `llama-server -hf` could do it, but it reports progress only to its own terminal. */
export async function downloadFile(entry: HubFile, progress: Progress, signal: AbortSignal): Promise<string> {
  const hub = (process.env.HF_ENDPOINT || "https://huggingface.co").replace(/\/$/, "");
  const url = `${hub}/${entry.gguf.repository}/resolve/main/${entry.gguf.file}`;
  const path = ownCopy(entry);
  const partial = `${path}.parziale`;
  mkdirSync(dirname(path), { recursive: true });
  const checksum = await fetchRest(url, partial, progress, signal).catch((error: unknown) => {
    signal.throwIfAborted();
    throw failure(entry.title, error);
  });
  if (!(await startsWith(partial, entry.starts)) || (checksum && checksum !== (await sha256(partial)))) {
    rmSync(partial);
    throw new UserError(`Il file di ${entry.title} è arrivato rovinato e l'ho cancellato. Ripeti il comando.`);
  }
  renameSync(partial, path);
  return path;
}
