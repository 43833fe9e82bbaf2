import "@manimgx/player";
import type { ManimgxPlayer } from "@manimgx/player";
import { find } from "./dom.ts";
import { type Film, films } from "./films.ts";
import { pose } from "./pose.ts";

function card({ name, title, blurb, take, source }: Film): Node {
  const card = document.importNode(find<HTMLTemplateElement>("#card").content, true);
  find(".card", card).id = name;
  find("h2", card).textContent = title;
  find(".blurb", card).textContent = blurb;
  find<HTMLAnchorElement>("a", card).href = `./playground.html#film=${name}`;

  const player = find<ManimgxPlayer>("manimgx-player", card);
  player.alt = blurb;
  player.src = take;
  player.slides = source.includes("next_section(");
  player.orbit = source.includes("ThreeDScene");
  pose(player);

  const live = find<HTMLInputElement>(".live", card);
  live.addEventListener("change", () => {
    if (live.checked) player.source = source;
    else player.src = take;
  });

  // A parameter's controls record the film again, which takes Python.
  if (source.includes("manimgx.parameters")) live.nextSibling?.replaceWith(" Run the Python, to change it");

  const listing = find(".source", card);
  const show = async () => (await import("./editor.ts")).showSource(listing, source);
  find("details", card).addEventListener("toggle", show, { once: true });
  return card;
}

find("#films").append(...films.map(card));
