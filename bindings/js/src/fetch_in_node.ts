import { readFile } from "node:fs/promises";

export function fetchModule(): Promise<BufferSource | Response> {
  return readFile(new URL("./throng.wasm", import.meta.url));
}
