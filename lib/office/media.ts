// A voice note or a photograph, as a message.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { readDocuments } from "../documents/read.ts";
import { isReadable } from "../documents/types.ts";
import { UserError } from "../errors.ts";
import { isStored } from "../store.ts";
import type { Message } from "./assistant.ts";
import { transcribe, voiceModel } from "./voice.ts";

export type Medium = NonNullable<Message["from"]>;
type Options = Parameters<typeof voiceModel>[0];

async function textOn(path: string, signal: AbortSignal): Promise<string> {
  const [paper] = await readDocuments({ file: basename(path), path }, signal, { maxPages: 2 });
  if (paper && isReadable(paper)) return paper.text;
  // The remedy that follows the cause is about contracts.
  const cause = paper?.problem.replace(/(?<=\.) .*/, "") ?? "È vuoto.";
  throw new UserError(`Non riesco a leggere il foglio. ${cause} Fotografalo da vicino, dritto e con più luce.`);
}

export async function messageInFile(from: Medium, path: string, options: Options): Promise<Message> {
  if (!isStored(path))
    throw new UserError(`Non trovo «${path}». Controlla il nome, o trascina qui il file dal Finder.`);
  const { signal } = options;
  const text =
    from === "photo" ? await textOn(path, signal) : await transcribe(path, await voiceModel(options), signal);
  return { text, from };
}

/** For what arrives from a browser or a phone. The file is not kept. */
export async function messageInBytes(from: Medium, bytes: Uint8Array, options: Options): Promise<Message> {
  const scratch = mkdtempSync(join(tmpdir(), "agente-"));
  try {
    writeFileSync(join(scratch, "ricevuto"), bytes);
    return await messageInFile(from, join(scratch, "ricevuto"), options);
  } finally {
    rmSync(scratch, { recursive: true });
  }
}

/** By the type that a browser or a phone gives to a file. A browser may record sound as a video with no picture. */
export const mediumOf = (type: string): Medium => (/^(audio|video)\//.test(type) ? "voice" : "photo");
