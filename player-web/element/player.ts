// The element's life: which film it shows, when it loads it, and when it lets go.

import { type ExportOptions, exportFilm } from "../../export-web/client.ts";
import { messageOf } from "../worker/protocol.ts";
import { ReflectingElement } from "./attributes.ts";
import { loadEngine } from "./hiring.ts";
import { Intake } from "./intake.ts";
import type { ParameterValue } from "./parameters.ts";
import { type Owner, Projector } from "./projector.ts";
import { save } from "./saving.ts";
import { Script } from "./script.ts";
import { Shadow } from "./shadow.ts";
import { download, downloadText, isPython, record } from "./sources.ts";
import { ERROR, type Notice, type Status } from "./status.ts";

/** The attributes that are one of the engine's settings. */
const SWITCHES = {
  controls: "controls",
  loop: "looping",
  slides: "slides",
  orbit: "orbit",
  transparent: "transparent",
  muted: "muted",
};
const reducedMotion = () => matchMedia("(prefers-reduced-motion: reduce)");

/**
 * Plays a manimgx film: a recorded take, or Python source that it runs in a worker.
 *
 * @tag manimgx-player
 * @attr {string} src - A take, or a Python file whose name ends in `.py`.
 * @attr {string} poster - A picture to show until the film is played or moved.
 * @attr {string} alt - What the film shows, for those who cannot see it.
 * @attr {number} width
 * @attr {number} height
 * @attr {boolean} controls
 * @attr {string} controlslist - Any of `nodownload` and `nofullscreen`.
 * @attr {boolean} autoplay
 * @attr {boolean} loop
 * @attr {boolean} muted
 * @attr {boolean} slides - Stop at each section.
 * @attr {boolean} orbit - Let the viewer take the camera.
 * @attr {boolean} transparent - Leave out the film's background.
 * @attr {"auto" | "cpu" | "gpu"} renderer
 * @attr {"eager" | "lazy"} loading
 * @attr {string} scene - Which of the source's scenes to run.
 * @attr {string} packages - Python packages to install first, separated by spaces.
 * @attr {number} timeout - The seconds for which a scene may run.
 * @fires {ErrorEvent} error - The film cannot be loaded, or its scene failed.
 * @fires {CustomEvent<string>} print - The scene printed something.
 * @fires {Event} takechange - A take has come on screen: the first, or a newer one.
 * @fires {Event} sectionchange - Another section is on screen.
 * @fires {Event} scenechange - The viewer chose another scene.
 * @fires {Event} parameterchange - The viewer changed a parameter.
 * @cssprop --manimgx-accent - The timeline, and whatever is switched on.
 * @cssprop --manimgx-ink - Text and icons.
 * @cssprop --manimgx-panel - What lies behind them.
 * @csspart canvas
 * @csspart poster
 * @csspart parameters
 */
export class ManimgxPlayer extends ReflectingElement {
  static readonly observedAttributes = [
    ...Object.keys(SWITCHES),
    ..."src poster alt width height renderer loading controlslist scene packages".split(" "),
  ];

  readonly #shadow = new Shadow(this);
  readonly #script = new Script(this, this.#shadow.parameters, () => this.#isLive() && this.#refresh());
  #intake = new Intake();
  /** Each ends what it names: being in a page, holding an engine, saving a video. */
  #connection?: AbortController;
  #projection?: AbortController;
  #saving?: AbortController;
  #needed = false;
  #stale = false;
  /** The film has been neither played nor moved, so it may autoplay and its poster shows. */
  #untouched = true;

  /** Python source, in place of `src` or a child script. An edit keeps the place. */
  get source(): string {
    return this.#script.source;
  }
  set source(source: string | null | undefined) {
    this.#script.given = source ?? undefined;
    this.#intake.fed = false;
    this.#refresh();
  }

