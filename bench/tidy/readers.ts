// Scripted models. Their figures describe the code, and are never a model's.
import { newCallId } from "../../lib/model/call-id.ts";
import type { Model } from "../../lib/model/types.ts";
import { seeded } from "../../lib/random.ts";
import { type Category, offered, UNSURE } from "../../lib/tidy/categories.ts";
import { type Answer, QUESTION } from "../../lib/tidy/question.ts";
import type { Case } from "./corpus.ts";

const squeezed = (text: string): string => text.toLowerCase().replace(/\s+/g, " ");

function answering(name: string, current: () => Case, answer: (one: Case, request: string) => Answer): Model {
  return {
    name,
    server: { kind: "openai", url: "" },
    context: null,
    async chat({ messages, force = "" }) {
      // The menu's words are no evidence.
      const [request = ""] = (messages.at(-1)?.content ?? "").split(QUESTION);
      const calls = [{ id: newCallId(), name: force, arguments: answer(current(), request) }];
      return { content: "", calls, cut: false, tokens: { prompt: 0, cached: 0, reply: 0 } };
    },
  };
}

function honest({ category, document }: Case, request: string): Answer {
  return document && squeezed(request).includes(squeezed(document.evidence))
    ? { categoria: category, nome: document.name }
    : { categoria: UNSURE, nome: "" };
}

/** `current` gives the case that is being asked about. */
export function readers(
  cases: Case[],
  categories: Category[],
  current: () => Case,
): Record<"faithful" | "slipping" | "inventing", Model> {
  const names = offered(categories).map(({ name }) => name);
  return {
    // Right whenever the excerpt holds the words that give the category away.
    faithful: answering("faithful", current, honest),
    // A good name, and a wrong category.
    slipping: answering("slipping", current, (one, request) => ({
      ...honest(one, request),
      categoria: seeded(one.file).pick(names.filter((name) => name !== one.category)),
    })),
    // A wrong category, and another document's name.
    inventing: answering("inventing", current, ({ file, category }) => {
      const other = seeded(file).pick(cases.filter((one) => one.document && one.category !== category));
      return { categoria: other.category, nome: other.document?.name ?? "" };
    }),
  };
}
