import "@manimgx/player";
import type { ManimgxPlayer } from "@manimgx/player";
import hero from "../films/epicycles.py";
import solids from "../films/solids.py";
import table from "../films/times_table.py";
import tableSource from "../films/times_table.py?raw";
import { find } from "./dom.ts";
import { pose } from "./pose.ts";

const player = (id: string) => find<ManimgxPlayer>(`#${id}`);

for (const [id, src] of Object.entries({ hero, table, solids })) player(id).src = src;
pose(player("table"));
pose(player("solids"));

find("#tune").addEventListener("click", () => {
  player("table").source = tableSource;
});