  /** The names of the source's scenes. */
  get scenes(): string[] {
    return [...this.#intake.scenes.names];
  }

  get scene(): string {
    const [{ names, chosen }, asked] = [this.#intake.scenes, this.getAttribute("scene")];
    return asked && (names.length === 0 || names.includes(asked)) ? asked : chosen;
  }
  set scene(name: string) {
    this.setAttribute("scene", name);
  }

  /** The values of the scene's parameters. Setting some records the film again, and keeps the place. */
  get parameters(): Record<string, ParameterValue> {
    return this.#script.values;
  }
  set parameters(values: Record<string, ParameterValue>) {
    this.#script.values = values;
  }

  get currentSrc(): string {
    return this.#intake.fed || this.#script.given !== undefined ? "" : this.src;
  }

  get networkState(): number {
    if (this.error && !this.status.size) return 3;
    return !this.#projection ? 0 : this.status.complete || this.error ? 1 : 2;
  }

  /** Loads the film again, from its start. */
  load(): void {
    if (this.#projection) this.fire("emptied");
    this.#close();
    this.#intake = new Intake();
    this.#script.fetched = undefined;
    this.#script.shown(undefined);
    this.#untouched = true;
    this.#showPoster(this.poster);
    this.#refresh();
  }

  /**
   * Plays a take from bytes, which may be cut anywhere. After one take's end, or with `fresh`, they start
   * a newer take, which replaces the shown one without losing the place. `null` says that no more will come.
   */
  feed(bytes: ArrayBuffer | ArrayBufferView | null, { fresh = false } = {}): void {
    if (bytes === null) this.#intake.finish();
    else {
      const view = ArrayBuffer.isView(bytes) ? bytes : new Uint8Array(bytes);
      if (fresh || !this.#intake.fed || this.status.betweenTakes) this.#intake.begin();
      this.#intake.fed = true;
      this.#intake.feed(new Uint8Array(view.buffer, view.byteOffset, view.byteLength).slice());
    }
    this.need();
  }

  /** For a director of your own, beside `feed`: shows its scenes, its progress or its failure. */
  tell(notice: Notice): void {
    if ("failure" in notice) this.#intake.fail(notice.failure, ERROR.decode);
    else this.#intake.tell(notice);
    this.need();
  }

  /** Makes an MP4 of the film, with its sound, in a worker. It waits for a take that is still arriving. */
  async export(options: ExportOptions = {}): Promise<Blob> {
    this.need();
    while (this.#projection && !this.status.betweenTakes && !this.error && !options.signal?.aborted) {
      await new Promise((resolve) => setTimeout(resolve, 50));
    }
    options.signal?.throwIfAborted();
    if (this.error || !this.status.size) throw new Error(this.error?.message ?? "There is no film to export.");
    return exportFilm(new Uint8Array(await new Blob(this.#intake.take as BlobPart[]).arrayBuffer()), options);
  }

  /** @private */
  connectedCallback(): void {
    if (this.#connection) return;
    this.#connection = new AbortController();
    const { signal } = this.#connection;
    // A page may have set properties before the element was defined, and those hide the real ones.
    for (const [name, value] of Object.entries(this)) {
      if (name in ManimgxPlayer.prototype && Reflect.deleteProperty(this, name)) Reflect.set(this, name, value);
    }
    const approach = new IntersectionObserver((entries) => entries.at(-1)?.isIntersecting && this.need(), {
      rootMargin: "400px",
    });
    approach.observe(this);
    let { child } = this.#script;
    const edits = new MutationObserver(() => {
      if (child !== this.#script.child) this.#refresh();
      child = this.#script.child;
    });
    edits.observe(this, { childList: true, characterData: true, subtree: true });
    signal.addEventListener("abort", () => {
      approach.disconnect();
      edits.disconnect();
    });
    const { root, poster } = this.#shadow;
    const observe = () => this.#observe();
    for (const type of ["focusin", "focusout"]) root.addEventListener(type, () => queueMicrotask(observe), { signal });
    poster.addEventListener("error", () => this.#showPoster(""), { signal });
    this.addEventListener("fullscreenchange", observe, { signal });
    reducedMotion().addEventListener("change", observe, { signal });
    this.#observe();
    this.#refresh();
  }

  /** @private */
  disconnectedCallback(): void {
    // An element that is only being moved is back before this runs.
    queueMicrotask(() => {
      if (this.isConnected) return;
      this.pause();
      const { time } = this.status;
      this.#connection?.abort();
      this.#connection = undefined;
      this.#close();
      this.status = { ...this.status, time };
    });
  }

  /** @private */
  attributeChangedCallback(name: string, old: string | null, value: string | null): void {
    if (name === "src") {
      this.#script.given = undefined;
      this.load();
    } else if (old === value) return;
    else if (name in SWITCHES) this.configure({ [SWITCHES[name as keyof typeof SWITCHES]]: value !== null });
    else if (name === "alt") this.#shadow.describe(value);
    else if (name === "poster") this.#showPoster(this.#untouched ? this.poster : "");
    else if (name === "renderer") this.projector?.screen.choose(this.renderer);
    else if (name === "width" || name === "height") this.#shadow.size(this.width, this.height, this.status.size);
    else if (name === "controlslist") this.#observe();
    else if (name === "loading") this.#open();
    else if (this.#isLive()) {
      if (name === "scene" && this.status.size) this.currentTime = 0;
      this.#refresh();
    }
    if (name === "controls") this.#script.showForm();
  }

  /** @private */
  protected get errorCode(): number {
    return this.#intake.errorCode;
  }

  /** @private */
  protected need(): void {
    this.#needed = true;
    this.#open();
  }

  /** @private */
  protected override publish(next: Status, shown: boolean, provisional = false): void {
    const last = this.status;
    super.publish(next, shown, provisional);
    this.#shadow.show(next);
    if (!next.paused || next.seeks > 0) this.#untouched = false;
    if (next.size && next.settings.poster && !this.#untouched && shown) this.#showPoster("");
    // The viewer can switch these two in the menu.
    if (next.settings.looping !== last.settings.looping) this.loop = next.settings.looping;
    if (next.settings.slides !== last.settings.slides) this.slides = next.settings.slides;
    if (next.takes !== last.takes) {
      this.#shadow.size(this.width, this.height, next.size);
      this.#script.shown(this.#isLive() ? this.projector?.engine.note("parameters") : undefined);
    }
    const ready = next.size && !last.size;
    if (ready && this.autoplay && this.#untouched && !reducedMotion().matches) this.playUnasked();
  }

  #showPoster(address: string): void {
    this.#shadow.showPoster(address, this.loading);
    this.configure({ poster: address !== "" });
  }

  /** Tells the engine what the page alone knows. */
  #observe(): void {
    const allows = (control: string) => !this.getAttribute("controlslist")?.includes(`no${control}`);
    this.configure({
      focused: this.#shadow.root.querySelector(".control:focus-visible") !== null,
      exporting: allows("download") ? this.#saving !== undefined : null,
      fullscreen: allows("fullscreen") && document.fullscreenEnabled ? this.matches(":fullscreen") : null,
      reducedMotion: reducedMotion().matches,
    });
  }

  /** Whether the film comes from Python. */
  #isLive(): boolean {
    const { given, child } = this.#script;
    return !this.#intake.fed && (given !== undefined || (this.src ? isPython(this.src) : child !== undefined));
  }

  /** Reads the film's source again, once, after all that is being changed has been. */
  #refresh(): void {
    this.#stale = true;
    queueMicrotask(() => this.#open());
  }

  #open(): void {
    if (!this.#connection || (this.loading === "lazy" && !this.#needed)) return;
    const hasSource = this.currentSrc !== "" || this.#isLive();
    if (!this.#projection && (hasSource || this.#intake.hasPending)) {
      this.#projection = new AbortController();
      this.fire("loadstart");
      const { signal } = this.#projection;
      this.#project(signal).catch((error) => signal.aborted || this.#owner.crash(error));
    }
    const stale = this.#stale;
    this.#stale = false;
    if (stale && hasSource) void this.#read(this.#intake, this.#intake.begin());
  }

  #close(): void {
    this.#intake.disconnect();
    this.#saving?.abort();
    this.#projection?.abort();
    this.#projection = this.projector = undefined;
    this.forget();
    this.#shadow.show(this.status);
  }

  async #project(signal: AbortSignal): Promise<void> {
    const painter = await loadEngine();
    if (signal.aborted) return;
    const projector = new Projector(painter, this.#shadow, signal, this.#owner);
    this.projector = projector;
    projector.screen.choose(this.renderer);
    projector.change((engine, time) => {
      engine.configure(time, this.status.settings);
      if (this.status.time > 0) engine.seek(time, this.status.time);
      if (!this.status.paused) engine.play(time);
      for (const change of this.#intake.connect(projector)) change(engine, time);
    });
  }

  async #read(intake: Intake, signal: AbortSignal): Promise<void> {
    const { src, currentSrc } = this;
    if (currentSrc && !isPython(src)) return download(src, signal, intake);
    if (currentSrc && this.#script.fetched === undefined) {
      const text = await downloadText(src, signal, intake);
      if (text === undefined) return;
      this.#script.fetched = text;
    }
    const print = (detail: string) => this.fire(new CustomEvent("print", { detail }));
    record(this.#script.job(isPython(src) ? src : document.baseURI), signal, intake, print);
  }

  async #save(): Promise<void> {
    this.#saving = new AbortController();
    const { signal } = this.#saving;
    const name = this.scene || /([^/.]+)\.take\b/i.exec(this.src)?.[1] || "film";
    const tell = (notice: Notice) => this.projector?.change((engine, time) => engine.tell(time, notice));
    this.#observe();
    await save(name, (onProgress) => this.export({ signal, onProgress }), signal, tell);
    this.#saving = undefined;
    this.#observe();
  }

  readonly #owner: Owner = {
    hear: (status, shown) => this.publish(status, shown),
    mute: () => this.configure({ muted: true }),
    crash: (error) => {
      const failure = { message: `The player could not run: ${messageOf(error)}` };
      this.#intake.fed = false;
      this.#intake.errorCode = this.projector ? ERROR.decode : ERROR.notSupported;
      this.#intake.disconnect();
      this.#projection?.abort();
      this.projector = undefined;
      this.publish({ ...this.status, size: null, failure, failures: this.status.failures + 1 }, false);
      this.pause();
      this.#shadow.showFailurePlainly();
    },
    serve: (request) => {
      if ("scene" in request) {
        this.#script.chooseScene(request.scene);
        this.fire("scenechange");
      } else if ("fullscreen" in request) {
        (request.fullscreen ? this.requestFullscreen() : document.exitFullscreen()).catch(() => undefined);
      } else if (request.export) void this.#save();
      else this.#saving?.abort();
    },
  };
}
