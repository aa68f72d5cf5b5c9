// Files and folders, dropped anywhere on the page or chosen with a button.
import { LIMITS, MB } from "../../documents/limits.ts";
import { on, one } from "./dom.ts";
import { follow, post } from "./forms.ts";
import { toast } from "./toast.ts";

type Named = [path: string, file: File];

/** More would be somebody's whole disk, dropped by mistake. */
const MOST_FILES = 2000;

async function collect(entry: FileSystemEntry, into: Named[]): Promise<void> {
  if (entry.name.startsWith(".") || into.length > MOST_FILES) return;
  if (entry.isFile) {
    into.push([entry.fullPath, await new Promise<File>((...ends) => (entry as FileSystemFileEntry).file(...ends))]);
    return;
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  // A folder gives its entries a hundred at a time.
  for (;;) {
    const entries = await new Promise<FileSystemEntry[]>((...ends) => reader.readEntries(...ends));
    if (entries.length === 0) return;
    for (const inner of entries) await collect(inner, into);
  }
}

async function upload(files: Named[]): Promise<void> {
  if (files.length > MOST_FILES)
    return toast(`Sono più di ${MOST_FILES} file: scegli la sola cartella dei contratti.`, "lasting bad");
  const refused: string[] = [];
  for (const [index, [path, file]] of files.entries()) {
    toast(`Ricevo ${index + 1} di ${files.length}: ${file.name}`, "lasting");
    const { errore } =
      file.size > LIMITS.fileBytes
        ? { errore: `supera i ${LIMITS.fileBytes / MB} MB. Dividilo, o salvane una copia più leggera.` }
        : await post(`/documenti/file?${new URLSearchParams({ nome: path })}`, file);
    if (errore) refused.push(`«${file.name}»: ${errore}`);
  }
  const reply = refused.length < files.length || files.length === 0 ? await post("/documenti/leggi", "") : {};
  // A refusal must be read, so the gate does not open over it.
  await follow(refused.length > 0 ? { vai: "/documenti", errore: refused.slice(0, 5).join("\n") } : reply);
}

async function dropped(transfer: DataTransfer): Promise<void> {
  const items = [...transfer.items].filter(({ kind }) => kind === "file");
  const files: Named[] = [];
  // What comes from another program, as a mail's attachment does, may be a file with no place on disk.
  for (const [entry, file] of items.map((item) => [item.webkitGetAsEntry(), item.getAsFile()] as const)) {
    if (entry) await collect(entry, files);
    else if (file) files.push([file.name, file]);
  }
  await upload(files);
}

export function takeFiles(): void {
  const isForUs = ({ dataTransfer, target }: DragEvent): boolean =>
    Boolean(dataTransfer?.types.includes("Files")) && !(target instanceof HTMLInputElement && target.type === "file");
  for (const name of ["dragover", "dragleave", "drop"] as const) {
    addEventListener(name, (event) => {
      if (!isForUs(event)) return;
      event.preventDefault();
      document.body.classList.toggle("dragging", name === "dragover");
      if (name !== "drop") return;
      // On a task's page, or the office's, the files are not contracts.
      const own = one<HTMLInputElement>("#leggi [type=file]");
      if (own) {
        own.files = event.dataTransfer?.files ?? null;
        return own.form?.requestSubmit();
      }
      dropped(event.dataTransfer as DataTransfer).catch(() =>
        toast("Non riesco ad aprire uno dei file. Prova con «Scegli i file».", "lasting bad"),
      );
    });
  }
  on<HTMLInputElement>("change", "[data-upload]", async (input) => {
    await upload([...(input.files ?? [])].map((file) => [file.webkitRelativePath || file.name, file]));
    input.value = "";
  });
}
