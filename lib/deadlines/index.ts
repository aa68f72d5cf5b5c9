// The deadline agent, as a front end or another feature may use it. Nothing else in this folder is theirs to import.
export { type Agenda, lacking, type Row, standingOf, toAsk } from "./archive/agenda.ts";
export { approve } from "./archive/approve.ts";
export { hasArchive, outputFolder, readArchive } from "./archive/archive.ts";
export { type Entry, filesOf, hasFile, labelOf, pathOf, toReadIn } from "./archive/entry.ts";
export { FIRM_NAMES, type Firm, readFirm } from "./archive/firm.ts";
export type { Pending } from "./archive/pending.ts";
export { type ArchiveCopy, archiveCopies, restoreArchive } from "./archive/restore.ts";
export { blankPaper, type Contract, currentRow, entryOf, findContract, removeContract, reopen } from "./contract.ts";
export { type Correction, correct, OF_RENEWAL } from "./correct.ts";
export { countDates, type Dates } from "./count.ts";
export { annotate, keep, markSent, receiptAt, unkeep, unmarkSent } from "./decide.ts";
export { type Draft, draftLetter } from "./draft-letter.ts";
export { type Card, DRILL_DAY, dealDrill, scoreRound } from "./drill.ts";
export { type Due, whatIsDue } from "./due.ts";
export { exportsOf } from "./exports/files.ts";
export { type Milestone, milestonesOf } from "./exports/milestones.ts";
export { outlineOf, titleOf } from "./exports/outline.ts";
export { type Line, overviewOf, sayNotification } from "./exports/overview.ts";
export { sayFacts, sayHistory, sayPeople } from "./exports/particulars.ts";
export { SOON, sayArithmetic, sayCautions, sayCost, sayLacks, sayRecesso, sayStanding } from "./exports/sentences.ts";
export {
  CLAUSE_FIELDS,
  DETAIL_FIELDS,
  type Facts,
  FIELDS,
  type Field,
  type Kind,
  NO_FACTS,
  type Quotation,
  type Reading,
  type Source,
  type SourcedFacts,
  type StatedFacts,
  type ToRead,
} from "./facts.ts";
export { type Decision, type Offer, type Person, passGate } from "./gate.ts";
export { Inbox, type Waiting } from "./inbox.ts";
export { paperJson, rowJson } from "./json.ts";
export { type Contest, PRESETS, planFor } from "./marking/plan.ts";
export { OUTSIDER } from "./marking/trial.ts";
export { namesOf, type Paper, standsAlone, storedPaper } from "./paper.ts";
export { sayPartner } from "./partners.ts";
export { type Mark, marksIn, type Pickable, pickablesIn, pointedAt } from "./pointing.ts";
export { type ContractReading, readContract } from "./read-contract.ts";
export { readPapers } from "./read-papers.ts";
export { archivedSamples, chooseFiles, folderNamed, isInvented, isSample, sampleFiles } from "./samples.ts";
export { setFirm } from "./set-firm.ts";
export { settle } from "./settle.ts";
export { documentsOf, sourceText } from "./source-text.ts";
export { seemsSeveral, splitPaper, unjoin } from "./split.ts";
export { EXAMPLES, readAnswer, readCorrections, readTyped } from "./typed.ts";
export { unreadFiles } from "./unread.ts";
export { writeFreeNote } from "./versions/free-note.ts";
export { isExperiment, type Reader, readerFor, versionNamed } from "./versions/read.ts";
export { checkReading } from "./versions/reading-test.ts";
export { FIELD_NAMES, KIND_NAMES, QUESTIONS, sayField } from "./wording.ts";
