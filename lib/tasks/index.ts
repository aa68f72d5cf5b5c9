// A student's own task, as a front end may use it.

export { sayRow, tableOf, totalsOf } from "./exports.ts";
export {
  documentsFolder,
  loadTask,
  newTask,
  ownFile,
  samplesOf,
  saveTask,
  taskFile,
  taskNames,
  textOfTask,
} from "./files.ts";
export { named } from "./formulas.ts";
export { planFor } from "./measure.ts";
export { parseTask } from "./parse.ts";
export { corrected, doubtsOf, isComplete, type Sheet, typedValue } from "./reading.ts";
export {
  approve,
  approvedFor,
  labelOf,
  resultFile,
  rowsOf,
  writeResults,
} from "./results.ts";
export { documentsFor, readSheets } from "./run.ts";
export type { Field, OwnTask } from "./task.ts";
export { EXAMPLES, sayValue, type Value } from "./values.ts";
