// The element's insides. They are built node by node and styled by a constructed sheet, which a
// strict Content-Security-Policy allows.

import type { Status } from "./status.ts";

const CSS = `
:host {
  display: block; position: relative; min-width: 0; min-height: 0; max-width: 100%; box-sizing: border-box;
  aspect-ratio: 16 / 9; contain: size layout; contain-intrinsic-width: 640px;
  -webkit-tap-highlight-color: transparent;
}
:host([hidden]), [hidden] { display: none !important; }
.frame, canvas, img { position: absolute; inset: 0; width: 100%; height: 100%; border-radius: inherit; }
.frame { user-select: none; -webkit-user-select: none; touch-action: manipulation; }
.frame.blank { background: #000; }
:host([transparent]) .frame { background: none; }
:host([orbit]) .frame { touch-action: pan-y; }
img { object-fit: contain; }
.control {
  position: absolute; box-sizing: border-box; margin: 0; padding: 0; border: 0; border-radius: 99px;
  appearance: none; background: none; cursor: inherit; forced-color-adjust: none;
}
[role=menu] .control { border-radius: 7px; }
input.control { touch-action: none; }
.control::-webkit-slider-thumb { opacity: 0; }
.control::-moz-range-thumb { opacity: 0; }
:focus-visible { outline: 2px solid var(--manimgx-accent, #2ba3c7); outline-offset: -2px; }
.unseen { position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%); }
.theme {
  color: var(--manimgx-ink, #0000); background: var(--manimgx-panel, #0000);
  border-color: var(--manimgx-accent, #0000); transition: 1ms; forced-color-adjust: none;
}
.plain { position: absolute; inset: 0; display: grid; place-content: center; padding: 1em; }
.plain, details { color: var(--manimgx-ink, #f4f6f9); background: var(--manimgx-panel, #191c23f0); }
.plain, details { font: 13px/1.4 system-ui, sans-serif; color-scheme: dark; }
details {
  position: absolute; top: 10px; right: 10px; max-width: calc(100% - 44px); max-height: calc(100% - 84px);
  overflow: auto; padding: 6px 12px; border-radius: 12px; box-shadow: inset 0 0 0 1px #8884;
  accent-color: var(--manimgx-accent, #58c4dd);
}
summary { cursor: pointer; padding: 3px 0; }
label { display: grid; grid-template-columns: minmax(4em, 1fr) 110px 3em; gap: 8px; align-items: center; height: 30px; }
label > * { min-width: 0; margin: 0; font: inherit; }
[type=checkbox] { justify-self: start; }
select, [type=color] { height: 24px; padding: 0 4px; border: 0; border-radius: 6px; color: inherit; background: #8883; }
option { color: CanvasText; background: Canvas; }
label > span { text-align: right; font-variant-numeric: tabular-nums; }
`;

let sheet: CSSStyleSheet | undefined;

export function create<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/** Sets or removes an attribute, and touches nothing that is already right. */
export function mark(element: Element, name: string, value: string | boolean | null): void {
  if (value === null) element.removeAttribute(name);
  else if (element.getAttribute(name) !== String(value)) element.setAttribute(name, String(value));
}

