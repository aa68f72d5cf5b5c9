// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these strings are pieces of code
/** Mistakes that a student might really make. Each replaces some words of a lab's solution, and must be rejected. */
export const MISTAKES = {
  "1-memoria": {
    "leaves one GB to the system": ["(memory * 2) / 3", "memory - 1"],
    "leaves half to the system": ["(memory * 2) / 3", "memory / 2"],
    "counts 1,024 tokens to the thousand": ["contextTokens / 1000", "contextTokens / 1024"],
    "forgets the context": ["needed(model, contextTokens) <=", "weights(model) <="],
  },
  "2-agente": {
    "leaves the tools out": ["messages, tools, temp", "messages, temp"],
    "counts in local time": ["setUTCDate(date.getUTCDate()", "setDate(date.getDate()"],
    "takes 30 February for a date": ["date.toJSON()?.slice(0, 10) !== day", "Number.isNaN(date.getTime())"],
    "refuses zero days": ["days < 0", "days <= 0"],
  },
  "3-agente": {
    "drops the assistant's message": ["add(reply);", ""],
    "gives any call id": ["tool_call_id: id, content }", 'tool_call_id: "chiamata1", content }'],
    "does not wait for the tool": ["await tool.run", "tool.run"],
    "runs any tool for an unknown name": ["name === call.name)", "name === call.name) ?? tools[0]"],
    "allows one step too few": ["step <= 3", "step < 3"],
  },
  "4-agente": {
    "logs only the words": ["...message })", "role: message.role, content: message.content })"],
    "takes zero days for no notice": ["days === null ? null", "!days ? null"],
    "counts null as zero days": [
      "days === null ? null : daysBefore(scadenza, days)",
      "daysBefore(scadenza, days ?? 0)",
    ],
    "puts no line end": ["disdetta_entro })}\\n", "disdetta_entro })}"],
  },
  "5-agente": {
    "shows no source": [/const shown = `\$\{text\}/, "const shown = `"],
    "shows the counted date": ["Scadenza: $", "Entro il ${daysBefore(scadenza, giorni_preavviso)}. Scadenza: $"],
    "approves on Enter": ["/^s[iì]?$/i", "/^(s[iì]?)?$/i"],
    "takes any word with an s for a yes": ["/^s[iì]?$/i", "/s/i"],
  },
  "6-agente": {
    "checks after the gate": ["guards.unshift", "guards.push"],
    "finds 60 in 360": ["`\\\\b${days}", "`${days}"],
    "looks for a notice that is null": ["days !== null && ", ""],
    "stops without telling the model": [/throw new Error\(`la data .*/, "return false;"],
  },
  "2-giorni-prima": {
    "counts in local time": ["setUTCDate(date.getUTCDate()", "setDate(date.getDate()"],
    "takes 30 February for a date": [" && subtract(day, 0) === day", ""],
    "accepts a negative number of days": [".min(0)", ""],
  },
  "3-ciclo": {
    "drops the assistant's message": [/ *messages.push\(\{ role: "assistant".*\n/, ""],
    "gives any call id": ["callId: call.id", 'callId: "chiamata1"'],
    "runs only the first call": ["of reply.calls", "of reply.calls.slice(0, 1)"],
    "does not wait for the gate": ["await gate(", "gate("],
    "allows one step too few": ["step <= steps", "step < steps"],
  },
  "4-controlli": {
    "refuses the very last day": ["days < giorniPreavviso", "days <= giorniPreavviso"],
    "finds 60 in 360": ["(?<![\\\\d.,])", ""],
    "minds the letter case": [', "i")', ")"],
  },
  "5-tuo-compito": {
    "shows no source at the gate": [/preview: .*/, "preview: (fields) => JSON.stringify(fields),"],
    "shows the finished note at the gate": [/preview: .*/, "preview: (fields) => write(fields) + text,"],
    "finds 20 in 120": ["`\\\\b", "`"],
    "counts backwards": ["-fields.giorni", "fields.giorni"],
  },
  "6-punteggio": {
    "takes another contract's doubt": ["reading.dubbi.length > 0", "readings.some(({ dubbi }) => dubbi.length > 0)"],
    "excuses a missing contract": ['if (!reading) return "sbagliato"', 'if (!reading) return "segnalato"'],
    "centres the interval on the share seen": [/const centre = .*/, "const centre = p;"],
  },
  "7-nomi": {
    "drops accented letters": ["/[^\\p{L}\\d]+/gu", "/[^a-z\\d]+/gi"],
    "finds 48 in 1480": ["written = wordsOf(text)", "written = text.toLowerCase()"],
    "tells two spellings of an accent apart": ['.normalize("NFC")', ""],
  },
  "8-regole": {
    "opens a page with the web off": [
      'webOn ? { strada: "pagina", url } : { strada: "rifiuto" }',
      '{ strada: "pagina", url }',
    ],
    "finds a slash in mid-sentence": ["/^\\/(", "/\\/("],
    "lets source 0 pass": ["n < 1 || ", ""],
  },
  "9-deviazioni": {
    "counts a project at each closing": ["[...latest.values()]", "closings.map(({ deviazioni }) => deviazioni)"],
    "keeps the first closing": ["new Map(closings.map(", "new Map([...closings].reverse().map("],
    "compares letter by letter": ["sameTask(one, deviation)", "one === deviation"],
  },
  "10-misura": {
    "pairs the documents by their order": [
      "read.find((one) => one.file === file)",
      "read[known.findIndex((one) => one.file === file)]",
    ],
    "takes no reading for a missing field": ["[name] === value", "[name] == value"],
    "gives the strongest field": ["a[1] - b[1]", "b[1] - a[1]"],
  },
};
