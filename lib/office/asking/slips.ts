// A small model's usual slips in a list of actions. Each is mended before the gate, which shows the result.
import { fold } from "../../text/sentences.ts";
import { stemsOf } from "../names.ts";
import { type Office, rowOf } from "../rows.ts";
import { type Chosen, NONE } from "./actions.ts";
import { type Offered, shareNamed } from "./offered.ts";

const ADDS = ["nuovo_compito", "nuova_scadenza"];
const MARKS = ["segna_fatto", "annulla_voce", "riapri_voce"];

/** It goes on after the last thing that was asked: it marks an item twice, or makes a task of the request itself. */
function isEcho({ azione, voce, testo }: Chosen, earlier: Chosen[]): boolean {
  if (MARKS.includes(azione)) return earlier.some((one) => MARKS.includes(one.azione) && one.voce === voce);
  const follows = earlier.some((one) => one.azione === "crea_progetto");
  return follows && ADDS.includes(azione) && /\b(?:progetto|procedura)\b/.test(fold(String(testo)));
}

/** Asked to give a day to a task that has none, it writes the same task again, with that day. */
function withoutTwin(action: Chosen, { items }: Offered, office: Office): Chosen {
  const { azione, testo, quando = NONE, progetto = NONE } = action;
  if (!ADDS.includes(azione) || quando === NONE) return action;
  const within = (part: string, whole: string): boolean => stemsOf(part).every((stem) => stemsOf(whole).includes(stem));
  const [voce] =
    [...items].find(([text, id]) => {
      const item = rowOf(office.voci, Number(id));
      const own = rowOf(office.progetti, item?.progetto ?? null)?.nome ?? NONE;
      const isSame = within(text, String(testo)) && within(String(testo), `${text} ${own}`);
      return item?.stato === "aperto" && !item.data && isSame && [own, NONE].includes(String(progetto));
    }) ?? [];
  return voce ? { azione: "cambia_data", voce, quando } : action;
}

/** It puts a new item in a project that another sentence named, to speak of an item that was already there. */
function withOwnProject(action: Chosen, all: Chosen[], message: string): Chosen {
  const { testo, progetto } = action;
  if (typeof testo !== "string" || typeof progetto !== "string" || !all.some(({ voce }) => voce)) return action;
  const own = message.split(/[.;!?]\s/).reduce((a, b) => (shareNamed(b, testo) > shareNamed(a, testo) ? b : a));
  return shareNamed(own, progetto) > 0 ? action : { ...action, progetto: NONE };
}

export function mended(actions: Chosen[], message: string, offered: Offered, office: Office): Chosen[] {
  return actions
    .filter((action, index) => action.azione !== "niente" && !isEcho(action, actions.slice(0, index)))
    .map((action) => withoutTwin(withOwnProject(action, actions, message), offered, office));
}
