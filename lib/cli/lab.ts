import { statSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import {
  begin,
  checkLab,
  FIRST_RUNNABLE,
  type Lab,
  labOf,
  labs,
  lessonFor,
  nextHints,
  ownFile,
  reset,
  revealSolution,
} from "../course/index.ts";
import { UsageError } from "../errors.ts";
import { needModel } from "./connect.ts";
import { runDrill } from "./course/drill.ts";
import { asTyped, printMarkdown } from "./course/markdown.ts";
import { showNext } from "./course/next.ts";
import { tryOwnAgent } from "./course/own-agent.ts";
import { fillIn } from "./course/worksheet.ts";
import type { CommonOptions } from "./options.ts";
import { canAsk, command, print, printJson, printWrapped, shortPath, tell } from "./terminal.ts";

interface Options extends CommonOptions {
  senzaCodice?: boolean;
  suggerimento?: boolean;
  soluzione?: boolean;
  ricomincia?: boolean;
  osserva?: boolean;
  dalVivo?: boolean;
  documento?: string;
  seme?: number;
}

const isProgram = (lab: Lab): boolean => lab.grows && lab.lesson >= FIRST_RUNNABLE;

/** Checks the work once, and resolves to whether it passed. */
async function check(lab: Lab, options: Options, brief = false): Promise<boolean> {
  const connection = options.dalVivo && lab.tipo === "codice" && !isProgram(lab) ? await needModel(options) : undefined;
  const { name, server } = connection?.model ?? {};
  const live = name && server ? { model: name, server: server.url, remote: Boolean(options.remoto) } : undefined;
  const checking = checkLab(lab, options.lavoro, options.signal, live).finally(connection?.close);
  const { results, output, passed: superato } = await checking;
  if (options.json) {
    printJson({ lab: lab.name, file: ownFile(lab, options.lavoro), superato, controlli: results });
    return superato;
  }
  print();
  for (const { titolo, superato: good, messaggio = "" } of results) {
    if (brief && good) continue;
    printWrapped(titolo, good ? "  ✓ " : "  ✗ ", good ? "green" : "red");
    for (const line of messaggio.split("\n")) printWrapped(line, "    ");
  }
  if (output) print(`\nIl tuo codice ha stampato:\n${output.trimEnd()}`);
  if (superato) print([{ text: "\nLaboratorio superato.", style: ["bold", "green"] }]);
  return superato;
}

/** Editors replace a file when they save it, so its time is polled: a watcher would lose it. */
async function nextSave(file: string, seen: number | undefined, signal: AbortSignal): Promise<void> {
  while ([seen, undefined].includes(savedAt(file))) {
    await sleep(250);
    signal.throwIfAborted();
  }
}

const savedAt = (file: string): number | undefined => statSync(file, { throwIfNoEntry: false })?.mtimeMs;

async function work(lab: Lab, options: Options): Promise<boolean> {
  const file = ownFile(lab, options.lavoro);
  const asks = lab.tipo === "scheda" && canAsk() && !options.json && !options.osserva;
  if (asks) await fillIn(lab.domande, file);
  for (;;) {
    const seen = savedAt(file);
    const passed = await check(lab, options, asks);
    if (passed || !options.osserva) return passed;
    tell("\nRicontrollo ogni volta che salvi il file. Per uscire: Ctrl-C.");
    await nextSave(file, seen, options.signal);
  }
}

export async function run(typed: string | undefined, options: Options): Promise<number> {
  if (typed?.toLowerCase() === "cancello") return runDrill(options);
  const { lavoro, json } = options;
  const named = labs().find(({ name }) => name === typed?.toLowerCase());
  const lab = named ?? labOf(lessonFor(typed, lavoro).number, options.senzaCodice ? "scheda" : "codice", lavoro);
  if (options.documento && !(options.dalVivo && isProgram(lab)))
    throw new UsageError("--documento vale solo con --dal-vivo, nei lab 4, 5 e 6.");
  const file = shortPath(ownFile(lab, lavoro));
  const again = (flag: string): string =>
    command(`lab ${named?.name ?? `${lab.lesson}${options.senzaCodice ? " --senza-codice" : ""}`}${flag}`, lavoro);

  if (options.ricomincia) {
    const copia = reset(lab, lavoro);
    if (json) printJson({ file, copia });
    else
      print(
        `${lab.grows ? `In ${file}, il pezzo della lezione ${lab.lesson}` : file} è com'era all'inizio.${copia ? ` Il tuo lavoro è in ${shortPath(copia)}.` : ""}`,
      );
    return 0;
  }
  if (options.soluzione) {
    const soluzione = await revealSolution(lab, lavoro);
    if (json) printJson({ soluzione });
    else print(asTyped(soluzione));
    return 0;
  }
  const fresh = begin(lab, lavoro);
  if (options.suggerimento) {
    const suggerimenti = await nextHints(lab, lavoro);
    if (json) printJson({ suggerimenti });
    else printMarkdown(suggerimenti.join("\n\n") || "Hai già risposto bene a tutto.");
    return 0;
  }

  if (!json) {
    printMarkdown([`## Lab ${lab.lesson}. ${lab.titolo}`, ...lab.consegna].join("\n\n"));
    const prepared = lab.grows && lab.lesson > 2 ? "Ho aggiunto un pezzo in fondo a " : "Ho preparato il tuo file: ";
    print(["\n", fresh ? prepared : "Il tuo file: ", { text: file, style: "cyan" }]);
    const usual = labOf(lab.lesson, lab.tipo);
    if (usual.name !== lab.name) print(`Per lavorare invece al tuo agente: ${command(`lab ${usual.name}`, lavoro)}`);
  }
  const passed = await work(lab, options);
  if (json) return passed ? 0 : 1;
  if (passed && options.dalVivo && isProgram(lab)) await tryOwnAgent(options);
  if (passed) showNext(lavoro, lab.lesson);
  else {
    print(`\nPer ricontrollare: ${again("")}\nPer un aiuto: ${again(" --suggerimento")}`);
    if (lab.tipo === "codice") print(`Se non programmi: ${command(`lab ${lab.lesson} --senza-codice`, lavoro)}`);
  }
  return passed ? 0 : 1;
}
