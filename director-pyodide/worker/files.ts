// Python's files, downloaded when they are first needed.
//
// A scene is synchronous code, and so is a worker's XMLHttpRequest. Putting the download inside the
// file system means that `open`, `import` and Rust all get it, and none knows that it is in a page.

import { unzipSync } from "fflate";
import type { PyodideAPI } from "pyodide";
import type { Layer } from "./protocol.ts";

/** The part of a node of Emscripten's in-memory file system that is used here. */
interface Node {
  mode: number;
  contents: Uint8Array;
  usedBytes: number;
  node_ops: { lookup(parent: Node, name: string): Node; mknod(parent: Node, name: string, mode: number): Node };
  stream_ops: { open?(): void };
}

const FILE = 0o100666;
const FOLDER = 0o40777;
/** Emscripten's errno for a failed read. */
const EIO = 29;

/** Reads an address at once. Gives nothing if no file is there, and throws if it cannot tell. */
export type ReadNow = (url: URL) => Uint8Array | undefined;

export class Files {
  readonly #fs: PyodideAPI["FS"];
  readonly #warn: (text: string) => void;

  constructor(fs: PyodideAPI["FS"], warn: (text: string) => void) {
    this.#fs = fs;
    this.#warn = warn;
  }

  /** Lists a layer's files, to be filled from `read` when any of them is opened. */
  announce(layer: Layer, read: () => Uint8Array): void {
    const nodes = new Map<string, Node>();
    const fill = () => {
      const bytes = this.#orFail(read);
      const files = layer.asset.endsWith(".zip") ? unzipSync(bytes) : undefined;
      for (const [path, node] of nodes) {
        hold(node, files ? (files[path] as Uint8Array) : bytes);
        node.stream_ops.open = undefined;
      }
    };
    const folders = new Map<string, Node>();
    for (const [path, size] of Object.entries(layer.files)) {
      const cut = path.lastIndexOf("/");
      const folder = folders.get(path.slice(0, cut)) ?? this.#folder(`/${path.slice(0, cut)}`);
      folders.set(path.slice(0, cut), folder);
      const node = folder.node_ops.mknod(folder, path.slice(cut + 1), FILE);
      node.usedBytes = size;
      node.stream_ops = { ...node.stream_ops, open: fill };
      nodes.set(path, node);
    }
  }

  /**
   * Shows the site of `scene`, an address, at `root`, and returns the scene's folder there.
   * A server lists no folders, so a name with no ending that is not a file is taken for one.
   */
  mirror(root: string, scene: URL, read: ReadNow): string {
    const follow = (folder: Node, url: URL) => {
      const { lookup, mknod } = folder.node_ops;
      const missing = new Set<string>();
      const download = (parent: Node, name: string) => {
        const address = new URL(encodeURIComponent(name), url);
        const bytes = missing.has(name) ? undefined : this.#orFail(() => read(address));
        if (bytes) return hold(mknod(parent, name, FILE), bytes);
        if (!name.includes(".")) return follow(mknod(parent, name, FOLDER), new URL(`${address}/`));
        missing.add(name);
        return lookup(parent, name);
      };
      folder.node_ops = { ...folder.node_ops, lookup: download };
      return folder;
    };
    let [path, url] = [root, new URL("/", scene)];
    let folder = follow(this.#folder(root), url);
    for (const part of scene.pathname.split("/").slice(1, -1).filter(Boolean)) {
      const name = decodeURIComponent(part);
      [path, url] = [`${path}/${name}`, new URL(`./${part}/`, url)];
      folder = follow(folder.node_ops.mknod(folder, name, FOLDER), url);
    }
    return path;
  }

  /** Removes a folder and all that is in it. */
  remove(folder: string): void {
    for (const name of this.#fs.readdir(folder).filter((name: string) => name !== "." && name !== "..")) {
      const path = `${folder}/${name}`;
      if (this.#fs.isDir(this.#fs.lstat(path).mode)) this.remove(path);
      else this.#fs.unlink(path);
    }
    this.#fs.rmdir(folder);
  }

  #folder(path: string): Node {
    this.#fs.mkdirTree(path);
    return this.#fs.lookupPath(path, {}).node as unknown as Node;
  }

  /** Any other exception would cross Python's frames and break the interpreter. */
  #orFail<T>(read: () => T): T {
    try {
      return read();
    } catch (error) {
      this.#warn(`${(error as Error).message}\n`);
      throw new this.#fs.ErrnoError(EIO);
    }
  }
}

function hold(node: Node, bytes: Uint8Array): Node {
  node.contents = bytes;
  node.usedBytes = bytes.length;
  return node;
}
