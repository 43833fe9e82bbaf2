// Mixes one take's sound, a block at a time, as a speaker asks for it.

import { Mixer } from "../../mixer-web/pkg/mixer.js";
import { type MixerOrder, type MixerReport, messageOf } from "./protocol.ts";

export function mix(port: MessagePort): void {
  const mixer = new Mixer();
  const report = (news: MixerReport, transfer: Transferable[] = []) => port.postMessage(news, transfer);
  port.onmessage = ({ data }: MessageEvent<MixerOrder>) => {
    try {
      if ("sound" in data) {
        const refusal = mixer.add(...data.sound);
        if (refusal) report({ refusal });
      } else {
        const block = mixer.write(...data.block) as Float32Array<ArrayBuffer>;
        report({ block }, [block.buffer]);
      }
    } catch (error) {
      port.onmessage = null;
      report({ crash: messageOf(error) });
    }
  };
}
