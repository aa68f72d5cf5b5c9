import { join } from "node:path";
import { test } from "vitest";
import { REQUESTS } from "../../lib/office/exam/requests.ts";
import { server as tidyReader } from "../course/model-07.ts";
import { BILL, seeing, voiceStandIns } from "../office/support.ts";
import { agente, folder } from "../support/command.ts";
import { fakeServer } from "../support/fake-server.ts";
import { photo } from "../support/formats.ts";
import { TODAY } from "../web/support.ts";
import { browse, drop, follow, inspect, press, see, serve } from "./support.ts";

test("the office takes a typed message, a recording and a photo, each through its gate", async () => {
  const [cwd, model, page] = [folder(), await fakeServer({ reply: seeing }), await browse()];
  await agente(["ufficio", "--esempio", "--si", "--oggi", TODAY], { cwd });
  const env = voiceStandIns({ heard: REQUESTS["compito per venerdì"].message });
  await page.goto((await serve(cwd, ["--server", model.url], env)).address);
  await follow(page, "Ufficio");
  await see(page, "peso 2 su 3");
  await page.getByLabel("Il tuo messaggio").fill("/compito Riunione di studio | ogni lunedì alle 9");
  await page.keyboard.press("Enter");
  await see(page, "la volta dopo è lunedì 19 ottobre");
  await inspect(page, "ufficio-cancello");
  await press(page, "Sì");
  await page.locator("#cruscotto").getByText("ogni settimana").waitFor();

  await press(page, "Registra");
  await page.waitForTimeout(500);
  await press(page, "Ferma e invia");
  await see(page, "Ho sentito: «Devo telefonare alla banca venerdì»");
  await press(page, "No");
  await see(page, "Non l'ho scritto");

  await drop(page, { "bolletta.jpg": await photo(BILL) });
  await see(page, "confronta la data con il foglio");
  await press(page, "Sì");
  await page.locator("#cruscotto").getByText("Pagare la bolletta").waitFor();
  await inspect(page, "ufficio");
});

test("a folder's plan is corrected, applied and undone", async () => {
  const [cwd, model, page] = [folder(), await fakeServer(tidyReader), await browse()];
  await agente(["riordina", "download", "--esempio"], { cwd });
  await page.goto((await serve(cwd, ["--server", model.url])).address);
  await follow(page, "Riordino");
  await page.getByLabel("Quale cartella?").fill(join(cwd, "download"));
  await press(page, "Prepara il piano");
  await page.locator("li", { hasText: "senza titolo.txt" }).getByText("Cambia").click();
  await page.locator("details[open] select").selectOption("Altro");
  await inspect(page, "riordino");
  await press(page, "Salva nel piano");
  await see(page, "Lo hai scelto tu");
  await press(page, "Sposta 12 file");
  await see(page, "File spostati: 12");
  await press(page, "Annulla l'ultimo riordino");
  await see(page, "File riportati al loro posto: 12");
});
