// Ufficio: the chat with its gate, beside the dashboard.
import { Hono } from "hono";
import { UserError } from "../../errors.ts";
import { gigabytes } from "../../model/units.ts";
import {
  type Asked,
  dueIn,
  emphasisOf,
  hasVoiceModel,
  LIMITS,
  mediumOf,
  THRESHOLD,
  VOICE_SECONDS,
  voiceModel,
  WHISPER,
} from "../../office/index.ts";
import { oneLine } from "../../text/one-line.ts";
import { fieldsOf, reply } from "../forms.ts";
import { OfficeChat } from "../office-chat.ts";
import { Dashboard } from "../parts/dashboard.tsx";
import { Action, Form } from "../parts/form.tsx";
import { JobView } from "../parts/job.tsx";
import { Heading, type Markup, Page } from "../parts/page.tsx";
import type { Site } from "../site.ts";

/** The same lines as in the terminal, with the date and the warnings standing out. */
function Lines({ text }: { text: string }): Markup {
  const look = (line: string): string => ({ warning: "warn", key: "dated", plain: "" })[emphasisOf(line) ?? "plain"];
  return (
    <>
      {text.split("\n").map((line) => (
        <div class={`line ${line.startsWith(" ") ? "under" : ""} ${look(line)}`}>{line.trim()}</div>
      ))}
    </>
  );
}

function Gate({ id, preview, question }: Asked): Markup {
  return (
    <section id={`domanda-${id}`} class="card asked" aria-label="Da approvare">
      <Lines text={preview} />
      <div class="actions">
        <strong>{question}</strong>
        <Action action="/ufficio/risposta" values={{ id, si: 1 }} look="primary">
          Sì
        </Action>
        <Action action="/ufficio/risposta" values={{ id }}>
          No
        </Action>
      </div>
    </section>
  );
}

function Composer(): Markup {
  return (
    <div id="scrivi">
      <Form id="messaggio" action="/ufficio/messaggio" class="inline">
        <label class="input">
          <span class="unseen">Il tuo messaggio</span>
          <input
            type="text"
            name="testo"
            maxlength={LIMITS.characters}
            placeholder="Venerdì alle 10 devo chiamare la banca"
            required
          />
        </label>
        <button type="submit" class="primary">
          Invia
        </button>
      </Form>
      <div class="actions">
        {hasVoiceModel() ? (
          <button type="button" id="registra" data-record={VOICE_SECONDS} data-keep>
            Registra
          </button>
        ) : (
          <Action
            action="/ufficio/voce"
            ask={`Scarico da Hugging Face il modello che ascolta (${gigabytes(WHISPER.gguf.bytes)})? La tua voce resterà su questo computer.`}
          >
            Attiva la voce
          </Action>
        )}
        <Form id="leggi" action="/ufficio/file">
          <label class="button">
            Foto o nota vocale
            <input type="file" name="file" class="unseen" accept="image/*,audio/*,.heic,.pdf" data-send />
          </label>
        </Form>
        <Action action="/ufficio/messaggio" values={{ testo: "/aiuto" }} look="quiet">
          Comandi
        </Action>
      </div>
    </div>
  );
}

function Chat({ site, chat }: { site: Site; chat: OfficeChat }): Markup {
  const { asked } = chat.gate;
  return (
    <section class="chat" aria-label="Assistente">
      <div id="battute" role="log" tabindex={0} aria-label="Conversazione">
        <p class="quiet">Scrivi, detta o fotografa una cosa da ricordare. Prima di salvarla te la mostro.</p>
        {chat.lines.map(({ kind, text }) => (
          <div class={`said ${kind}`}>
            <Lines text={text} />
          </div>
        ))}
        <JobView job={site.jobs.latest("ufficio")} />
        {asked && <Gate {...asked} />}
      </div>
      <Composer />
    </section>
  );
}

export function officePages(site: Site): Hono {
  const [chat, { work }] = [new OfficeChat(site), site.options];
  return new Hono()
    .get("/ufficio", async (c) => {
      const [{ revision }, today, office] = [site.jobs, site.options.today(), await chat.look()];
      const dated = await dueIn({ office, work, today, threshold: THRESHOLD });
      return c.html(
        <Page site={site} title="Ufficio" section="ufficio" live={revision}>
          <Heading title="Ufficio" />
          <div class="columns office">
            <Chat site={site} chat={chat} />
            <Dashboard office={office} today={today} {...dated} />
          </div>
        </Page>,
      );
    })
    .post("/ufficio/messaggio", async (c) => {
      const text = oneLine((await fieldsOf(c)).testo ?? "");
      if (!text) throw new UserError("Scrivi che cosa ti serve.");
      chat.send({ text });
      return reply(c);
    })
    .post("/ufficio/file", async (c) => {
      const { file } = await c.req.parseBody({ all: true });
      if (!(file instanceof File)) throw new UserError("Scegli un file solo: una foto o una nota vocale.");
      chat.send({ from: mediumOf(file.type), bytes: new Uint8Array(await file.arrayBuffer()) });
      return reply(c);
    })
    .post("/ufficio/risposta", async (c) => {
      const [{ id = "", si }, { asked }] = [await fieldsOf(c), chat.gate];
      if (!asked || !chat.gate.answer(id, Boolean(si))) throw new UserError("Questa domanda è già chiusa.");
      chat.add("shown", asked.preview);
      return reply(c);
    })
    .post("/ufficio/voce", (c) => {
      void site.jobs.add("ufficio", "Il modello per la voce", async ({ signal, onProgress }) => {
        await voiceModel({
          approveDownload: async () => {},
          onProgress: (done, total) => onProgress(done, total, `Scaricati ${gigabytes(done)} di ${gigabytes(total)}`),
          signal,
        });
      });
      return reply(c);
    });
}
