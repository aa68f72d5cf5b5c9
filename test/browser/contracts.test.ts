import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folder, SAMPLES } from "../support/command.ts";
import { docx, pdf, scan } from "../support/formats.ts";
import { archiveIn, CLEANING } from "../web/support.ts";
import { browse, drop, follow, inspect, press, see, serve } from "./support.ts";

const sample = (name) => readFileSync(join(SAMPLES, `${name}.txt`), "utf8");

test("a new user drops three files, corrects one by a click, approves, restarts, and finds the deadline and its letter", async () => {
  const [work, page] = [folder(), await browse()];
  let server = await serve(work);
  await page.goto(server.address);
  await see(page, "leggo con le sole regole");
  await drop(page, {
    "1-pulizie.pdf": await pdf(sample("pulizie")),
    "2-vigilanza.pdf": await scan(CLEANING.replace("PULIZIA", "VIGILANZA").replace("31 gennaio", "30 giugno")),
    "3-gestionale.docx": docx(sample("gestionale")),
  });

  await see(page, "1-pulizie.pdf · letto con le sole regole");
  await page.locator("#campo-preavviso > summary").click();
  await page.getByRole("link", { name: "45 giorni" }).click();
  await inspect(page, "cancello-pdf");
  await press(page, "Usa");
  await see(page, "Corretto. Va ancora confermato.");
  expect(existsSync(join(work, "uscita/scadenze.json"))).toBe(false);
  await press(page, "Sì, conferma");
  await see(page, "2-vigilanza.pdf · letto");
  await inspect(page, "cancello-scansione");
  await press(page, "Sì, conferma");
  await see(page, "3-gestionale.docx · letto");
  await inspect(page, "cancello-word");
  await press(page, "Sì, conferma");
  await page.waitForURL("**/scadenze");

  await server.kill();
  await see(page, "Il programma non risponde più");
  await inspect(page, "spento");
  server = await serve(work);
  await page.goto(server.address);
  await inspect(page, "scadenze");
  expect(archiveIn(work)).toHaveLength(3);
  await follow(page, /pulizia degli uffici/);
  // 31 January less the 45 days that were clicked.
  await see(page, "17 dicembre 2026");
  await inspect(page, "contratto");
  await press(page, "Prepara la disdetta");
  await see(page, "Oggetto:");
  await inspect(page, "lettera");
  const [saved] = await Promise.all([page.waitForEvent("download"), follow(page, /Word/)]);
  expect(saved.suggestedFilename()).toMatch(/\.docx$/);
});

test("the gate works by keyboard alone, and no stray key approves", async () => {
  const [work, page] = [folder({ "contratti/pulizie.txt": CLEANING }), await browse()];
  await page.goto((await serve(work)).address);
  async function tabTo(selector) {
    // Tab passes over the gate's yes while it is still disabled.
    await page.locator(`${selector}:not(:disabled)`).first().waitFor();
    const isReached = async () => (await page.locator(`${selector}:focus`).count()) > 0;
    for (let tabs = 0; tabs < 80 && !(await isReached()); tabs++) await page.keyboard.press("Tab");
    expect(await isReached(), selector).toBe(true);
    await page.keyboard.press("Enter");
  }
  await tabTo("button.primary");
  await page.locator("#conferma .primary:enabled").waitFor();
  for (const key of ["Enter", "Space", "s", "y", "Enter"]) await page.keyboard.press(key);
  await tabTo("#campo-preavviso > summary");
  await page.keyboard.press("Tab");
  await page.keyboard.type("tre mesi");
  await page.reload();
  expect(await page.locator("#correggi-preavviso [name=valore]").inputValue()).toBe("tre mesi");
  await tabTo("#conferma .primary");
  await see(page, "Hai cominciato una correzione senza applicarla");
  await page.keyboard.press("Enter");
  await see(page, "Corretto.");
  expect(existsSync(join(work, "uscita/scadenze.json"))).toBe(false);
  await tabTo("#conferma .primary");
  await page.waitForURL("**/scadenze");
  expect(archiveIn(work)[0].dati.preavviso).toEqual({ n: 3, unita: "mesi" });
});

test("words dragged over on a drawn page become a value", async () => {
  const [work, page] = [folder({ "contratti/pulizie.pdf": await pdf(CLEANING) }), await browse()];
  await page.goto((await serve(work)).address);
  await press(page, "Leggi");
  const { x, y, width, height } = await page.getByRole("link", { name: "30 giorni" }).boundingBox();
  await page.mouse.move(x - 15, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width - 3, y + height / 2, { steps: 4 });
  await page.mouse.up();
  await see(page, "entro 30 giorni");
  await page.locator("#pick select").selectOption("preavviso");
  await press(page, "Usa");
  await expect.poll(() => page.locator("#campo-preavviso > summary").innerText()).toContain("30 giorni");
});

test("an order is joined to its terms, a bad file is explained, and a contract is typed in and kept", async () => {
  const work = folder({
    "contratti/condizioni.txt":
      "CONDIZIONI GENERALI DI NOLEGGIO\nIl contratto dura 24 mesi dalla data indicata nell'ordine e si rinnova tacitamente di anno in anno, salvo disdetta almeno 3 mesi prima della scadenza.",
    "contratti/ordine.txt":
      "ORDINE DI NOLEGGIO\nIl contratto decorre dal 1 marzo 2025. Valgono le condizioni generali di noleggio.",
    "contratti/rotto.pdf": "%PDF-1.7 e poi niente",
  });
  const page = await browse();
  const { address, origin } = await serve(work);
  await page.goto(address);
  await press(page, "Leggi");
  await see(page, "condizioni.txt · letto");
  await inspect(page, "cancello-incompleto");
  await page.goto(`${origin}/documenti`);
  await see(page, "Non riesco a leggerli");
  expect(await page.locator("main").innerText()).not.toContain("di essere lett");
  await inspect(page, "documenti");
  await follow(page, /ordine.txt/);
  await page.getByText("Unisci a un altro documento").click();
  await press(page, "Unisci");
  await see(page, "un solo contratto");
  await inspect(page, "cancello-uniti");
  await press(page, "Sì, conferma");
  await see(page, "28 novembre 2026");

  await page.goto(`${origin}/scadenze`);
  await page.getByText("Aggiungi un contratto senza file").click();
  await page.getByLabel("Come vuoi chiamarlo?").fill("Acqua in boccioni");
  await press(page, "Scrivi i dati");
  await see(page, "i dati li scrivi tu");
  await inspect(page, "cancello-senza-file");
  for (const [field, value] of Object.entries({
    tipo: "si_rinnova",
    scadenza: "31/12/2026",
    preavviso: "2 mesi",
    rinnovo: "1 anno",
  })) {
    const control = page.locator(`#campo-${field}[open] [name=valore]`).first();
    await (field === "tipo" ? control.selectOption(value) : control.fill(value));
    await page.locator(`#correggi-${field} button`).click();
    await page.locator(`#campo-${field}:not(.lacking)`).waitFor();
  }
  await press(page, "Sì, conferma");
  await page.waitForURL("**/scadenze");
  await inspect(page, "scadenze-urgenti");
  await page.getByLabel("Cerca un contratto").fill("boccioni");
  await press(page, "Cerca");
  await page.waitForURL(/cerca=/);
  await inspect(page, "ricerca");
  await follow(page, /Acqua in boccioni/);
  await see(page, "31 ottobre 2026");
  await page.getByRole("button", { name: /^Lo teniamo/ }).click();
  await expect.poll(() => archiveIn(work).at(-1).storia.length).toBe(2);
  await inspect(page, "contratto-tenuto");
});
