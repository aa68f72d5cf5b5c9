// The page's script. The server draws every page; this adds what only a browser can do.
import { pickOnPages } from "./drawn.ts";
import { sendForms } from "./forms.ts";
import { runGate } from "./gate.ts";
import { keepAlive } from "./live.ts";
import { runOffice } from "./office.ts";
import { pickInText } from "./picking.ts";
import { showKeptToast } from "./toast.ts";
import { keepTyping } from "./typing.ts";
import { takeFiles } from "./upload.ts";

for (const start of [
  showKeptToast,
  keepTyping,
  sendForms,
  takeFiles,
  runGate,
  pickInText,
  pickOnPages,
  runOffice,
  keepAlive,
])
  start();

// The Back button may bring back a page as it was left, with values that are no longer true.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
