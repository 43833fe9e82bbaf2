import "@manimgx/player";
import film from "../films/epicycles.py";
import { find } from "./dom.ts";

find("#hero").setAttribute("src", film);
