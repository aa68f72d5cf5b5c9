// Lab 7. Tra il nome che il modello propone e il disco c'è il tuo codice.

/** Le parole e i numeri di un testo, in minuscolo. */
function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/\p{L}+|\d+/gu) ?? [];
}

/** Solo lettere e cifre, con uno spazio tra le parole. Se non resta niente: «documento». */
export function clean(proposed: string): string {
  // DA FARE (1): così «../../Fattura» porterebbe il file fuori dalla cartella.
  return proposed.trim();
}

/** Le parole del nome che nel testo non ci sono, in minuscolo. */
export function invented(name: string, text: string): string[] {
  // DA FARE (2): tieni solo le parole che mancano dal testo.
  return wordsOf(name);
}

/** «Nome.pdf» se è libero, altrimenti «Nome (2).pdf», «Nome (3).pdf» e così via. */
export function freeName(name: string, extension: string, taken: string[]): string {
  // DA FARE (3): anche «(2)» può essere occupato. E per un Mac «CAFFÈ.pdf» e «caffè.pdf» sono lo stesso file.
  //   Un accento si può salvare in due modi: prima di confrontare due nomi usa `.normalize()`.
  return taken.includes(name + extension) ? `${name} (2)${extension}` : name + extension;
}
