// What labs and students' scripts may use. Everything else in the package is private.
export { z } from "zod";
export { runAgent } from "./agent/loop.ts";
export { DEFAULT_SETTINGS, type Outcome, type Runtime, type Runtime as Surroundings, type Task } from "./agent/task.ts";
export { defineTool, type Tool, ToolError, toSpec } from "./agent/tool.ts";
export { calendarDay, type Day, daysBefore } from "./calendar/days.ts";
export type { Length } from "./calendar/lengths.ts";
export {
  type ContractReading,
  countDates,
  type Dates,
  NO_FACTS,
  readContract,
  type StatedFacts as Facts,
} from "./deadlines/index.ts";
export type { Ending, Event } from "./log/events.ts";
export { type Logged, readLog } from "./log/read.ts";
export { answerAsOpenAi } from "./model/as-openai.ts";
export { connectModel } from "./model/open.ts";
export type { ChatReply, ChatRequest, Message, Model, ToolCall } from "./model/types.ts";