export function say(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

const blankCanvas = () => create("canvas", { role: "img", part: "canvas", width: "1", height: "1" });

export class Shadow {
  readonly poster = create("img", { alt: "", hidden: "", part: "poster", draggable: "false" });
  canvas = blankCanvas();
  readonly bar = create("div");
  readonly menu = create("div", { role: "menu", "aria-label": "Options", hidden: "" });
  readonly frame = create(
    "div",
    { class: "frame blank", role: "group" },
    this.poster,
    this.canvas,
    this.bar,
    this.menu,
  );
  readonly parameters = create("details", { part: "parameters", hidden: "" });
  readonly captions = create("div", { class: "unseen", "aria-live": "polite", "aria-atomic": "true" });
  readonly alert = create("div", { class: "unseen", role: "alert" });
  readonly plain = create("div", { class: "plain", "aria-hidden": "true", hidden: "" });
  /** Wears the custom properties, so that they can be read, and tells of a change by a transition. */
  readonly theme = create("div", { class: "unseen theme" });
  readonly root: ShadowRoot;
  #size?: CSSStyleSheet;
  #sizeRule = "";

  constructor(host: HTMLElement) {
    if (!sheet) {
      sheet = new CSSStyleSheet();
      sheet.replaceSync(CSS);
    }
    this.root = host.attachShadow({ mode: "open", delegatesFocus: true });
    this.root.adoptedStyleSheets = [sheet];
    this.root.append(this.frame, this.parameters, this.captions, this.alert, this.plain, this.theme);
    this.describe(null);
  }

  describe(alt: string | null): void {
    mark(this.canvas, "aria-label", alt || "Animation");
    mark(this.frame, "aria-label", alt ? `Player: ${alt}` : "Player");
  }

  show({ caption, failure, cursor, size, settings }: Status): void {
    mark(this.frame, "tabindex", settings.controls || settings.slides ? "0" : null);
    if (!failure) this.plain.hidden = true;
    say(this.captions, caption);
    say(this.alert, failure?.message ?? "");
    this.frame.classList.toggle("blank", !size && !settings.poster);
    this.frame.style.cursor = cursor;
  }

  /** For when there is no engine to draw it. */
  showFailurePlainly(): void {
    this.plain.hidden = false;
    say(this.plain, this.alert.textContent);
  }

  showPoster(address: string, loading: "eager" | "lazy"): void {
    Object.assign(this.poster, { loading, hidden: !address });
    mark(this.poster, "src", address || null);
  }

  /** As on a video, the attributes give way to the page's CSS, and to the film's own proportions. */
  size(width: number, height: number, film: [number, number] | null): void {
    const ratio = width && height ? [width, height] : film;
    const rule = [width && `width:${width}px`, !width && height && `height:${height}px`];
    const text = `:host{${[...rule, ratio && `aspect-ratio:${ratio.join("/")}`].filter(Boolean).join(";")}}`;
    if (text === this.#sizeRule) return;
    if (!this.#size) {
      this.#size = new CSSStyleSheet();
      this.root.adoptedStyleSheets = [...this.root.adoptedStyleSheets, this.#size];
    }
    this.#sizeRule = text;
    this.#size.replaceSync(text);
  }

  /** Lays a blank canvas over the old one, which shows through until it is dropped. */
  addCanvas(): HTMLCanvasElement {
    const old = this.canvas;
    this.canvas = blankCanvas();
    this.canvas.ariaLabel = old.ariaLabel;
    old.ariaHidden = "true";
    old.after(this.canvas);
    return this.canvas;
  }

  dropOldCanvases(): void {
    for (const old of this.frame.querySelectorAll("canvas[aria-hidden]")) old.remove();
  }

  /** The address that a child of the element gives for one of the package's assets, if one does. */
  ownAsset(name: string): string | undefined {
    const links = this.root.host.querySelectorAll<HTMLLinkElement>(":scope > link[data-asset]");
    return [...links].find(({ dataset }) => dataset.asset === name)?.href;
  }

  /** The accent, the ink and the panel as RGBA bytes, each empty unless the page chose it. */
  colors(): [Uint8Array, Uint8Array, Uint8Array] {
    const style = getComputedStyle(this.theme);
    return [bytesOf(style.borderTopColor), bytesOf(style.color), bytesOf(style.backgroundColor)];
  }
}

function bytesOf(color: string): Uint8Array {
  const context = color && color !== "rgba(0, 0, 0, 0)" && new OffscreenCanvas(1, 1).getContext("2d");
  if (!context) return new Uint8Array();
  context.fillStyle = color;
  context.fillRect(0, 0, 1, 1);
  return new Uint8Array(context.getImageData(0, 0, 1, 1).data);
}
