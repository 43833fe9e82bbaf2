// A worker of the player's. It answers a module with whether it can do the job.

import { type Request, ROLES } from "./roles.ts";

self.onmessageerror = () => postMessage(false);
self.onmessage = async ({ data }: MessageEvent<Request>) => {
  const { load, serve } = ROLES[data.role];
  if ("port" in data) return serve(data.port);
  const loaded = await load({ module_or_path: data.module }).catch(() => undefined);
  postMessage(loaded !== undefined && "requestAnimationFrame" in self);
};
