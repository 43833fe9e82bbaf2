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

/** Starts a worker from an asset. Its first script must be of the page's origin, but may import from another. */
export function startWorker(name: string): Worker {
  const address = assetUrl(name);
  if (new URL(address).origin === location.origin) return new Worker(address, { type: "module" });
  const script = `import ${JSON.stringify(address)};`;
  return new Worker(URL.createObjectURL(new Blob([script], { type: "text/javascript" })), { type: "module" });
}
