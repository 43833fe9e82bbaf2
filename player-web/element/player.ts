// The element's life: which film it shows, when it loads it, and when it lets go.

import { type ExportOptions, exportFilm } from "../../export-web/client.ts";
import type { Engine } from "../pkg/engine.js";
import { ReflectingElement } from "./attributes.ts";
import { ERROR } from "./media.ts";
import { type Parameter, ParameterForm, type ParameterValue, parseParameters } from "./parameters.ts";
import { type Owner, Projector } from "./projector.ts";
import { save } from "./saving.ts";
import { mark, Shadow, say } from "./shadow.ts";
import { findGpu, loadEngine } from "./shared.ts";
import { download, type Inlet, isPython, record, request } from "./sources.ts";
import type { Failure, Notice, Status } from "./status.ts";

type Change = (engine: Engine, time: number) => void;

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
  readonly #form = new ParameterForm(this.#shadow.parameters, (name, value) => {
    this.parameters = { ...this.#values, [name]: value };
    this.fire("parameterchange");
  });
  /** Each ends what it names: being in a page, holding an engine, reading one take, saving a video. */
  #connection?: AbortController;
  #projection?: AbortController;
  #run?: AbortController;
  #saving?: AbortController;
  /** What waits for the engine. */
  #pending: Change[] = [];
  #near = false;
  #stale = false;
  #mayAutoplay = true;
  /** The bytes of the newest take, for export, and to bring back a fed film after a removal. */
  #take: Uint8Array[] = [];
  #fed = false;
  #source?: string;
  #fetched?: string;
  #scenes = { names: [] as string[], chosen: "" };
  #values: Record<string, ParameterValue> = {};
  #declared: Parameter[] = [];

  /** Python source, in place of `src` or a child script. An edit keeps the place. */
  get source(): string {
    return this.#source ?? this.#fetched ?? this.#script() ?? "";
  }
  set source(source: string | null | undefined) {
    this.#source = source ?? undefined;
    this.#fed = false;
    this.#refresh();
  }

  /** The names of the source's scenes. */
  get scenes(): string[] {
    return [...this.#scenes.names];
  }

  get scene(): string {
    return this.getAttribute("scene") ?? this.#scenes.chosen;
  }
  set scene(name: string) {
    this.setAttribute("scene", name);
  }

  /** The values of the scene's parameters. Setting some records the film again, and keeps the place. */
  get parameters(): Record<string, ParameterValue> {
    return { ...Object.fromEntries(this.#declared.map(({ name, value }) => [name, value])), ...this.#values };
  }
  set parameters(values: Record<string, ParameterValue>) {
    this.#values = { ...values };
    this.#showParameters();
    if (this.#isLive()) this.#refresh();
  }

  get currentSrc(): string {
    return this.#fed || this.#source !== undefined ? "" : this.src;
  }

  get networkState(): number {
    if (this.error && !this.status.size) return 3;
    return !this.#projection ? 0 : this.status.complete || this.error ? 1 : 2;
  }

  /** Loads the film again, from its start. */
  load(): void {
    if (this.#projection) this.fire("emptied");
    this.#close();
    this.forget();
    this.#fed = false;
    this.#fetched = undefined;
    this.#take = [];
    this.#mayAutoplay = true;
    this.#scenes = { names: [], chosen: "" };
    this.#declared = [];
    this.#showParameters();
    this.#refresh();
  }

  /**
   * Plays a take from bytes, which may be cut anywhere. After one take's end, or with `fresh`, they start
   * a newer take, which replaces the shown one without losing the place. `null` says that no more will come.
   */
  feed(bytes: ArrayBuffer | ArrayBufferView | null, { fresh = false } = {}): void {
    if (bytes === null) {
      this.#inlet.finish();
      return;
    }
    const view = ArrayBuffer.isView(bytes) ? bytes : new Uint8Array(bytes);
    const copy = new Uint8Array(view.buffer, view.byteOffset, view.byteLength).slice();
    if (fresh || !this.#fed || this.status.betweenTakes) this.#begin();
    this.#fed = true;
    this.#inlet.feed(copy);
    this.need();
  }

  /** Makes an MP4 of the film, with its sound, in a worker. It waits for a take that is still arriving. */
  async export(options: ExportOptions = {}): Promise<Blob> {
    this.need();
    while (!this.status.betweenTakes || this.#stale || this.#pending.length > 0 || !this.status.size) {
      options.signal?.throwIfAborted();
      if (this.error || !this.#projection) break;
      await new Promise((resolve) => setTimeout(resolve, 50));
    }
    if (this.error || !this.status.size) throw new Error(this.error?.message ?? "There is no film to export.");
    return exportFilm(new Uint8Array(await new Blob(this.#take as BlobPart[]).arrayBuffer()), options);
  }

  /** For a director of your own, beside `feed`: shows its scenes, its progress or its failure. */
  tell(notice: Notice): void {
    if ("failure" in notice) this.#inlet.fail(notice.failure, ERROR.decode);
    else this.#inlet.tell(notice);
    this.need();
  }

  connectedCallback(): void {
    if (this.#connection) return;
    this.#connection = new AbortController();
    const { signal } = this.#connection;
    // A page may have set properties before the element was defined, and those hide the real ones.
    for (const [name, value] of Object.entries(this)) {
      if (name in ManimgxPlayer.prototype && Reflect.deleteProperty(this, name)) Reflect.set(this, name, value);
    }
    const approach = new IntersectionObserver(
      (entries) => entries.some((entry) => entry.isIntersecting) && this.need(),
      { rootMargin: "400px" },
    );
    approach.observe(this);
    let script = this.#script();
    const edits = new MutationObserver(() => {
      if (script !== this.#script()) this.#refresh();
      script = this.#script();
    });
    edits.observe(this, { childList: true, characterData: true, subtree: true });
    signal.addEventListener("abort", () => {
      approach.disconnect();
      edits.disconnect();
    });
    const { root, poster } = this.#shadow;
    const observe = () => this.#observe();
    for (const type of ["focusin", "focusout"]) root.addEventListener(type, () => queueMicrotask(observe), { signal });
    poster.addEventListener("error", () => this.#showPoster(false), { signal });
    this.addEventListener("fullscreenchange", observe, { signal });
    reducedMotion().addEventListener("change", observe, { signal });
    this.#observe();
    this.#refresh();
  }

  disconnectedCallback(): void {
    // An element that is only being moved is back before this runs.
    queueMicrotask(() => {
      if (this.isConnected) return;
      this.pause();
      const { time } = this.status;
      this.#connection?.abort();
      this.#connection = undefined;
      this.#close();
      this.forget();
      this.status = { ...this.status, time };
      if (!this.#fed) this.#take = [];
      this.#pending = this.#take.map((bytes) => (engine, at) => engine.feed(at, bytes));
    });
  }

  attributeChangedCallback(name: string, old: string | null, value: string | null): void {
    if (name === "src") {
      this.#source = undefined;
      this.load();
    } else if (old === value) return;
    else if (name in SWITCHES) this.configure({ [SWITCHES[name as keyof typeof SWITCHES]]: value !== null });
    else if (name === "alt") this.#shadow.describe(value);
    else if (name === "poster") this.#showPoster(Boolean(value));
    else if (name === "renderer") this.projector?.screen.choose(this.renderer);
    else if (name === "width" || name === "height") this.#shadow.size(this.width, this.height, this.status.size);
    else if (name === "controlslist") this.#observe();
    else if (name === "loading") this.#open();
    else if (this.#isLive()) {
      if (name === "scene" && this.status.size) [this.currentTime, this.#values] = [0, {}];
      this.#refresh();
    }
  }

  /** @private */
  protected need(): void {
    this.#near = true;
    this.#open();
  }

  /** @private */
  protected override publish(next: Status, shown: boolean, provisional = false): void {
    const { frame, captions, alert, poster } = this.#shadow;
    const last = this.status;
    super.publish(next, shown, provisional);
    const { controls, slides, looping } = next.settings;
    mark(frame, "tabindex", controls || slides ? "0" : null);
    say(captions, next.caption);
    say(alert, next.failure?.message ?? "");
    frame.classList.toggle("blank", !next.size && poster.hidden === true);
    if (next.cursor !== last.cursor) frame.style.cursor = next.cursor;
    if (!next.paused || next.seeks > 0) this.#mayAutoplay = false;
    if (next.size && !this.#mayAutoplay && !poster.hidden && shown) this.#showPoster(false);
    // The viewer can switch these two in the menu.
    if (this.projector && looping !== last.settings.looping) this.loop = looping;
    if (this.projector && slides !== last.settings.slides) this.slides = slides;
    if (next.takes !== last.takes || next.complete !== last.complete) this.#readTake();
    if (next.size && !last.size && this.autoplay && this.#mayAutoplay && !reducedMotion().matches)
      void this.#autoplay();
  }

  async #autoplay(): Promise<void> {
    const forbidden = await this.play().then(
      () => false,
      (error) => error.name === "NotAllowedError",
    );
    if (forbidden) {
      this.muted = true;
      await this.play().catch(() => undefined);
    }
  }

  #readTake(): void {
    this.#shadow.size(this.width, this.height, this.status.size);
    const note = this.projector?.engine.note("parameters");
    if (note || this.status.complete) this.#declared = parseParameters(note);
    this.#showParameters();
  }

  #showParameters(): void {
    this.#form.show(this.#isLive() && this.controls ? this.#declared : [], this.#values);
  }

  #showPoster(shown: boolean): void {
    const { poster, frame } = this.#shadow;
    poster.loading = this.loading;
    poster.hidden = !shown;
    frame.classList.toggle("blank", !this.status.size && !shown);
    mark(poster, "src", shown ? this.poster : null);
    this.configure({ poster: shown });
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

  #script(): string | undefined {
    return this.querySelector(':scope > script[type="text/python"]')?.textContent ?? undefined;
  }

  #address(): URL | undefined {
    return this.src ? new URL(URL.canParse(this.src) ? this.src : "about:invalid") : undefined;
  }

  /** Whether the film comes from Python. */
  #isLive(): boolean {
    const address = this.#address();
    return !this.#fed && (this.#source !== undefined || (address ? isPython(address) : this.#script() !== undefined));
  }

  /** Reads the film's source again, once, after all that is being changed has been. */
  #refresh(): void {
    this.#stale = true;
    queueMicrotask(() => this.#open());
  }

  #open(): void {
    const hasSource = !this.#fed && (this.src !== "" || this.#isLive());
    if (!this.#connection || (this.loading === "lazy" && !this.#near)) return;
    if (!this.#projection && (hasSource || this.#pending.length > 0)) {
      this.#projection = new AbortController();
      this.fire("loadstart");
      void this.#project(this.#projection.signal);
    }
    if (this.#stale && hasSource) void this.#read(this.#begin());
    this.#stale = false;
  }

  #close(): void {
    for (const controller of [this.#run, this.#saving, this.#projection]) controller?.abort();
    this.#run = this.#projection = this.projector = undefined;
    this.#pending = [];
    this.#shadow.alert.className = "unseen";
  }

  async #project(signal: AbortSignal): Promise<void> {
    try {
      await loadEngine();
    } catch (error) {
      if (signal.aborted) return;
      this.errorCode = ERROR.notSupported;
      this.publish(
        { ...this.status, failure: { message: `The player could not start: ${error}` }, failures: 1 },
        false,
      );
      this.#shadow.alert.className = "plain";
      return;
    }
    if (this.renderer === "gpu") await findGpu(false);
    if (signal.aborted) return;
    const projector = new Projector(this.#shadow, signal, this.#owner);
    this.projector = projector;
    projector.screen.choose(this.renderer);
    projector.change((engine, time) => {
      engine.configure(time, this.status.settings);
      if (this.status.time > 0) engine.seek(time, this.status.time);
      if (!this.status.paused) engine.play(time);
      for (const change of this.#pending.splice(0)) change(engine, time);
    });
  }

  #withEngine(change: Change): void {
    if (this.projector) this.projector.change(change);
    else this.#pending.push(change);
  }

  /** Starts a newer take, and cuts off the one being read. */
  #begin(): AbortSignal {
    this.#run?.abort();
    this.#run = new AbortController();
    this.#take = [];
    this.errorCode = ERROR.decode;
    this.#withEngine((engine) => engine.beginTake());
    return this.#run.signal;
  }

  async #read(signal: AbortSignal): Promise<void> {
    const address = this.#address();
    if (address && this.#source === undefined && this.#fetched === undefined) {
      const response = await request(address, signal, this.#inlet);
      if (!response) return;
      if (!isPython(address)) return download(response, signal, this.#inlet);
      const text = await response.text().catch(() => undefined);
      if (signal.aborted) return;
      if (text === undefined) return this.#inlet.fail({ message: "The scene's download broke off." }, ERROR.network);
      this.#fetched = text;
    }
    const job = {
      source: this.source,
      url: address && isPython(address) ? address.href : document.baseURI,
      scene: this.getAttribute("scene") || undefined,
      packages: this.packages.split(/\s+/).filter(Boolean),
      parameters: this.#values,
      timeout: this.timeout || undefined,
    };
    record(job, signal, this.#inlet);
  }

  readonly #inlet: Inlet = {
    feed: (bytes) => {
      this.#take.push(bytes);
      this.#receive((engine, time) => engine.feed(time, bytes));
    },
    finish: () => this.#receive((engine, time) => engine.finishTake(time)),
    tell: (notice) => {
      if ("scenes" in notice) this.#scenes = notice.scenes;
      this.#withEngine((engine, time) => engine.tell(time, notice));
    },
    fail: (failure: Failure, code) =>
      this.#withEngine((engine, time) => {
        this.errorCode = code;
        engine.finishTake(time);
        engine.tell(time, { failure });
      }),
    print: (text) => this.fire(new CustomEvent("print", { detail: text })),
  };

  /** Reads on in the take, and stops a download that is of no more use. */
  #receive(read: (engine: Engine, time: number) => number | undefined): void {
    const run = this.#run;
    this.#withEngine((engine, time) => {
      const code = read(engine, time);
      if (code === undefined) return;
      this.errorCode = code;
      queueMicrotask(() => run?.abort());
    });
  }

  readonly #owner: Owner = {
    hear: (status, shown) => this.publish(status, shown),
    mute: () => this.configure({ muted: true }),
    serve: (request) => {
      if ("scene" in request) {
        this.scene = request.scene;
        this.fire("scenechange");
      } else if ("fullscreen" in request) {
        (request.fullscreen ? this.requestFullscreen() : document.exitFullscreen()).catch(() => undefined);
      } else if (request.export) void this.#save();
      else this.#saving?.abort();
    },
  };

  async #save(): Promise<void> {
    this.#saving = new AbortController();
    const { signal } = this.#saving;
    const name = this.scene || /([^/.]+)\.\w+$/.exec(this.#address()?.pathname ?? "")?.[1] || "film";
    const tell = (notice: Notice) => this.projector?.change((engine, time) => engine.tell(time, notice));
    this.#observe();
    await save(name, (onProgress) => this.export({ signal, onProgress }), signal, tell);
    this.#saving = undefined;
    this.#observe();
  }
}
