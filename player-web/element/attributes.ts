// The element's attributes, as properties.

import type { RendererChoice } from "../worker/protocol.ts";
import { MediaElement } from "./media.ts";

export abstract class ReflectingElement extends MediaElement {
  /** A take, or a Python file whose name ends in `.py`. */
  get src(): string {
    return this.#address("src");
  }
  set src(value: string) {
    this.setAttribute("src", value);
  }

  /** A picture to show until the film is played or moved. */
  get poster(): string {
    return this.#address("poster");
  }
  set poster(value: string) {
    this.setAttribute("poster", value);
  }

  /** What the film shows, for those who cannot see it. */
  get alt(): string {
    return this.getAttribute("alt") ?? "";
  }
  set alt(value: string) {
    this.setAttribute("alt", value);
  }

  /** Python packages to install first, separated by spaces. */
  get packages(): string {
    return this.getAttribute("packages") ?? "";
  }
  set packages(value: string) {
    this.setAttribute("packages", value);
  }

  get width(): number {
    return this.#number("width");
  }
  set width(value: number) {
    this.setAttribute("width", String(value));
  }

  get height(): number {
    return this.#number("height");
  }
  set height(value: number) {
    this.setAttribute("height", String(value));
  }

  /** The seconds for which a scene may run, in place of the usual limits. */
  get timeout(): number {
    return this.#number("timeout");
  }
  set timeout(value: number) {
    this.setAttribute("timeout", String(value));
  }

  get controls(): boolean {
    return this.hasAttribute("controls");
  }
  set controls(value: boolean) {
    this.toggleAttribute("controls", Boolean(value));
  }

  get autoplay(): boolean {
    return this.hasAttribute("autoplay");
  }
  set autoplay(value: boolean) {
    this.toggleAttribute("autoplay", Boolean(value));
  }

  get loop(): boolean {
    return this.hasAttribute("loop");
  }
  set loop(value: boolean) {
    this.toggleAttribute("loop", Boolean(value));
  }

  get defaultMuted(): boolean {
    return this.hasAttribute("muted");
  }
  set defaultMuted(value: boolean) {
    this.toggleAttribute("muted", Boolean(value));
  }

  /** Stop at each section. */
  get slides(): boolean {
    return this.hasAttribute("slides");
  }
  set slides(value: boolean) {
    this.toggleAttribute("slides", Boolean(value));
  }

  /** Let the viewer take the camera. */
  get orbit(): boolean {
    return this.hasAttribute("orbit");
  }
  set orbit(value: boolean) {
    this.toggleAttribute("orbit", Boolean(value));
  }

  /** Leave out the film's background. */
  get transparent(): boolean {
    return this.hasAttribute("transparent");
  }
  set transparent(value: boolean) {
    this.toggleAttribute("transparent", Boolean(value));
  }

  /** The renderer asked for. `stats` names the one in use. */
  get renderer(): RendererChoice {
    return this.#keyword("renderer", ["auto", "cpu", "gpu"]);
  }
  set renderer(value: RendererChoice) {
    this.setAttribute("renderer", value);
  }

  get loading(): "eager" | "lazy" {
    return this.#keyword("loading", ["eager", "lazy"]);
  }
  set loading(value: "eager" | "lazy") {
    this.setAttribute("loading", value);
  }

  #address(name: string): string {
    const address = this.getAttribute(name);
    return address && URL.canParse(address, document.baseURI)
      ? new URL(address, document.baseURI).href
      : (address ?? "");
  }

  #number(name: string): number {
    const number = Number.parseFloat(this.getAttribute(name) ?? "");
    return number > 0 && Number.isFinite(number) && !this.getAttribute(name)?.endsWith("%") ? number : 0;
  }

  #keyword<Word extends string>(name: string, words: [Word, ...Word[]]): Word {
    return words.find((word) => word === this.getAttribute(name)?.toLowerCase()) ?? words[0];
  }
}
