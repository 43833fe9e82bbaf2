// The page of `manimgx preview --web`: hands the director's messages, as a window gets them, to the player.

import "./player.js";

const player = document.querySelector("manimgx-player");
player.addEventListener("scenechange", () => fetch("scene", { method: "POST", body: player.scene }));
player.addEventListener("loadeddata", () => player.focus());

const HEAD = 5;
const hear = {
  B: () => player.feed(new Uint8Array(), { fresh: true }),
  T: (body) => player.feed(body),
  F: () => player.feed(null),
  N: (body) => player.tell(JSON.parse(new TextDecoder().decode(body))),
};

async function listen() {
  const reader = (await fetch("messages")).body.getReader();
  let held = new Uint8Array();
  const take = async (count) => {
    const bytes = new Uint8Array(count);
    for (let filled = 0; filled < count; ) {
      if (held.length === 0) held = (await reader.read()).value;
      const piece = held.subarray(0, count - filled);
      bytes.set(piece, filled);
      [filled, held] = [filled + piece.length, held.subarray(piece.length)];
    }
    return bytes;
  };
  for (;;) {
    const head = await take(HEAD);
    hear[String.fromCharCode(head[0])](await take(new DataView(head.buffer).getUint32(1, true)));
  }
}

listen().catch(() => player.tell({ progress: { label: "The preview has stopped", share: null } }));
