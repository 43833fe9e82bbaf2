// Defines <manimgx-player>. On a server, where there are no elements, importing this does nothing.

import { ManimgxPlayer } from "./player.ts";

export type { ExportOptions } from "../../export-web/client.ts";
export type { PlayerError, Statistics } from "./media.ts";
export type { Parameter, ParameterValue } from "./parameters.ts";
export type { Failure, Notice } from "./status.ts";
export { ManimgxPlayer };

declare global {
  interface HTMLElementTagNameMap {
    "manimgx-player": ManimgxPlayer;
  }
}

if (globalThis.customElements && !customElements.get("manimgx-player")) {
  customElements.define("manimgx-player", ManimgxPlayer);
}
