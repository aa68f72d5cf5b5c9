import { expect, test } from "vitest";
import { quizOf } from "../../lib/course/index.ts";
import { filled } from "../support/answer.ts";
import { agente, folder } from "../support/command.ts";
import { fakeServer } from "../support/fake-server.ts";
import { browse, follow, inspect, press, see, serve } from "./support.ts";

test("a lesson and its quiz are completed, and the terminal knows", async () => {
  const [work, page] = [folder(), await browse()];
  await page.goto((await serve(work)).address);
  await follow(page, "Corso");
  await see(page, "Per fare pratica");
  await inspect(page, "corso");
  await follow(page, "Prossimo passo: lezione 1");
  const picture = page.locator(".lesson img").first();
  await picture.scrollIntoViewIfNeeded();
  await expect.poll(() => picture.evaluate((image) => image.naturalWidth)).toBeGreaterThan(0);
  await inspect(page, "lezione");
  await press(page, "L'ho letta: vai al laboratorio");
  await page.waitForURL("**/scheda");
  await inspect(page, "scheda");
  await follow(page, "Quiz");
  const { domande } = quizOf(1);
  for (const [index, { id, opzioni }] of domande.entries()) {
    const { testo } = opzioni.find(({ giusta }) => Boolean(giusta) === index > 0);
    await page
      .getByLabel(testo, { exact: true })
      .and(page.locator(`[name="${id}"]`))
      .check();
  }
  await inspect(page, "quiz");
  await press(page, "Correggi il quiz");
  await see(page, `Punteggio: ${domande.length - 1} su ${domande.length}`);
  await inspect(page, "quiz-esito");
  const [lesson] = JSON.parse((await agente(["corso", "--json"], { cwd: work })).stdout).lezioni;
  expect(lesson).toMatchObject({ fatto: { lezione: true }, quiz: { migliore: domande.length - 1 } });
});

test("a worksheet takes its answers, and the drill is played to its end", async () => {
  const page = await browse();
  const { address, origin } = await serve(folder());
  await page.goto(address);
  await page.goto(`${origin}/corso/1/scheda`);
  const question = page.locator("form", { hasText: "24 miliardi" });
  for (const [answer, look] of [
    ["99", ".bad, .warn"],
    ["15", ".good"],
  ]) {
    await question.getByRole("textbox").fill(answer);
    await question.getByRole("button").first().click();
    await page.locator("main").locator(look).first().waitFor();
  }
  await inspect(page, "scheda-risposta");
  await page.goto(`${origin}/corso/1/codice`);
  await press(page, "Controlla il mio file");
  await page.locator("main .bad").first().waitFor();
  await inspect(page, "codice-errore");

  await page.goto(`${origin}/esercitazione?seme=1`);
  for (let n = 1; n <= 10; n++) {
    await see(page, `Esercitazione, ${n} di 10`);
    if (n === 6) await inspect(page, "esercitazione-campi");
    await press(page, "Sì");
  }
  await see(page, "Errori trovati:");
  await inspect(page, "esercitazione-esito");
});

test("every screen is accessible in an empty folder", async () => {
  const page = await browse();
  const { address, origin } = await serve(folder());
  await page.goto(address);
  const paths = [
    "documenti",
    "scadenze",
    "ditta",
    "modello",
    "corso/3/codice",
    "esercitazione",
    "registri",
    "confronto",
  ];
  for (const path of [...paths, "non-esiste"]) {
    expect((await page.goto(`${origin}/${path}`)).status(), path).toBe(paths.includes(path) ? 200 : 404);
    await inspect(page, `vuoto-${path.replaceAll("/", "-")}`);
  }
});

test("a model is chosen, reads the samples, and is compared with another; its log is followed step by step", async () => {
  const reply = () => ({ content: JSON.stringify(filled({ alla_scadenza: "finisce da solo" })) });
  const model = await fakeServer({ kind: "ollama", models: ["piccolo", "grande"], reply });
  const page = await browse();
  const { address, origin } = await serve(folder(), ["--server", model.url]);
  await page.goto(address);
  await follow(page, "Modello");
  await page.locator("li", { hasText: "grande" }).getByRole("button").click();
  await see(page, "I contratti li legge grande.");
  await page.locator("progress").waitFor({ state: "detached" });
  await inspect(page, "modello");

  await follow(page, "Documenti");
  await press(page, "Prova con i tre esempi");
  await see(page, "letto da grande");
  await inspect(page, "cancello-dubbi");

  await page.goto(`${origin}/confronto`);
  await page.locator("[name=primo]").fill("piccolo");
  await page.locator("[name=secondo]").fill("grande");
  await page.locator("main .primary").click();
  await page.locator("a.row").click();
  await page.frameLocator("iframe").getByText("piccolo").first().waitFor();
  await inspect(page, "rapporto");

  await page.goto(`${origin}/registri`);
  await page.locator("a.row").last().click();
  await follow(page, "Avanti");
  await page.waitForURL(/passo=/);
  await see(page, "Passo 2 di");
  await follow(page, "Mostra tutto");
  await page.waitForURL(/passo=tutti/);
  await inspect(page, "registro");

  await model.close();
  await page.goto(`${origin}/modello`);
  await page.getByRole("button", { name: /^Controlla il computer/ }).click();
  await page.locator(".bad").first().waitFor();
  await inspect(page, "modello-spento");
});
