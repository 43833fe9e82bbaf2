import type { ManimgxPlayer } from "@manimgx/player";

/** Most films open on an empty stage, so a player waits at a moment with something to see, and plays from the start. */
export function pose(player: ManimgxPlayer): void {
  const strike = () => {
    if (!player.paused) return;
    player.currentTime = 0.7 * player.duration;
    const posed = player.currentTime;
    const rewind = () => {
      if (Math.abs(player.currentTime - posed) < 0.25) player.currentTime = 0;
    };
    player.addEventListener("play", rewind, { once: true });
  };
  player.addEventListener("canplaythrough", strike, { once: true });
}
