import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { officeFolder, openOffice, peekOffice } from "../../lib/office/database.ts";
import { REQUESTS } from "../../lib/office/exam/requests.ts";
import { faithful } from "../office/support.ts";
import { folder } from "../support/command.ts";
import { readyDatabase } from "../support/database.ts";
import { fakeServer } from "../support/fake-server.ts";
import { downloads, snapshot } from "../tidy/support.ts";
import { CLEANING, openPage } from "./support.ts";

/** What the pattern's group catches, once the page shows it. */
const seen = ({ get }, path, pattern) =>
  vi.waitFor(async () => (pattern.exec((await get(path)).text) ?? expect.unreachable())[1], { timeout: 100_000 });

test("a question at the office's gate is answered once, by its own buttons, and holds up no other work", async () => {
  const [work, model] = [folder(), await fakeServer({ reply: faithful })];
  await readyDatabase(officeFolder(work));
  const page = await openPage(work, { server: model.url });
  const asked = () => seen(page, "/ufficio", /id="domanda-([\w-]+)"/);
  await page.post("/ufficio/messaggio", { testo: REQUESTS["compito per venerdì"].message });
  const id = await asked();
  expect((await page.post("/ufficio/messaggio", { testo: "/memo x" })).errore).toContain("messaggio di prima");
  await page.upload("pulizie.txt", CLEANING);
  expect(await page.read()).toHaveLength(1);
  expect((await peekOffice(work)).voci).toEqual([]);
  await page.post("/ufficio/risposta", { id, si: 1 });
  await seen(page, "/ufficio", /(<strong>Telefonare alla banca)/);

  await vi.waitFor(
    async () => expect(await page.post("/ufficio/messaggio", { testo: "/memo <img src=x>" })).toEqual({}),
    100_000,
  );
  await asked();
  expect((await page.get("/ufficio")).text).toContain("&lt;img src=x&gt;");
  expect((await page.post("/ufficio/risposta", { id, si: 1 })).errore).toContain("già chiusa");
  await page.close();
  const database = await openOffice(work);
  await database.close();
  expect(database.office.voci).toMatchObject([{ data: "2026-10-16" }]);
});

test("a folder's plan moves nothing until it is approved as it was shown, and can be undone", async () => {
  const { path, home, work } = downloads({ "mare.jpg": "1", "nota.txt": "Due righe senza titolo." });
  const [before, page] = [snapshot(path), await openPage(work)];
  const version = () => seen(page, "/riordino", /name="versione" value="(\w+)"/);
  expect((await page.post("/riordino/piano", { cartella: home })).errore).toContain("cartella personale");
  await page.post("/riordino/piano", { cartella: "~/Download" });
  const first = await version();
  const note = await seen(page, "/riordino", /Restano dove sono.*?action="([^"]+)"/s);
  await page.post(note, { cartella: "Altro", nome: "../appunti" });
  expect((await page.post("/riordino/applica", { versione: first })).errore).toContain("sono cambiati");
  expect(snapshot(path)).toEqual(before);
  await page.post("/riordino/applica", { versione: await version() });
  const cartella = await seen(page, "/riordino", /name="cartella" value="([^"]+)".*File spostati: 2/s);
  expect(["Immagini/mare.jpg", "Altro/appunti.txt"].map((file) => existsSync(join(path, file)))).toEqual([true, true]);
  await vi.waitFor(async () => expect(await page.post("/riordino/annulla", { cartella })).toEqual({}), 100_000);
  await seen(page, "/riordino", /(al loro posto: 2)/);
  expect(snapshot(path)).toEqual(before);
});
