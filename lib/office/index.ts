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
export { type Asked, approvalOf, ButtonGate, FOR_A_PERSON } from "./button-gate.ts";
export { type Closing, closingOf } from "./closing.ts";
export { asksForHelp, HELP, messagesIn } from "./commands.ts";
export { openOffice, peekOffice } from "./database.ts";
export { sayPeriod } from "./dates/recurrence.ts";
export { THRESHOLD, weightOf } from "./deviations.ts";
export { EXAM_DAY, REQUESTS } from "./exam/requests.ts";
export { markExam, runOfficeTrial } from "./exam/trial.ts";
export { readExport } from "./export.ts";
export { importOffice } from "./import.ts";
export { type Due, dueIn, LISTS, list, progressOf } from "./lists.ts";
export { type Medium, mediumOf, messageInBytes, messageInFile } from "./media.ts";
export { type Item, isEmpty, type Office, type Procedure, type Project } from "./rows.ts";
export { restore, sampleOffice } from "./sample.ts";
export type { OfficeSetup } from "./tools/define.ts";
export { hasVoiceModel, VOICE_SECONDS, voiceModel, WHISPER } from "./voice.ts";
export { emphasisOf, KINDS, sayDifference, sayWhen } from "./wording.ts";
