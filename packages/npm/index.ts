// Importing this defines <manimgx-player>.

export { setAssetBase } from "../../director-pyodide/worker/assets.ts";
export { direct, type Fault, type Job, type Listener } from "../../director-pyodide/worker/client.ts";
export * from "../../player-web/element/index.ts";
