// The tidier, as a front end may use it: plan, apply, undo and the hourly job.
export type { Applied } from "./apply.ts";
export { DEFAULT_LIST, DUPLICATES, QUARANTINE, readCategories } from "./categories.ts";
export { checkFolder, checkSafe, type Folder, folderAt } from "./folder.ts";
export { startVersioning } from "./git.ts";
export { hourlySlot } from "./hourly.ts";
export { exclusively } from "./lock.ts";
export { split, stemFor } from "./names.ts";
export {
  correct,
  logSettled,
  type Move,
  movesOf,
  type Plan,
  type PlannedFile,
  planFromMemory,
  planWithModel,
  planWithoutModel,
  undecided,
} from "./plan.ts";
export { createPractice } from "./practice.ts";
export type { Left } from "./queue.ts";
export { carryOut, faultIn, firstPlan, memoryFor, undoRun } from "./run.ts";
export { openingOf } from "./text.ts";
