// A date or a file reaches the database only if the user said it. The model points at the words, and code reads them.
import { homedir } from "node:os";
import { resolve } from "node:path";
import { ToolError } from "../agent/tool.ts";
import type { Day } from "../calendar/days.ts";
import { oneLine } from "../text/one-line.ts";

/** Something that only the user can settle. It ends the message, so the model gets no chance to guess. */
export class NeedsAnswer extends ToolError {}

export interface UserWords {
  /** The user's messages that count for this request, the latest first. */
  said: string[];
  today: Day;
}

/** The absolute path of a file that the user named whole. The Finder puts a backslash before a dragged space. */
export function saidPath(given: string, { said }: UserWords, base: string): string {
  const typed = (text: string): string => oneLine(text).replace(/\\(?=[ '()&,;!])/g, "");
  const path = typed(given).replace(/^["'«“](.*)["'»”]$/, "$1");
  const literal = path.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  const whole = new RegExp(`(?<=^|[\\s"'«“:(|])${literal}(?=$|[\\s"'»”,;:)?!|]|\\.(?:\\s|$))`);
  if (!said.some((text) => whole.test(typed(text)))) {
    throw new ToolError(`nel messaggio non trovo il file «${given}».`);
  }
  return resolve(base, path.replace(/^~(?=\/)/, homedir()));
}
