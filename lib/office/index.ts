// The office assistant, as a front end may use it: respond, list and measure.

export { INSTRUCTIONS } from "./asking/form.ts";
export {
  type Conversation,
  LIMITS,
  type Message,
  needsModel,
  newConversation,
  type Reply,
  respond,
} from "./assistant.ts";
export { type Closing, closingOf } from "./closing.ts";
export { HELP, isCommand, messagesIn } from "./commands.ts";
export { openOffice } from "./database.ts";
export { THRESHOLD, weightOf } from "./deviations.ts";
export { EXAM_DAY, REQUESTS } from "./exam/requests.ts";
export { markExam, runOfficeTrial } from "./exam/trial.ts";
export { readExport } from "./export.ts";
export { importOffice } from "./import.ts";
export { LISTS, list } from "./lists.ts";
export { isEmpty } from "./rows.ts";
export { restore, sampleOffice } from "./sample.ts";
export type { OfficeSetup } from "./tools/define.ts";
