import { execFile } from "node:child_process";
import { errorCode, UserError } from "../errors.ts";

export interface Ran {
  program: string;
  ok: boolean;
  stdout: string;
  stderr: string;
}

/** Runs one of the system's programs, with no shell. Its messages are in English, so that they can be recognised. */
export function system(program: string, words: string[], input = "", signal?: AbortSignal): Promise<Ran> {
  return new Promise((resolve, reject) => {
    const child = execFile(
      program,
      words,
      { env: { ...process.env, LC_ALL: "C" }, signal },
      (error, stdout, stderr) => {
        if (signal?.aborted) reject(signal.reason);
        else if (errorCode(error) === "ENOENT") reject(new UserError(`Non trovo «${program}». Installalo e riprova.`));
        else resolve({ program, ok: !error, stdout, stderr });
      },
    );
    // A program that reads nothing may have ended already.
    child.stdin?.on("error", () => {}).end(input);
  });
}

export async function must(running: Ran | Promise<Ran>): Promise<string> {
  const { program, ok, stdout, stderr } = await running;
  if (!ok) throw new UserError(`«${program}» non è riuscito: ${stderr.trim() || "non dice perché."}`);
  return stdout;
}
