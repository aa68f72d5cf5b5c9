// A voice note becomes text on this computer: ffmpeg decodes it, and whisper.cpp transcribes it.
import { mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import which from "which";
import { UserError } from "../errors.ts";
import { downloadedFile, downloadFile, type HubFile } from "../model/download.ts";
import type { OpenOptions } from "../model/locate.ts";
import { must, system } from "../system/programs.ts";
import { oneLine } from "../text/one-line.ts";

export const WHISPER: HubFile = {
  title: "Whisper small, per la voce",
  gguf: { repository: "ggerganov/whisper.cpp", file: "ggml-small.bin", bytes: 488_000_000 },
  starts: "lmgg",
};

export const VOICE_SECONDS = 120;
/** Whisper hears 16,000 samples a second, of two bytes each. */
const BYTES_A_SECOND = 32_000;
/** Formats that hold sound themselves. A playlist would make ffmpeg open other files, or addresses. */
const FORMATS = "wav,mp3,ogg,flac,aac,aiff,caf,amr,mov,matroska";

export const hasVoiceModel = (): boolean => downloadedFile(WHISPER) !== undefined;

/** The model's file. It is downloaded only after a yes, and only if the programs that use it are there. */
export async function voiceModel(
  options: Pick<OpenOptions, "approveDownload" | "onProgress" | "signal">,
): Promise<string> {
  const missing = ["whisper-cli", "ffmpeg"].filter((program) => !which.sync(program, { nothrow: true }));
  if (missing.length > 0)
    throw new UserError(`Per la voce manca ${missing.join(" e ")}. Su Mac: brew install whisper-cpp ffmpeg`);
  const found = downloadedFile(WHISPER);
  if (found) return found;
  await options.approveDownload(WHISPER.title, WHISPER.gguf.bytes);
  return downloadFile(WHISPER, options.onProgress, options.signal);
}

export async function transcribe(path: string, model: string, signal: AbortSignal): Promise<string> {
  const scratch = mkdtempSync(join(tmpdir(), "agente-voce-"));
  const wave = join(scratch, "voce.wav");
  try {
    const input = ["-format_whitelist", FORMATS, "-i", `file:${resolve(path)}`];
    const output = ["-vn", "-t", String(VOICE_SECONDS + 2), "-ar", "16000", "-ac", "1", wave];
    if (!(await system("ffmpeg", ["-v", "error", ...input, ...output], "", signal)).ok)
      throw new UserError("Non riesco ad ascoltare questo file. Serve una nota vocale: m4a, mp3, ogg o wav.");
    if (statSync(wave).size > (VOICE_SECONDS + 1) * BYTES_A_SECOND)
      throw new UserError(`Una nota vocale può durare ${VOICE_SECONDS / 60} minuti. Registrane una più breve.`);
    const flags = ["--model", model, "--language", "it", "--no-timestamps", "--no-prints", "--file", wave];
    // Whisper writes noises between brackets, as subtitles do.
    const text = oneLine((await must(system("whisper-cli", flags, "", signal))).replace(/\[[^\]]*\]|\([^)]*\)/g, " "));
    if (!/\p{L}/u.test(text)) throw new UserError("In questa nota non sento parole. Riprova, più vicino al microfono.");
    return text;
  } finally {
    rmSync(scratch, { recursive: true });
  }
}
