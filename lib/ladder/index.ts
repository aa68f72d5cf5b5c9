// The ladder, as a front end may use it: answer, serve and measure.
export { type Answer, answer, RUNG_NAMES, RUNGS, type RungName, rungNamed } from "./answer.ts";
export { CASES, type Case, TOPIC } from "./exam/cases.ts";
export { FIGURES, type LadderMark, markReviewer, markRung, tally } from "./exam/marks.ts";
export { SNIPPETS } from "./exam/snippets.ts";
export { runReviewerTrial, runRungTrial } from "./exam/trial.ts";
export { notesOn, recent } from "./notes.ts";
export { modelName } from "./serve/protocol.ts";
export { type Ask, DEFAULT_PORT, serveRungs } from "./serve/server.ts";
export { nameOf, outdated } from "./sources.ts";
export { needTopic, newTopic, topicName } from "./topics.ts";
export type { Documents } from "./turn.ts";
export { webWith } from "./web/web.ts";
