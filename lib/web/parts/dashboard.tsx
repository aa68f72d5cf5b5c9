// The office at a glance. Its buttons only send a slash command to the chat, so they pass the same gate.
import type { Day } from "../../calendar/days.ts";
import {
  type Due,
  type Item,
  KINDS,
  type Office,
  type Procedure,
  type Project,
  progressOf,
  sayDifference,
  sayPeriod,
  sayWhen,
  THRESHOLD,
  weightOf,
} from "../../office/index.ts";
import { Action } from "./form.tsx";
import type { Markup } from "./page.tsx";

interface At {
  office: Office;
  today: Day;
}

function Command({ text, children }: { text: string; children: string }): Markup {
  return (
    <Action action="/ufficio/messaggio" values={{ testo: text }} look="quiet">
      {children}
    </Action>
  );
}

function ItemRow({ office, today, item }: At & { item: Item }): Markup {
  const about = [
    `${KINDS[item.tipo]} ${item.id}`,
    office.progetti.find(({ id }) => id === item.progetto)?.nome,
    item.data && sayWhen(item, today),
    item.ogni && sayPeriod(item.ogni),
  ];
  return (
    <li class="row">
      <span class="what">
        <strong>{item.testo}</strong>
        <small>{about.filter(Boolean).join(" · ")}</small>
      </span>
      {item.data && item.data <= today && (
        <span class={item.data < today ? "badge bad" : "badge warn"}>{item.data < today ? "in ritardo" : "oggi"}</span>
      )}
      {item.tipo !== "memo" && <Command text={`/fatto ${item.id}`}>Fatto</Command>}
    </li>
  );
}

function ContractRow({ lines: [about, ...cautions] }: Due): Markup {
  return (
    <li>
      <a class="row" href="/scadenze">
        <span class="what">
          <span>{about}</span>
          {cautions.map((caution) => (
            <small>{caution}</small>
          ))}
        </span>
      </a>
    </li>
  );
}

function ProjectRow({ office, project }: { office: Office; project: Project }): Markup {
  const { done, total } = progressOf(office, project);
  return (
    <li class="row">
      <span class="what">
        <strong>{project.nome}</strong>
        <small>
          Compiti fatti: {done} su {total}
        </small>
      </span>
      {project.stato === "chiuso" ? (
        <span class="badge">chiuso</span>
      ) : (
        <progress aria-label={project.nome} value={done} max={total || 1} />
      )}
    </li>
  );
}

function ProcedureCard({ office, procedure }: { office: Office; procedure: Procedure }): Markup {
  const deviations = office.deviazioni
    .filter(({ procedura }) => procedura === procedure.id)
    .map((one) => ({ ...one, weight: weightOf(office, one) }))
    .filter(({ approvata, weight }) => approvata || weight > 0);
  return (
    <div class="card">
      <h3>{procedure.nome}</h3>
      <ol>
        {procedure.passi.map((step) => (
          <li>{step}</li>
        ))}
      </ol>
      {deviations.map((one) => (
        <div class="row deviation">
          <span class="what">
            <span class="capital">{sayDifference(one)}</span>
            <small>
              {one.approvata
                ? `Variante approvata, peso ${one.weight}`
                : `Deviazione, peso ${one.weight} su ${THRESHOLD}`}
            </small>
          </span>
          <meter aria-label="Peso" value={one.weight} max={THRESHOLD} />
          {!one.approvata && one.weight >= THRESHOLD && <Command text="/varianti">Decidi</Command>}
        </div>
      ))}
    </div>
  );
}

function Section({ title, rows }: { title: string; rows: Markup[] }): Markup {
  return (
    <section hidden={rows.length === 0}>
      <h2>{title}</h2>
      <ul class="rows">{rows}</ul>
    </section>
  );
}

export function Dashboard({ alerts, due, ...at }: At & { alerts: string[]; due: Due[] }): Markup {
  const { office } = at;
  const closed = office.progetti.filter(({ stato }) => stato === "chiuso");
  const projects = [...office.progetti.filter((one) => !closed.includes(one)), ...closed];
  const undated = (kind: Item["tipo"]): Markup[] =>
    office.voci
      .filter(
        ({ tipo, stato, data, progetto }) =>
          tipo === kind && stato === "aperto" && !data && !closed.some(({ id }) => id === progetto),
      )
      .map((item) => <ItemRow {...at} item={item} />);
  return (
    <div id="cruscotto">
      {alerts.map((alert) => (
        <p class="notice warn">{alert}</p>
      ))}
      <Section
        title="In scadenza"
        rows={due.map((one) => (one.item ? <ItemRow {...at} item={one.item} /> : <ContractRow {...one} />))}
      />
      {due.length === 0 && <p class="empty">Niente in scadenza.</p>}
      <Section title="Compiti senza data" rows={undated("compito")} />
      <Section title="Progetti" rows={projects.map((project) => <ProjectRow office={office} project={project} />)} />
      <section hidden={office.procedure.length === 0}>
        <h2>Procedure</h2>
        <p class="quiet">Il peso di una deviazione è il numero dei progetti in cui è successa.</p>
        {office.procedure.map((procedure) => (
          <ProcedureCard office={office} procedure={procedure} />
        ))}
      </section>
      <Section title="Memo" rows={undated("memo")} />
    </div>
  );
}
