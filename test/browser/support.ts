import { once } from "node:events";
import { createInterface } from "node:readline";
import axe from "axe-core";
import { chromium } from "playwright-core";
import { expect, onTestFinished } from "vitest";
import which from "which";
import { start } from "../support/command.ts";
import { TODAY } from "../web/support.ts";

/** `agente apri` in a process of its own. `kill` gives it no time to save anything. */
export async function serve(work, flags = [], env = {}) {
  const { child, done } = start(["apri", "--senza-browser", "--oggi", TODAY, ...flags], { cwd: work, env });
  const kill = () => {
    child.kill("SIGKILL");
    return done;
  };
  onTestFinished(kill);
  const [address] = await once(createInterface(child.stdout), "line");
  return { address, origin: new URL(address).origin, kill };
}

/** A tab in Chromium. The test fails if a script throws, the content policy blocks something, or a request leaves the page's server. */
export async function browse(options = {}) {
  const browser = await chromium.launch({
    executablePath: process.env.AGENTE_PROVA_CHROMIUM ?? which.sync("chromium"),
    args: ["--disable-gpu", "--disable-quic", "--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"],
  });
  const page = await browser.newPage({ viewport: { width: 1440, height: 800 }, locale: "it-IT", ...options });
  page.setDefaultTimeout(120_000);
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => /Content Security Policy/.test(message.text()) && faults.push(message.text()));
  page.on("request", (request) => request.url().startsWith("http://127.0.0.1:") || faults.push(request.url()));
  page.on("dialog", (dialog) => dialog.accept());
  onTestFinished(async () => {
    await browser.close();
    expect(faults).toEqual([]);
  });
  return page;
}

export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
export const follow = (page, name) => page.getByRole("link", { name }).first().click();

/** Words can be in sight before their page's script has run, so this waits for that too. */
export async function see(page, words) {
  await page.getByText(words).filter({ visible: true }).first().waitFor();
  await page.waitForLoadState();
}

/** Drops files on the page, as from the Finder. */
export function drop(page, files) {
  const encoded = Object.entries(files).map(([name, bytes]) => [name, Buffer.from(bytes).toString("base64")]);
  return page.evaluate((all) => {
    const dataTransfer = new DataTransfer();
    for (const [name, text] of all)
      dataTransfer.items.add(new File([Uint8Array.from(atob(text), (one) => one.charCodeAt(0))], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  }, encoded);
}

const LOOKS = [
  { name: "chiaro", colorScheme: "light", width: 1440 },
  { name: "scuro", colorScheme: "dark", width: 720 },
];

/** The screen is accessible and fits the window, light and wide, then dark and narrow. AGENTE_PROVA_FOTO names a folder for its pictures. */
export async function inspect(page, screen) {
  await page.evaluate(axe.source);
  for (const { name, colorScheme, width } of [...LOOKS].reverse()) {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    await page.setViewportSize({ width, height: 800 });
    const { violations } = await page.evaluate(() => globalThis.axe.run({ iframes: false }));
    const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
    expect
      .soft(
        serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
        `${screen}, ${name}`,
      )
      .toEqual([]);
    expect.soft(await page.evaluate(() => document.documentElement.scrollWidth), screen).toBeLessThanOrEqual(width);
    const folder = process.env.AGENTE_PROVA_FOTO;
    if (folder) await page.screenshot({ path: `${folder}/${screen}-${name}.png`, caret: "initial" });
  }
}
