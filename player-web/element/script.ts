// A player's Python: its source, and the scene and the parameters to run it with.

import type { Job } from "../../director-pyodide/worker/client.ts";
import { type Parameter, ParameterForm, type ParameterValue, parseParameters } from "./parameters.ts";
import type { ManimgxPlayer } from "./player.ts";

/** While a slider moves, a run gets this many milliseconds to reach the screen before the next cuts it. */
const PATIENCE = 250;

export class Script {
  /** From the `source` property, and from `src`. */
  given?: string;
  fetched?: string;
  #values: Record<string, ParameterValue> = {};
  #declared: Parameter[] = [];
  /** The scene and the parameters that the viewer chose. They lapse if an edit removes them. */
  #chosen = new Set<string>();
  #running?: ReturnType<typeof setTimeout>;
  #changedMeanwhile = false;
  readonly #form: ParameterForm;

  constructor(
    private readonly host: ManimgxPlayer,
    details: HTMLDetailsElement,
    private readonly rerun: () => void,
  ) {
    this.#form = new ParameterForm(details, (name, value) => {
      this.#chosen.add(name);
      this.values = { ...this.#values, [name]: value };
      host.dispatchEvent(new Event("parameterchange"));
    });
  }

  get child(): string | undefined {
    return this.host.querySelector(':scope > script[type="text/python"]')?.textContent ?? undefined;
  }

  get source(): string {
    return this.given ?? this.fetched ?? this.child ?? "";
  }

  get values(): Record<string, ParameterValue> {
    return { ...Object.fromEntries(this.#declared.map(({ name, value }) => [name, value])), ...this.#values };
  }
  set values(values: Record<string, ParameterValue>) {
    this.#values = { ...values };
    this.showForm();
    this.#changedMeanwhile = this.#running !== undefined;
    if (this.#changedMeanwhile) return;
    this.#running = setTimeout(() => this.#runOn(), PATIENCE);
    this.rerun();
  }

  chooseScene(name: string): void {
    this.#chosen.add(name);
    this.#values = {};
    this.host.scene = name;
  }

  /** A take has come on screen, with this note of its parameters. */
  shown(note: string | undefined): void {
    this.#declared = parseParameters(note);
    this.showForm();
    this.#runOn();
  }

  showForm(): void {
    this.#form.show(this.host.controls ? this.#declared : [], this.#values);
  }

  job(url: string): Job {
    const { host, source } = this;
    const stands = (name: string) => !this.#chosen.has(name) || source.includes(name);
    return {
      source,
      url,
      scene: [host.getAttribute("scene") ?? ""].find((name) => name && stands(name)),
      packages: host.packages.split(/\s+/).filter(Boolean),
      parameters: Object.fromEntries(Object.entries(this.#values).filter(([name]) => stands(name))),
      timeout: host.timeout || undefined,
    };
  }

  #runOn(): void {
    clearTimeout(this.#running);
    this.#running = undefined;
    if (this.#changedMeanwhile) this.values = this.#values;
  }
}
