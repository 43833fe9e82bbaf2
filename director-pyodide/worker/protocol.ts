// What a page asks of the director, and what it hears back.

export interface Job {
  source: string;
  /** The scene's address. Its files and sibling modules are found relative to it. */
  url: string;
  /** Which of the source's scenes to run. */
  scene?: string;
  /** Extras to install first: names on PyPI, or addresses of wheels. */
  packages?: string[];
  parameters?: Record<string, unknown>;
  /** The seconds for which the scene may run, in place of the usual limits. */
  timeout?: number;
}

export interface Fault {
  /** The report for the author. */
  message: string;
  /** Relative to the scene's folder. */
  file?: string;
  line?: number;
  /** The text of that line. */
  source?: string;
}

export interface Listener {
  /** Something is being loaded; `share` is from 0 to 1, where it is known. */
  progress(label: string, share: number | null): void;
  scenes(names: string[], chosen: string): void;
  /** The next piece of the take. */
  bytes(bytes: Uint8Array): void;
  /** What the scene printed, with its line ends. */
  print(text: string): void;
  error(fault: Fault): void;
  /** Always the last call, after an error too. */
  done(): void;
}

interface Reports extends Listener {
  /** Loading is over, and the time from now on is the scene's own. */
  running(): void;
  /** The interpreter cannot go on. */
  broken(cause: string): void;
}

export type Report = { [Kind in keyof Reports]: [Kind, ...Parameters<Reports[Kind]>] }[keyof Reports];

export type Order = { job: Job; assets: Record<string, string> } | "cancel";

/** An asset that holds some of Python's files: a zip of them, or the only one as it is. */
export interface Layer {
  asset: string;
  size: number;
  label: string;
  /** Whether every scene needs it. The others are downloaded when one of their files is opened. */
  eager: boolean;
  /** The size of each file, by its path. */
  files: Record<string, number>;
}

export interface Manifest {
  /** The sizes of Pyodide's own two assets. */
  interpreter: Record<string, number>;
  layers: Layer[];
}
