// Real, focusable controls, invisible and exactly over the drawn ones, and the viewer's input.

import type { Engine } from "../pkg/engine.js";
import { create, mark, type Shadow } from "./shadow.ts";
import { type Control, now } from "./status.ts";

const PHASES = {
  pointerdown: "down",
  pointermove: "move",
  pointerup: "up",
  pointercancel: "cancel",
  pointerleave: "leave",
};
/** CSS pixels in a pixel, a line and a page of a wheel's turn. */
const WHEEL_UNITS = [1, 16, 400];

/** The longest from a pointer's lifting to its click, in milliseconds. */
const CLICK_LAG = 500;

export class Controls {
  readonly #elements = new Map<string, HTMLButtonElement | HTMLInputElement>();
  /** When the engine last let go of a pointer, or infinity while it holds one. */
  #released = Number.NEGATIVE_INFINITY;
  #opener?: HTMLElement;

  constructor(
    private readonly engine: Engine,
    private readonly shadow: Shadow,
    signal: AbortSignal,
    private readonly update: () => void,
  ) {
    for (const [type, phase] of Object.entries(PHASES)) {
      shadow.frame.addEventListener(type, (event) => this.#point(event as PointerEvent, phase), { signal });
    }
    shadow.frame.addEventListener("wheel", (event) => this.#turn(event), { signal, passive: false });
    shadow.root.host.addEventListener("keydown", (event) => this.#press(event as KeyboardEvent), { signal });
    signal.addEventListener("abort", () => this.#show([]));
  }

  refresh(): void {
    this.#show(this.engine.controls(now()));
  }

  #show(controls: Control[]): void {
    const { bar, menu, root, frame } = this.shadow;
    const focused = root.activeElement;
    for (const [id, element] of this.#elements) {
      if (controls.some((control) => control.id === id)) continue;
      if (element === focused) (this.#opener?.isConnected ? this.#opener : frame).focus({ preventScroll: true });
      element.remove();
      this.#elements.delete(id);
    }
    const inMenu = (control: Control) => control.role.startsWith("menu");
    menu.hidden = !controls.some(inMenu);
    for (const parent of [bar, menu]) {
      for (const [index, control] of controls.filter((control) => inMenu(control) === (parent === menu)).entries()) {
        const element = this.#elements.get(control.id) ?? this.#create(control);
        if (parent.children[index] !== element) parent.insertBefore(element, parent.children[index] ?? null);
        describe(element, control);
        if (control.expanded) this.#opener = element;
        if (control.current && focused) element.focus({ preventScroll: true });
      }
    }
  }

  #create({ id, role }: Control): HTMLButtonElement | HTMLInputElement {
    const element = role === "slider" ? create("input", { type: "range", step: "any" }) : create("button");
    element.className = "control";
    if (role.startsWith("menu")) element.role = role;
    element.addEventListener(role === "slider" ? "input" : "click", (event) => {
      // The browser makes a click or a change of the same pointer that the engine has had.
      const lag = event instanceof MouseEvent && event.detail > 0 ? CLICK_LAG : 0;
      if (event.timeStamp > this.#released + lag) this.engine.operate(now(), id, Number(element.value));
      this.update();
    });
    this.#elements.set(id, element);
    return element;
  }

  /** In the canvas's pixels, whatever transform the page puts on the player. */
  #place({ clientX, clientY }: MouseEvent): [number, number] {
    const { left, top, width, height } = this.shadow.canvas.getBoundingClientRect();
    const [across = 0, down = 0] = this.engine.pixels();
    return [((clientX - left) / width) * across, ((clientY - top) / height) * down];
  }

  #point(event: PointerEvent, phase: string): void {
    if (phase === "down" && event.button !== 0) return;
    const pointer = { phase, id: event.pointerId, place: this.#place(event), touch: event.pointerType === "touch" };
    if (this.engine.pointer(now(), pointer)) {
      this.#released = phase === "down" || phase === "move" ? Number.POSITIVE_INFINITY : event.timeStamp;
      if (phase === "down" && event.isTrusted) this.shadow.frame.setPointerCapture(event.pointerId);
    }
    this.update();
  }

  #turn(event: WheelEvent): void {
    const unit = WHEEL_UNITS[event.deltaMode] ?? 1;
    if (!this.engine.wheel(now(), ...this.#place(event), unit * event.deltaX, unit * event.deltaY, event.ctrlKey))
      return;
    event.preventDefault();
    this.update();
  }

  #press(event: KeyboardEvent): void {
    const [target] = event.composedPath();
    const chord = (event.ctrlKey || event.altKey || event.metaKey) && !event.getModifierState("AltGraph");
    const pressesButton = target instanceof HTMLButtonElement && (event.key === " " || event.key === "Enter");
    // A slider that is not the timeline moves by the browser's own keys.
    const movesVolume = target === this.#elements.get("volume") && /^(Arrow|Home|End|Page)/.test(event.key);
    const inForm = target instanceof Node && this.shadow.parameters.contains(target);
    if (chord || pressesButton || movesVolume || inForm || event.defaultPrevented) return;
    if (!this.engine.key(now(), event.key)) return;
    event.preventDefault();
    this.update();
  }
}

function describe(element: HTMLButtonElement | HTMLInputElement, control: Control): void {
  const { min, max } = control.area;
  const [left, top, width, height] = [...min, max[0] - min[0], max[1] - min[1]].map((share) => `${100 * share}%`);
  Object.assign(element.style, { left, top, width, height });
  mark(element, "aria-label", control.label);
  mark(element, control.role === "button" ? "aria-pressed" : "aria-checked", control.checked);
  mark(element, "aria-expanded", control.expanded);
  mark(element, "aria-haspopup", control.expanded === null ? null : "menu");
  if (control.slider) {
    mark(element, "max", String(control.slider.most));
    mark(element, "aria-valuetext", control.slider.text);
    element.value = String(control.slider.value);
  }
}
