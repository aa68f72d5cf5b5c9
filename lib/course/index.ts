// The course, as a front end may use it: lessons, labs, quizzes and progress.
export { mergeClass } from "./class.ts";
export { writeHandIn } from "./handin.ts";
export { answerBlank, answersIn, checkLab, isAnswered, nextHints, revealSolution } from "./lab-work.ts";
export { begin, type Lab, labOf, labs, ownFile, reset } from "./labs.ts";
export { glossary, type Lesson, lessons, pictureNamed, recordedLogs } from "./lessons.ts";
export { FIRST_RUNNABLE, type OwnAgent, ownAgent } from "./own-agent.ts";
export { addDrill, type Round, setName } from "./progress.ts";
export {
  type ClosedQuestion,
  OPEN_ANSWERS,
  type OpenQuestion,
  type Quiz,
  questionsFor,
  quizOf,
  recordAttempt,
  recordPoints,
} from "./quiz.ts";
export { lessonFor, markRead, type Overview, overview } from "./study.ts";
export { type Usage, writeTeacherFiles } from "./teacher.ts";
export { type Blank, formOf } from "./worksheet.ts";
