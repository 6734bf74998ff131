// Bundlers know this form of address, and copy the file.
export function fetchModule(): Promise<BufferSource | Response> {
  return fetch(new URL("./throng.wasm", import.meta.url));
}
