// The form for a scene's parameters. Its fields are the browser's own, as a form's should be.

import { create, say } from "./shadow.ts";

export type ParameterValue = number | string | boolean;

/** As the scene declared it, with the value that the take was recorded with. */
export interface Parameter {
  name: string;
  label?: string;
  kind: "number" | "choice" | "switch" | "color";
  value: ParameterValue;
  min?: number;
  max?: number;
  step?: number;
  options?: ParameterValue[];
}

export function parseParameters(note: string | undefined): Parameter[] {
  try {
    return [...JSON.parse(note ?? "[]")].filter((parameter) => typeof parameter?.name === "string").slice(0, 100);
  } catch {
    return [];
  }
}

function field({ kind, min, max, step, options = [] }: Parameter): HTMLInputElement | HTMLSelectElement {
  if (kind === "choice") return create("select", {}, ...options.map((option) => new Option(String(option))));
  if (kind === "switch") return create("input", { type: "checkbox", role: "switch" });
  if (kind === "color") return create("input", { type: "color" });
  return create("input", { type: "range", min: `${min ?? 0}`, max: `${max ?? 1}`, step: `${step ?? "any"}` });
}

export class ParameterForm {
  #declared = "[]";
  #setters = new Map<string, (value: ParameterValue) => void>();

  constructor(
    private readonly details: HTMLDetailsElement,
    private readonly change: (name: string, value: ParameterValue) => void,
  ) {}

  /** Fields stay as long as their declarations do, so a slider keeps its grip while the film is recorded again. */
  show(parameters: Parameter[], values: Record<string, ParameterValue>): void {
    const declared = JSON.stringify(parameters.map((parameter) => ({ ...parameter, value: 0 })));
    if (declared !== this.#declared) {
      this.#declared = declared;
      this.#setters.clear();
      this.details.replaceChildren(create("summary", {}, "Parameters"), ...parameters.map((each) => this.#row(each)));
      this.details.hidden = parameters.length === 0;
      this.details.open = (this.details.offsetParent?.clientWidth ?? 0) >= 560;
    }
    for (const { name, value } of parameters) this.#setters.get(name)?.(values[name] ?? value);
  }

  #row(parameter: Parameter): HTMLElement {
    const { name, label, kind, options } = parameter;
    const [input, reading] = [field(parameter), create("span", { "aria-hidden": "true" })];
    this.#setters.set(name, (value) => {
      if (kind === "switch") (input as HTMLInputElement).checked = Boolean(value);
      else input.value = String(value);
      if (kind === "number") say(reading, String(Number(Number(value).toPrecision(3))));
    });
    input.addEventListener("input", () => {
      if (input instanceof HTMLSelectElement) this.change(name, options?.[input.selectedIndex] ?? input.value);
      else this.change(name, kind === "switch" ? input.checked : kind === "color" ? input.value : input.valueAsNumber);
    });
    return create("label", {}, label ?? name, input, reading);
  }
}
