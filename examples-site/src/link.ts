// A scene's source as part of an address: deflated, in base64url. It follows the `#`, so no server sees it.

import { deflateSync, inflateSync, strFromU8, strToU8 } from "fflate";

const LONGEST_SOURCE = 1 << 20;

export function pack(source: string): string {
  const text = btoa(strFromU8(deflateSync(strToU8(source)), true));
  return text.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** Throws if `code` is damaged, or holds more than a scene would. */
export function unpack(code: string): string {
  if (code.length > LONGEST_SOURCE / 4) throw new Error("it is too long");
  const packed = strToU8(atob(code.replaceAll("-", "+").replaceAll("_", "/")), true);
  const bytes = inflateSync(packed, { out: new Uint8Array(LONGEST_SOURCE + 1) });
  if (bytes.length > LONGEST_SOURCE) throw new Error("it holds more than a megabyte");
  return strFromU8(bytes);
}
