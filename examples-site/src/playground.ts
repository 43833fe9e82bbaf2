import "@manimgx/player";
import type { ManimgxPlayer } from "@manimgx/player";
import { find } from "./dom.ts";
import { Editor } from "./editor.ts";
import { films } from "./films.ts";
import first from "./first.py?raw";
import { pack, unpack } from "./link.ts";

/** Milliseconds without a key after which the scene runs. */
const PAUSE = 250;
const DRAFT = "manimgx-draft";

const player = find<ManimgxPlayer>("manimgx-player");
const auto = find<HTMLInputElement>("#auto");
const examples = find<HTMLSelectElement>("#examples");
const [notice, printed] = [find("#notice"), find("#printed")];
let timer: ReturnType<typeof setTimeout> | undefined;

function run(): void {
  clearTimeout(timer);
  notice.textContent = printed.textContent = "";
  editor.mark();
  player.source = editor.text;
}

function edit(): void {
  clearTimeout(timer);
  if (auto.checked) timer = setTimeout(run, PAUSE);
}

const editor = new Editor(find("#editor"), localStorage.getItem(DRAFT) ?? first, { edit, run });

/** Opens what the address names. A link's code is a stranger's, so it waits until it is asked to run. */
function open(): void {
  const link = new URLSearchParams(location.hash.slice(1));
  const [code, film] = [link.get("code"), films.find(({ name }) => name === link.get("film"))];
  if (code === null) {
    if (film) [editor.text, player.currentTime] = [film.source, 0];
    run();
  } else {
    try {
      editor.text = unpack(code);
      notice.textContent = "This scene came in a link. Read it, then press Run.";
    } catch (error) {
      notice.textContent = `The link could not be opened: ${(error as Error).message}.`;
    }
    clearTimeout(timer);
  }
  opened = editor.text;
}

/** What was last opened. Only what is typed over it becomes the draft, so that a link never replaces one. */
let opened = "";

function keepDraft(): void {
  if (editor.text === opened) return;
  localStorage.setItem(DRAFT, editor.text);
  opened = editor.text;
  history.replaceState(null, "", location.pathname);
}

examples.append(...films.map(({ name, title }) => new Option(title, name)));
examples.addEventListener("change", () => {
  keepDraft();
  history.replaceState(null, "", `#film=${examples.value}`);
  examples.value = "";
  open();
});
find("#editor").addEventListener("keyup", keepDraft);
find("#run").addEventListener("click", run);
find("#share").addEventListener("click", async () => {
  keepDraft();
  history.replaceState(null, "", `#code=${pack(editor.text)}`);
  try {
    await navigator.clipboard.writeText(location.href);
    notice.textContent = "The link is copied.";
  } catch {
    notice.textContent = "The link is in the address bar.";
  }
});
player.addEventListener("print", (event) => printed.append((event as CustomEvent<string>).detail));
player.addEventListener("error", ({ lineno, message }) => editor.mark({ line: lineno, message }));
addEventListener("hashchange", open);
addEventListener("pagehide", keepDraft);
open();
