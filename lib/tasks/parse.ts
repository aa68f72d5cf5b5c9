// A task's file, line by line. Each mistake is reported with its line and a remedy.
import { NOT_STATED } from "../agent/form.ts";
import { UserError } from "../errors.ts";
import { sayList } from "../text/italian.ts";
import { oneLine } from "../text/one-line.ts";
import { fold } from "../text/sentences.ts";
import { type Known, named, readCheck, readFormula, TODAY, unknownName } from "./formulas.ts";
import { locate } from "./locate.ts";
import type { OwnTask } from "./task.ts";
import { EXAMPLES, type Kind } from "./values.ts";

/** In characters. The examples must leave room in the model's context for a document. */
export const LONGEST_TASK = 20_000;
const MOST_FIELDS = 12;

interface Line {
  number: number;
  text: string;
}

interface Section {
  name: string;
  heading: Line;
  lines: Line[];
}

const HEADING = /^[#* ]*(campi|conti|controlli|nota|esempio|risposta)(?: \d+)?[:* ]*$/;

function sectionsOf(file: string): Section[] {
  const sections: Section[] = [{ name: "titolo", heading: { number: 1, text: "" }, lines: [] }];
  for (const [index, raw] of file.split(/\r\n?|\n/).entries()) {
    const line = { number: index + 1, text: oneLine(raw) };
    const [name, open] = [HEADING.exec(fold(line.text))?.[1], sections.at(-1) as Section];
    // An example's document may well have a line that says «Nota».
    if (name && (open.name !== "esempio" || name === "risposta" || name === "esempio"))
      sections.push({ name, heading: line, lines: [] });
    else if (line.text && !line.text.startsWith("//")) open.lines.push(line);
  }
  return sections;
}

function at<Result>({ number, text }: Line, read: (item: string) => Result): Result {
  try {
    return read(text.replace(/^[-–•*] ?/, ""));
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    throw new UserError(`Riga ${number}: «${text.slice(0, 100)}»\n${error.message}`);
  }
}

function refuse(message: string): never {
  throw new UserError(message);
}

const knownIn = ({ fields, counts }: OwnTask): Known => [...fields, ...counts, { name: TODAY, kind: "data" }];

function newName(typed: string, task: OwnTask): string {
  const name = typed.trim().toLowerCase().normalize("NFC");
  if (!/^\p{L}[\p{L}\d '’_]{0,39}$/u.test(name))
    refuse("Un nome comincia con una lettera, e ha al massimo 40 tra lettere, cifre e spazi.");
  // Values are kept by name in plain objects, which have some names of their own.
  if (named(name, knownIn(task)) || name in {}) refuse(`Il nome «${name}» è già usato: scegline un altro.`);
  return name;
}

/** How each line of a section adds to the task. */
const READERS: Record<string, (item: string, task: OwnTask) => void> = {
  campi(item, task) {
    const [, name, about = "", meaning = ""] = /^([^(:]+)\(([^)]*)\) ?:? ?(.*)$/.exec(item) ?? [];
    if (!name)
      refuse("Un campo si scrive con nome, tipo e significato. Per esempio: - totale (euro): quanto c'è da pagare");
    const [kind = "", flag] = fold(about).trim().split(/[ ,]+/);
    if (!Object.hasOwn(EXAMPLES, kind))
      refuse(`Il tipo «${kind}» non esiste. I tipi sono ${sayList(Object.keys(EXAMPLES))}.`);
    if (flag && !/^facoltativ[oa]$/.test(flag)) refuse("Dopo il tipo puoi scrivere solo «facoltativo».");
    if (task.fields.length === MOST_FIELDS)
      refuse(`I campi possono essere al massimo ${MOST_FIELDS}: dividi il compito in due.`);
    task.fields.push({ name: newName(name, task), kind: kind as Kind, meaning, optional: Boolean(flag) });
  },
  conti(item, task) {
    const [name = "", formula, ...more] = item.split("=");
    if (!formula || more.length > 0)
      refuse("Un conto ha un nome, un uguale e una formula. Per esempio: - scadenza = data + 30 giorni");
    task.counts.push({ name: newName(name, task), ...readFormula(formula, knownIn(task)) });
  },
  controlli(item, task) {
    task.checks.push(readCheck(item, knownIn(task)));
  },
  nota(item, task) {
    const spelt = (_: string, name: string): string => {
      const known = named(name, knownIn(task));
      if (!known) throw unknownName(name, knownIn(task));
      return `{${known.name}}`;
    };
    if (/[{}]/.test(item.replace(/\{[^{}]*\}/g, "")))
      refuse("Una parentesi graffa è rimasta sola. Un nome si scrive così: {totale}");
    task.note = `${task.note} ${item.replace(/\{([^{}]*)\}/g, spelt)}`.trim();
  },
};

/** An example that the checks would reject would teach the model to be rejected. */
function exampleOf(example: Section, reply: Section | undefined, { fields }: OwnTask): OwnTask["examples"][number] {
  const text = example.lines.map((line) => line.text).join("\n");
  if (!text || reply?.name !== "risposta")
    return at(example.heading, () =>
      refuse("Sotto «Esempio» va il testo di un documento, poi una riga «Risposta», poi i campi."),
    );
  const answer = Object.fromEntries(fields.map(({ name }) => [name, NOT_STATED]));
  for (const line of reply.lines) {
    at(line, (item) => {
      const [, name = "", words] =
        /^([^:]+): ?(.*)$/.exec(item) ?? refuse("Scrivi il nome di un campo, due punti e le parole del testo.");
      const field = named(name, fields);
      if (!field) throw unknownName(name, fields);
      if (!words || fold(words) === NOT_STATED) return;
      if (!locate(words, field, text))
        refuse(
          `Nel testo dell'esempio non trovo «${words}» come ${field.kind}. Copia le parole da lì, senza fare conti.`,
        );
      answer[field.name] = words;
    });
  }
  return { text, answer };
}

export function parseTask(file: string, name: string): OwnTask {
  if (file.length > LONGEST_TASK)
    refuse(`Il compito supera i ${LONGEST_TASK.toLocaleString("it")} caratteri: accorcia gli esempi.`);
  const sections = sectionsOf(file);
  const title = sections[0]?.lines[0]?.text.replace(/^[# ]*(?:compito ?: ?)?/i, "").slice(0, 100) || name;
  const task: OwnTask = { name, title, fields: [], counts: [], checks: [], note: "", examples: [] };
  for (const [kind, read] of Object.entries(READERS)) {
    for (const line of sections.flatMap((section) => (section.name === kind ? section.lines : [])))
      at(line, (item) => read(item, task));
    if (task.fields.length === 0)
      refuse(
        "Mancano i campi. Scrivi una riga «Campi», e sotto un campo per riga, come: - totale (euro): quanto c'è da pagare",
      );
  }
  for (const [index, section] of sections.entries()) {
    if (section.name === "esempio") task.examples.push(exampleOf(section, sections[index + 1], task));
    if (section.name === "risposta" && sections[index - 1]?.name !== "esempio")
      at(section.heading, () => refuse("Prima di «Risposta» ci vuole una riga «Esempio», con il testo del documento."));
  }
  return task;
}
