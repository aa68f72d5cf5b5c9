import type { Category } from "./categories.ts";
import { split, tellingWords, wordsOf } from "./names.ts";

/** A letterhead may stand above the title. */
const TITLE_LINES = 4;
const TITLE_CHARACTERS = 90;

const only = (found: Category[]): Category | undefined => (found.length === 1 ? found[0] : undefined);

export function byExtension(file: string, categories: Category[]): Category | undefined {
  const extension = split(file).extension.toLowerCase();
  return categories.find(({ extensions }) => extensions.some((one) => extension.endsWith(one)));
}

/** The categories whose words stand anywhere in a text. */
export function mentioned(text: string, categories: Category[]): Category[] {
  const words = ` ${wordsOf(text).join(" ")} `;
  return categories.filter(({ cues }) => cues.some((cue) => words.includes(` ${cue} `)));
}

/** The category that a document gives itself: a short line near the top opens with its word, and with no other's. */
export function byTitle(text: string, categories: Category[]): Category | undefined {
  const titles = text
    .split("\n", TITLE_LINES)
    .filter((line) => line.length <= TITLE_CHARACTERS && !/^\p{Ll}/u.test(line))
    .map((line) => `${wordsOf(line).join(" ")} `.replace(/^(?:oggetto|modello) /, ""));
  return only(categories.filter(({ cues }) => cues.some((cue) => titles.some((title) => title.startsWith(`${cue} `)))));
}

export function byName(file: string, categories: Category[]): Category | undefined {
  return only(mentioned(split(file).stem, categories));
}

/** A name that says something is the person's own, and is kept. "Fattura (3)" says no more than its folder will. */
export function keepsName(file: string, categories: Category[]): boolean {
  const kinds = new Set(categories.flatMap(({ cues }) => cues.flatMap((cue) => cue.split(" "))));
  return tellingWords(file).some((word) => !kinds.has(word));
}

/** What the rules make of a document. They have no opinion when its title and its name disagree. */
export function opinionOn(file: string, text: string, categories: Category[]): Category | undefined {
  const [title, name] = [byTitle(text, categories), byName(file, categories)];
  return name && name !== title ? undefined : title;
}
