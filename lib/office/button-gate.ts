// The gate for a person who answers with a button, some time later: on the page, or on a phone.
import { randomUUID } from "node:crypto";
import type { Runtime } from "../agent/task.ts";
import type { Emit } from "../log/events.ts";
import { approval } from "../log/write.ts";

/** The office is locked while a question waits, so one that is forgotten becomes a no. */
export const GATE_MINUTES = 10;

export interface Asked {
  /** Its buttons carry it, so that an old button cannot answer a newer question. */
  id: string;
  preview: string;
  question: string;
}

/** The questions about variants, which only a person answers. */
export const FOR_A_PERSON: Record<string, string> = {
  approva_variante: "Approvi la variante?",
  usa_variante: "La uso?",
};

export function approvalOf(preview: string, approved: boolean, byPerson: boolean): ReturnType<typeof approval> {
  return approval(preview.replace(/\n\s*/g, " · "), approved, byPerson ? "persona" : "automatico");
}

export class ButtonGate {
  #waiting: (Asked & { settle(answer: boolean): void }) | undefined;

  get asked(): Asked | undefined {
    return this.#waiting;
  }

  /** False if that question no longer waits. */
  answer(id: string, approved: boolean): boolean {
    if (this.#waiting?.id !== id) return false;
    this.#waiting.settle(approved);
    this.#waiting = undefined;
    return true;
  }

  /** The gate for one message. `ask` shows a question, and `tell` what became of one that got no yes. */
  open(
    to: { ask(asked: Asked): unknown; tell(text: string): unknown },
    emit: Emit,
    signal: AbortSignal,
  ): Runtime["gate"] {
    return async (tool, preview) => {
      const asked = { id: randomUUID(), preview, question: FOR_A_PERSON[tool] ?? "Scrivo?" };
      let giveUp = (): void => {};
      const answered = new Promise<boolean | undefined>((settle) => {
        this.#waiting = { ...asked, settle };
        giveUp = () => settle(undefined);
      });
      const timer = setTimeout(giveUp, GATE_MINUTES * 60_000);
      signal.addEventListener("abort", giveUp);
      try {
        signal.throwIfAborted();
        await to.ask(asked);
        const answer = await answered;
        emit(approvalOf(preview, answer === true, answer !== undefined));
        if (!answer) await to.tell(`${answer === false ? "" : "Non ho avuto risposta. "}Non l'ho scritto.`);
        return answer === true;
      } finally {
        clearTimeout(timer);
        signal.removeEventListener("abort", giveUp);
        this.#waiting = undefined;
      }
    };
  }
}
