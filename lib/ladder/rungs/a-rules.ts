// Rung A: rules decide where to look, and the model only writes the answer.
import { UsageError } from "../../errors.ts";
import { answerFromSources } from "../reading.ts";
import { openPage, searchDocuments, searchWeb } from "../sources.ts";
import { needTopic } from "../topics.ts";
import { converse, type LadderTurn, type Rung, type Source } from "../turn.ts";
import { urlsIn } from "../web/address.ts";

/** `/contratti …` or `/argomento contratti …`. A path such as /etc/hosts is no command. */
const COMMAND = /^\/(?:argomento\s+)?([\p{L}\d_-]+)(?:\s+|$)(.*)/isu;

/** What the rules found, or null when none applies. */
async function lookUp(turn: LadderTurn, name: string | undefined, question: string): Promise<Source[] | null> {
  const [url] = urlsIn(question);
  if (name === "web") return searchWeb(turn, question);
  if (name) return searchDocuments(turn, question, needTopic(name, await turn.documents.topics()));
  if (url) return openPage(turn, url);
  return null;
}

export const rules: Rung = async (turn) => {
  const [, name, question = turn.text] = COMMAND.exec(turn.text) ?? [];
  if (!question) throw new UsageError(`Dopo «${turn.text}» scrivi la domanda.`);
  const found = await lookUp(turn, name?.toLowerCase(), question);
  return found ? answerFromSources(turn, question) : converse(turn);
};
