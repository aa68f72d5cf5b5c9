// A value can be the right one while the words beside it change how it counts. The calendar cannot follow those words,
// and would give a plausible day that may be too late, so they are a doubt whoever reads them.
import { lastOccurrence, termEnd } from "../calendar/count.ts";
import { type Facts, roughDays } from "../facts.ts";
import { matches, pattern } from "../find/pattern.ts";
import type { Claim } from "./claim.ts";
import { DISDETTA, OTHER_MATTER, RENEWAL, subjectOf, WITHDRAWAL } from "./cues.ts";
import { type Candidate, type Passage, type Survey, sameMeaning, saying, spanOf } from "./survey.ts";

/** The document's own spelling of what `wanted` finds between two places of a sentence. */
function wordsIn({ text, folded }: Passage, wanted: RegExp, from = 0, to = folded.length): string[] {
  const found = wanted.exec(folded.slice(from, to));
  if (!found) return [];
  return [text.slice(from + found.index, from + found.index + found[0].length).replace(/^[\s,(]+|\s+$/g, "")];
}

const before = (one: Candidate | undefined, wanted: RegExp): string[] =>
  one ? wordsIn(one.passage, wanted, 0, one.value.from) : [];
const after = (one: Candidate | undefined, wanted: RegExp): string[] =>
  one ? wordsIn(one.passage, wanted, one.value.to, one.value.to + 90) : [];

const OTHER_DAYS = pattern`
  ^\W*(?:ferial[ei]|util[ei]|inter[oi]|pieni|lav\b|bancari)|
  (?:esclu\w+|non comput\w+|al netto d\w+|sospes[oa]|excluding)(?: \w+){0,3} (?:sabat|domenic|festiv|agosto|weekend|saturday|holiday)\w*`;
const DAYS_DEFINED = pattern`
  (?:\btermini (?:\w+ ){0,4}(?:sono|si intendono) (?:espressi |computati )?in|\bper "?giorn[oi]"? si intend\w+(?: il?)?|"giorn[oi]" ?:(?: il?)?)
  (?: giorn[oi])? lavorativ[oi]`;
const WHOLE_MONTHS =
  /(?:primo giorno|inizio|fine|\b1°?) del mese|oltre (?:al|il) mese|first day of the (?:\w+ ){0,2}month/;
/** Another figure that is no candidate, because it borrows the unit or stands in another paper. */
const ANOTHER_FIGURE = pattern`
  ^ \(\w+ (?:per|se|in caso)\b|\b(?:elevat|aumentat|portat|ridott)[oi] a \w+|\b(?:raddoppiato|doppio)\b|quello (?:maggiore|diverso)`;
const NOT_A_NOTICE = /(?:(?:primo giorno|inizio|meta|\d°?) del|(?<!non )piu di|\bprimi) $/;
/** "Before" something that is not the expiry. */
const OTHER_EVENT = pattern`
  ^ prima d(?:i|el(?:l[ao])?|ell') ?(?:(?:emissione|inizio della stagione|anniversario della (?:firma|sottoscrizione|stipula))|
  scadenza del(?:la|l') ?(?:\w+ )?(?:rata|fattura))`;
const YEAR_END =
  /(?:fine|termine|scadenza|end) (?:dell'|di (?:ogni|ciascun) |of (?:the|each|any) )(?:anno solare|calendar year)/;
const YEAR_BEFORE = /anno (?:solare )?(?:precedente|antecedente|prima)|penultimo anno|(?:preceding|previous) year/;
const SET_ELSEWHERE = /(?:termin[ei]|preavviso) (?:indicat[oi]|previst[oi]|stabilit[oi]|di cui|di legge)/;

function onFixedDay(notice: Candidate, end: string | null, day: string): string[] {
  const inLastYear = notice.value.kind === "day" && end && lastOccurrence(end, day).slice(0, 4) === end.slice(0, 4);
  return [...before(notice, /\bprima del(?:l')? ?$/), ...(inLastYear ? after(notice, YEAR_BEFORE) : [])];
}

/** What the next sentence adds, if it goes on about the same notice: how it counts, or the other party's. */
function inNextSentence({ passage, value }: Candidate, { passages }: Survey): string[] {
  const next = passages[passage.index + 1];
  const changesSubject = [WITHDRAWAL, OTHER_MATTER, RENEWAL].some((words) =>
    words.test(next?.folded.replace("sospes", "") ?? ""),
  );
  if (!next || changesSubject || !/\b(?:preavviso|il termine|prima\W*$)/.test(next.folded)) return [];
  const isLonger = (other: Candidate): boolean =>
    other.value.kind === "length" &&
    value.kind === "length" &&
    roughDays(other.value.length) > roughDays(value.length) &&
    !Object.values(other.support).includes("sure");
  return [
    ...[OTHER_DAYS, WHOLE_MONTHS, ANOTHER_FIGURE].flatMap((wanted) => wordsIn(next, wanted)),
    ...next.candidates.filter(isLonger).map(spanOf),
  ];
}

function onNotice({ preavviso }: Claim, facts: Facts, found: Survey): string[] {
  if (!preavviso) return [];
  const end = termEnd(facts);
  if (facts.giorno_fisso) return onFixedDay(preavviso, end, facts.giorno_fisso);
  // A figure outside the clause is not the notice, when the clause says that the notice is set somewhere else.
  const outside = !DISDETTA.test(preavviso.passage.folded) && !preavviso.passage.statement;
  return [
    ...before(preavviso, NOT_A_NOTICE),
    ...[OTHER_DAYS, WHOLE_MONTHS, ANOTHER_FIGURE, OTHER_EVENT].flatMap((wanted) => after(preavviso, wanted)),
    ...(end && !end.endsWith("-12-31") ? after(preavviso, YEAR_END) : []),
    ...inNextSentence(preavviso, found),
    ...(outside ? saying(found, "si_rinnova").flatMap((clause) => wordsIn(clause, SET_ELSEWHERE)) : []),
    ...(facts.preavviso?.unita === "giorni" ? found.passages.flatMap((one) => wordsIn(one, DAYS_DEFINED)) : []),
  ];
}

const WHOLE_YEARS = /coincid\w+ con l'anno|(?:inter[oa]|compreso|incluso) (?:l'anno|quello)|gennaio dell'anno/;
const WHICHEVER_FIRST =
  /se (?:anteriore|precedente|antecedente)\b|al primo (?:dei|tra|fra)\b|whichever \w+ (?:first|earlier)/;
const PLANNED = /\b(?:(?:previst|presunt|stimat|indicativ)[ao]\b(?! da)|expected|estimated)(?=[^.;]{0,30}$)/;
const AT_MOST = /(?:massim[ao](?: di)?|non superior[ei] a|non piu di) $/;

const ANOTHER_CONTRACT = pattern`
  (?<!\bpresente |\bd(?:el|al) |\b[an]e?l )(?:contratto (?:principale|precedente|originario|previgente)|precedente contratto)(?!.*\b(?:presente|quest[oa]) )`;

/** "31/01/2027 (trentuno gennaio duemilaventotto)": the same day written twice, and differently. */
function restated(one: Candidate | undefined): string[] {
  const next = one?.passage.candidates.find(({ value }) => value.from >= one.value.to);
  if (!one || next?.value.kind !== "date" || sameMeaning(one, next)) return [];
  const between = one.passage.folded.slice(one.value.to, next.value.from);
  return /^ ?(?:\((?:diconsi |in lettere:? )?|, (?:diconsi|ossia|cioe|ovvero) (?:il )?)$/.test(between)
    ? [spanOf(next)]
    : [];
}

function onTerm({ decorrenza, durata, scadenza }: Claim, facts: Facts, { passages }: Survey): string[] {
  if (scadenza) {
    return [
      ...restated(scadenza),
      ...before(scadenza, ANOTHER_CONTRACT),
      ...before(scadenza, /ore 0?0(?:[.:,]0[01])? del(?:l')? ?$/),
      ...after(scadenza, /^\W*esclus[oa]\W*$/),
    ];
  }
  if (!decorrenza || !durata) return [];
  const { index } = durata.passage;
  const near = passages.slice(Math.max(0, index - 1), index + 2);
  const clause = near.filter(({ folded }) => /decorr|dura|inizi|commenc/.test(folded));
  const inClause = (wanted: RegExp): string[] => clause.flatMap((passage) => wordsIn(passage, wanted));
  return [
    ...(facts.decorrenza?.endsWith("-01") ? [] : inClause(WHOLE_MONTHS)),
    ...(facts.decorrenza?.endsWith("-01-01") ? [] : inClause(WHOLE_YEARS)),
    ...wordsIn(durata.passage, WHICHEVER_FIRST),
    ...after(durata, /\bridott[aio] a \w+|gia (?:trascors|decors|maturat|godut)[oi]/),
    ...restated(decorrenza),
    ...before(durata, ANOTHER_CONTRACT),
    ...before(decorrenza, PLANNED),
    ...(facts.tipo === "si_rinnova" ? before(durata, AT_MOST) : []),
  ];
}

const CHECKBOX = /[☐☑☒□■]|\[ ?x? ?\]/i;
const ONLY_SOMETIMES = /^[^.;]{0,25}?\b(?:se|qualora|salvo che(?! le parti)|(?:per|con) i (?:soli )?consumatori)\b/;

function stringsOn({ text, folded, index, statement }: Passage, { passages }: Survey): string | null {
  if (CHECKBOX.test(text)) return "Il rinnovo dipende da una casella: guarda sull'originale quale è segnata.";
  const next = passages[index + 1]?.folded ?? "";
  const conditional =
    ONLY_SOMETIMES.test(folded.slice(statement?.to)) ||
    /\bnon (?:e|resta) $/.test(folded.slice(0, statement?.from)) ||
    matches(next, /\b(?:prosegu|continu)(?:e|a|ira|era)\b/).some(
      (verb) => subjectOf(next.slice(0, verb.index)) === "contract",
    );
  return conditional ? "La clausola che esclude il rinnovo può avere un'eccezione: leggila per intero." : null;
}

/** "Nothing to send" must rest on at least one sentence that says so with no strings attached. */
function onEnding({ tipo }: Claim, found: Survey): string[] {
  const strings = (tipo === "finisce" ? saying(found, "finisce") : []).map((passage) => stringsOn(passage, found));
  return strings[0] && !strings.includes(null) ? [strings[0]] : [];
}

export function qualifications(claim: Claim, facts: Facts, found: Survey): string[] {
  const doubt = ([words]: string[], risk: string): string[] =>
    words ? [`Il documento dice anche «${words}»: ${risk}.`] : [];
  return [
    ...doubt(onNotice(claim, facts, found), "il termine per la disdetta può cadere prima"),
    ...doubt(onTerm(claim, facts, found), "il contratto può finire in un altro giorno"),
    ...doubt(before(claim.rinnovo, AT_MOST), "ogni rinnovo può durare meno"),
    ...onEnding(claim, found),
  ];
}
