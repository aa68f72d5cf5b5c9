// Which chat the bot answers, and which of its messages have been taken. The bot's token is never stored.
import { randomInt } from "node:crypto";
import { mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { z } from "zod";
import { load, type Store, save } from "../../store.ts";

const Paired = z.object({ bot: z.int().nullable(), chat: z.int().nullable(), presi: z.array(z.int()) });
type Paired = z.infer<typeof Paired>;

/** Telegram sends again at most one batch, of 100 messages. */
const REMEMBERED = 200;
const GUESSES = 5;

export class Pairing {
  /** To be sent to the bot, from the chat that it is to answer. Only the terminal shows it. */
  readonly code = String(randomInt(10_000_000, 100_000_000));
  readonly #store: Store<Paired>;
  readonly #guesses = new Map<number, number>();
  #state: Paired;

  constructor(work: string, bot: number, anew = false) {
    const empty = { bot, chat: null, presi: [] };
    const remedy = "Ripeti il comando con --abbina.";
    this.#store = { path: join(work, "ufficio", "telegram.json"), format: 1, schema: Paired, empty, remedy };
    const stored = anew ? empty : load(this.#store);
    this.#state = stored.bot === bot ? stored : empty;
    // A chat that is being replaced, perhaps on a lost phone, must not come back if the pairing is left half done.
    if (anew) this.#keep({});
  }

  get chat(): number | null {
    return this.#state.chat;
  }

  #keep(changed: Partial<Paired>): void {
    this.#state = { ...this.#state, ...changed };
    mkdirSync(dirname(this.#store.path), { recursive: true, mode: 0o700 });
    save(this.#store, this.#state);
  }

  /** Whether this text pairs this chat. */
  tries(chat: number, text: string): boolean {
    if (this.chat !== null || !/\d{4}/.test(text)) return false;
    const guesses = (this.#guesses.get(chat) ?? 0) + 1;
    this.#guesses.set(chat, guesses);
    if (guesses > GUESSES || text.replace(/\D/g, "") !== this.code) return false;
    this.#keep({ chat });
    return true;
  }

  /** False for a message that has come before, even in an earlier run. */
  takes(message: number): boolean {
    if (this.#state.presi.includes(message)) return false;
    this.#keep({ presi: [...this.#state.presi, message].slice(-REMEMBERED) });
    return true;
  }
}
