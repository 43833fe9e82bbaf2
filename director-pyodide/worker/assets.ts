// Where the files that load on demand are: Python, its packages, the fonts and the workers.

import addresses from "manimgx:assets";

let base: URL | undefined;

/** Loads Python, its packages and the fonts from a copy of the package's `assets` folder at `address`. */
export function setAssetBase(address: string | URL): void {
  base = new URL(String(address).replace(/\/?$/, "/"), document.baseURI);
}

/** The address of a file of the `assets` folder, such as `fonts/NotoSans-Regular.ttf`. */
export function assetUrl(name: string): string {
  const address = addresses[name];
  if (!address) throw new Error(`manimgx has no asset named ${name}.`);
  return (base ? new URL(name, base) : address()).href;
}

export function assetUrls(): Record<string, string> {
  return Object.fromEntries(Object.keys(addresses).map((name) => [name, assetUrl(name)]));
}

/** A worker's first script must be of the page's origin, but may import from another. */
export function startWorker(address: string, type: WorkerType = "module"): Worker {
  if (!address.startsWith("data:") && new URL(address).origin === location.origin) return new Worker(address, { type });
  const quoted = JSON.stringify(address);
  const script = type === "module" ? `import ${quoted};` : `importScripts(${quoted});`;
  return new Worker(URL.createObjectURL(new Blob([script], { type: "text/javascript" })), { type });
}
