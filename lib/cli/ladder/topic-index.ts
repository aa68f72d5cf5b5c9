import type { Documents } from "../../ladder/index.ts";
import { needTopic } from "../../ladder/index.ts";
import { hasLibrary, type Library, LONGEST_QUESTION, openLibrary } from "../../search/library.ts";
import { cosine } from "../../search/vectors.ts";
import { connectEmbedder } from "../embedding.ts";
import { clearProgress, showProgress } from "../terminal.ts";
import type { LadderOptions } from "./options.ts";

/** The user's index, as the rungs see it. */
export interface TopicIndex extends Documents {
  /** Opens the index for one piece of work, with the embedding model. */
  use<Result>(work: (library: Library) => Promise<Result>): Promise<Result>;
  /** The same without that model, for work that needs no vectors. */
  peek<Result>(work: (library: Library) => Promise<Result>): Promise<Result>;
  /** How the search has worked so far, in words that follow «ricerca». */
  method(): string;
  /** Lets go of the index, which one process at a time may hold. It opens again when it is needed. */
  release(): Promise<void>;
}

/** Neither the database nor the embedding model is loaded until something asks for it. */
export async function withIndex<Result>(
  options: LadderOptions,
  work: (topicIndex: TopicIndex) => Promise<Result>,
): Promise<Result> {
  let connection: Awaited<ReturnType<typeof connectEmbedder>> | undefined;
  let held: { library: Library; embedder: unknown } | undefined;

  async function release(): Promise<void> {
    const library = held?.library;
    held = undefined;
    await library?.close();
  }
  const peek: TopicIndex["peek"] = async (job) => {
    const embedder = connection?.embedder ?? null;
    if (held?.embedder !== embedder) await release();
    held ??= { library: await openLibrary(options.lavoro, embedder, options.signal), embedder };
    return job(held.library).finally(clearProgress);
  };
  const use: TopicIndex["use"] = async (job) => {
    if (connection === undefined) connection = await connectEmbedder(options);
    return peek(job);
  };
  async function topics(): Promise<string[]> {
    const all = hasLibrary(options.lavoro) ? await peek((library) => library.topics()) : [];
    const names = all.map(({ nome }) => nome);
    return options.argomento === undefined ? names : [needTopic(options.argomento, names)];
  }
  const search: TopicIndex["search"] = (question, wanted) =>
    use(async (library) => {
      const topic = wanted ?? (options.argomento === undefined ? undefined : (await topics())[0]);
      await library.complete(showProgress);
      const hits = await library.search(question, { topic });
      return hits.map(({ file, argomento: _, ...passage }) => ({ origine: file, ...passage }));
    });
  async function nearness(question: string, texts: string[]): Promise<number[] | null> {
    if (!connection) return null;
    const [asked = []] = await connection.embedder.embed(
      [question.slice(0, LONGEST_QUESTION)],
      "domanda",
      options.signal,
    );
    return (await connection.embedder.embed(texts, "documento", options.signal)).map((one) => cosine(asked, one));
  }
  const method = (): string => (connection ? `per parole e con ${connection.embedder.name}` : "solo per parole");

  try {
    return await work({ topics, search, nearness, use, peek, method, release });
  } finally {
    await release().finally(() => connection?.close());
  }
}
