import type { Command } from "commander";
import { plain } from "./terminal.ts";

/** Commander speaks English only. */
const TRANSLATIONS: [RegExp, string][] = [
  [/^Usage:/, "Uso:"],
  [/^Options:/, "Opzioni:"],
  [/^Global Options:/, "Opzioni comuni:"],
  [/^Commands:/, "Comandi:"],
  [/\[options\]/, "[opzioni]"],
  [/\[command\]/, "[comando]"],
  [/error: unknown option '(.*)'/, "L'opzione «$1» non esiste."],
  [/error: unknown command '(.*)'/, "Il comando «$1» non esiste."],
  [/error: option '(.*)' argument missing/, "All'opzione «$1» manca il valore."],
  [/error: option '(\S*).*' argument '(.*)' is invalid\./s, "«$2» non va bene per $1."],
  [/error: command-argument value '(.*)' is invalid for argument '(.*)'\./s, "«$1» non va bene come $2."],
  [/error: option '([^\s']*).*' cannot be used with option '([^\s']*).*'/, "Scegli $1 oppure $2, non entrambe."],
  [/error: missing required argument '(.*)'/, "Manca l'argomento «$1»."],
  [/error: too many arguments.*/, "Troppi argomenti. Se un nome contiene spazi, mettilo tra virgolette."],
  [/\(Did you mean (?:one of )?(.*)\?\)/, "Forse intendevi $1?"],
];

function translate(text: string): string {
  return TRANSLATIONS.reduce((result, [english, italian]) => result.replace(english, italian), text);
}

/** Gives a command, and those added to it later, Italian help and Italian usage errors. */
export function inItalian(command: Command): Command {
  return command
    .helpOption("-h, --help", "mostra questo aiuto")
    .helpCommand(false)
    .showHelpAfterError("Per l'elenco di comandi e opzioni aggiungi --help.")
    .configureHelp({
      showGlobalOptions: true,
      styleTitle: translate,
      styleUsage: translate,
      styleSubcommandTerm: (term) => term.replace(" [options]", ""),
      optionDescription: (option) => option.description,
    })
    .configureOutput({ outputError: (text, write) => write(plain(translate(text))) })
    .exitOverride();
}
