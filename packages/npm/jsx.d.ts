// <manimgx-player> in React's JSX. Name "@manimgx/player/jsx" under `types` in tsconfig.json.

import type { DetailedHTMLProps, HTMLAttributes } from "react";
import type { ManimgxPlayer } from "./index.ts";

type Settable =
  | ("src" | "source" | "scene" | "parameters" | "packages" | "timeout" | "poster" | "alt" | "width" | "height")
  | ("controls" | "autoplay" | "loop" | "muted" | "slides" | "orbit" | "transparent" | "renderer" | "loading")
  | ("currentTime" | "playbackRate" | "volume");

type Heard = "takechange" | "sectionchange" | "scenechange" | "parameterchange" | keyof HTMLMediaElementEventMap;

export type PlayerProps = DetailedHTMLProps<HTMLAttributes<ManimgxPlayer>, ManimgxPlayer> &
  Partial<Pick<ManimgxPlayer, Settable>> & {
    [Name in Exclude<Heard, "error"> as `on${Name}`]?: (event: Event) => void;
  } & { onerror?: (event: ErrorEvent) => void; onprint?: (event: CustomEvent<string>) => void };

declare module "react" {
  namespace JSX {
    interface IntrinsicElements {
      "manimgx-player": PlayerProps;
    }
  }
}
