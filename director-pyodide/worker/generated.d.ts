// Modules that the build writes, and one of Pyodide's that comes with no types.

declare module "manimgx:assets" {
  /** The address of each file of assets/, each written out so that a bundler finds it. */
  const addresses: Record<string, () => URL>;
  export default addresses;
}

declare module "pyodide/pyodide.asm.mjs" {
  const create: import("pyodide").PyodideConfig["createPyodideModule"];
  export default create;
}
