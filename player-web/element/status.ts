// What crosses between the element and the engine. Each type mirrors one in engine/src/player.

export interface Settings {
  controls: boolean;
  looping: boolean;
  slides: boolean;
  orbit: boolean;
  transparent: boolean;
  captions: boolean;
  statistics: boolean;
  muted: boolean;
  volume: number;
  rate: number;
  poster: boolean;
  unobtrusive: boolean;
  focused: boolean;
  reducedMotion: boolean;
  fullscreen: boolean | null;
  exporting: boolean | null;
}

export interface Failure {
  message: string;
  file?: string | null;
  line?: number | null;
  source_line?: string | null;
}

export interface Status {
  time: number;
  duration: number;
  complete: boolean;
  paused: boolean;
  waiting: boolean;
  ended: boolean;
  seeks: number;
  takes: number;
  sounds: number;
  size: [number, number] | null;
  section: number;
  caption: string;
  failure: Failure | null;
  failures: number;
  betweenTakes: boolean;
  cursor: string;
  settings: Settings;
}

/** What a director tells the player outside any take. */
export type Notice =
  | { scenes: { names: string[]; chosen: string } }
  | { failure: Failure }
  | { progress: { label: string; share: number | null } | null };

export type Request = { scene: string } | { fullscreen: boolean } | { export: boolean } | { font: string };

export interface Control {
  id: string;
  role: "button" | "slider" | "menuitem" | "menuitemcheckbox" | "menuitemradio";
  label: string;
  /** In shares of the player. */
  area: { min: [number, number]; max: [number, number] };
  checked: boolean | null;
  expanded: boolean | null;
  current: boolean;
  slider: { value: number; most: number; text: string } | null;
}

/** A player with no film. */
export const EMPTY: Status = {
  time: 0,
  duration: 0,
  complete: false,
  paused: true,
  waiting: false,
  ended: false,
  seeks: 0,
  takes: 0,
  sounds: 0,
  size: null,
  section: 0,
  caption: "",
  failure: null,
  failures: 0,
  betweenTakes: false,
  cursor: "default",
  settings: {
    controls: false,
    looping: false,
    slides: false,
    orbit: false,
    transparent: false,
    captions: true,
    statistics: false,
    muted: false,
    volume: 1,
    rate: 1,
    poster: false,
    unobtrusive: false,
    focused: false,
    reducedMotion: false,
    fullscreen: null,
    exporting: null,
  },
};

/** The page's time, in the engine's seconds. */
export const now = (): number => performance.now() / 1000;

/** `MediaError`'s codes. */
export const ERROR = { network: 2, decode: 3, notSupported: 4 } as const;
