// What a worker can be hired for. Once it has loaded its module, it serves each player through a port.

import instantiateMixer from "../../mixer-web/pkg/mixer.js";
import instantiateEngine from "../pkg/engine.js";
import { mix } from "./mixer.ts";
import { Painter } from "./painter.ts";

export const ROLES = {
  painter: { load: instantiateEngine, serve: (port: MessagePort) => void new Painter(port) },
  mixer: { load: instantiateMixer, serve: mix },
};

export type Role = keyof typeof ROLES;

export type Request = { role: Role; module: WebAssembly.Module } | { role: Role; port: MessagePort };
