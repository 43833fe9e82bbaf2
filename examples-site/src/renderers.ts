import "@manimgx/player";
import { find } from "./dom.ts";
import { films } from "./films.ts";

const players = [...document.querySelectorAll("manimgx-player")];
const choice = find<HTMLSelectElement>("#film");
const moment = find<HTMLInputElement>("#moment");

function seek(): void {
  for (const player of players) player.currentTime = moment.valueAsNumber * (player.duration || 0);
}

function load(): void {
  for (const player of players) player.src = choice.value;
}

choice.append(...films.map(({ title, take }) => new Option(title, take)));
choice.addEventListener("change", load);
moment.addEventListener("input", seek);
for (const player of players) player.addEventListener("canplaythrough", seek);
players[1]?.addEventListener("seeked", () => {
  const fellBack = players[1]?.stats?.renderer !== "gpu";
  find("#notice").textContent = fellBack ? "This browser has no WebGPU, so the CPU drew both pictures." : "";
});
load();
