// The office's chat: its microphone, and keeping the last line in sight.
import { on, one, whenDrawn } from "./dom.ts";
import { follow, post } from "./forms.ts";
import { toast } from "./toast.ts";

let recorder: MediaRecorder | undefined;

async function record(button: HTMLElement): Promise<void> {
  const stream = await navigator.mediaDevices.getUserMedia({ audio: true });
  const own = new MediaRecorder(stream);
  const limit = setTimeout(() => own.stop(), 1000 * Number(button.dataset.record));
  own.addEventListener("dataavailable", async ({ data }) => {
    clearTimeout(limit);
    for (const track of stream.getTracks()) track.stop();
    recorder = undefined;
    Object.assign(button, { textContent: "Registra", className: "" });
    const form = new FormData();
    form.set("file", data, "nota");
    await follow(await post("/ufficio/file", form));
  });
  own.start();
  recorder = own;
  Object.assign(button, { textContent: "Ferma e invia", className: "danger" });
}

export function runOffice(): void {
  on("click", "[data-record]", (button) => {
    if (recorder) return recorder.stop();
    record(button).catch(() => toast("Non posso usare il microfono. Concedi il permesso al browser.", "lasting bad"));
  });
  on<HTMLInputElement>("change", "[data-send]", (input) => input.form?.requestSubmit());
  let shown = "";
  whenDrawn(() => {
    const log = one("#battute");
    if (!log || log.textContent === shown) return;
    shown = log.textContent ?? "";
    log.scrollTop = log.scrollHeight;
    one(".asked")?.scrollIntoView({ block: "nearest" });
  });
}
