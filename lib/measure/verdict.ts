import { chanceOfSplit, type Share } from "./statistics.ts";
import { nameOf, type Summary } from "./summary.ts";

/** What the cases are called, in the masculine plural: "contratti", "file", "messaggi". */
export type Noun = string;

const TOO_FEW = "Troppo poche prove";
const MANY_CASES = 10;

const counted = ({ quota, n }: Share): string => `${Math.round(quota * n)} su ${n}`;
const successes = (cell: Summary): string => counted(cell.prove_riuscite);
const inHundred = ({ da, a }: Share): string => `da ${Math.round(100 * da)} a ${Math.round(100 * a)}`;

/** Two questions, with different evidence: is it better on cases like these, and is it better on these very ones? */
export function compare(a: Summary, b: Summary, noun: Noun): string {
  const [best, other] = b.giusti.quota > a.giusti.quota ? [b, a] : [a, b];
  const gaps = Object.keys(best.casi).map(
    (name) => (best.casi[name] ?? 0) / best.prove.length - (other.casi[name] ?? 0) / other.prove.length,
  );
  const [wins, losses] = [gaps.filter((gap) => gap > 0).length, gaps.filter((gap) => gap < 0).length];
  const [first, second] = [best, other].map((cell) => `«${nameOf(cell)}»`);
  const split = `meglio su ${wins}, peggio su ${losses}, pari su ${gaps.length - wins - losses}`;
  if (wins > losses && chanceOfSplit(wins, losses) < 0.05) {
    return `${first} fa meglio di ${second}: su ${gaps.length} ${noun} va ${split}. È troppo per essere un caso.`;
  }
  // The baseline never varies, so its one trial is all there is to know about it.
  const steady = (cell: Summary, side: "da" | "a"): number => cell.prove_riuscite[cell.modello ? side : "quota"];
  if (steady(best, "da") > steady(other, "a")) {
    const counts = `prove riuscite: ${successes(best)} contro ${successes(other)}`;
    return `Su questi ${noun}, ${first} riesce più spesso di ${second} (${counts}). Per dirlo in generale servono più ${noun} diversi.`;
  }
  const tie = wins + losses === 0 ? "qui sono alla pari" : `contando i ${noun}, il primo va ${split}`;
  return `${TOO_FEW} per scegliere tra ${first} e ${second}: ${tie}.`;
}

function alone(cell: Summary, noun: Noun): string {
  // One trial of many cases says little about the next trial, and something about the next case.
  if (cell.prove.length === 1 && cell.giusti.n >= MANY_CASES) {
    return `Giusti: ${counted(cell.giusti)}. Su 100 ${noun} come questi puoi aspettartene giusti ${inHundred(cell.giusti)}.`;
  }
  const { da, a } = cell.prove_riuscite;
  const range = `${inHundred(cell.prove_riuscite)} volte su 100`;
  const few = a - da > 0.4 ? ` ${TOO_FEW} per dire di più.` : "";
  return `Prove riuscite: ${successes(cell)}. Su questi ${noun} puoi aspettarti che riesca ${range}.${few}`;
}

/** What the numbers allow one to say, in plain Italian. */
export function verdictOf(cells: Summary[], noun: Noun): string[] {
  const models = cells.filter((cell) => cell.modello).sort((a, b) => b.giusti.quota - a.giusti.quota);
  const baseline = cells.find((cell) => !cell.modello);
  // Each is set against the best that differs from it in one thing only.
  const rivals = (key: "modello" | "versione"): string[] =>
    models.flatMap((cell) => {
      const best = models.find((one) => one[key] === cell[key]);
      return best && best !== cell ? [compare(best, cell, noun)] : [];
    });
  const silent = cells
    .filter(({ voti }) => voti.sbagliato > 0)
    .map((cell) => `${cell.voti.sbagliato} di «${nameOf(cell)}»`);
  const unserved = cells.filter((cell) => cell.diagnosi.errore_server).map((cell) => `«${nameOf(cell)}»`);
  const blame = `Con ${unserved.join(", ")} il server ha dato errori, che qui pesano sul modello: controllalo e ripeti la misura.`;
  const findings = [
    ...(models.length === 1 ? models.map((cell) => alone(cell, noun)) : []),
    ...rivals("versione"),
    ...rivals("modello"),
    ...(baseline && models[0] ? [compare(models[0], baseline, noun)] : []),
  ];
  const advice = `Per saperne di più aumenta --prove e, soprattutto, usa più ${noun} diversi.`;
  return [
    ...(unserved.length > 0 ? [blame] : []),
    ...findings,
    ...(findings.some((sentence) => sentence.includes(TOO_FEW)) ? [advice] : []),
    silent.length > 0
      ? `Attenzione agli errori silenziosi, che nessuno avrebbe notato: ${silent.join(", ")}.`
      : "Nessun errore silenzioso in queste prove. Non vuol dire che non possa capitare.",
  ];
}
