import { fetchModule } from "#fetch-module";
import type { Given } from "./heap.js";
import { type Distribution, DistributionKind, type WorldDef } from "./names.g.js";
import { Native, Out } from "./native.js";
import { World } from "./world.js";

export type { Bytes, Given, Numbers } from "./heap.js";
export * from "./names.g.js";
export { ThrongError, type Values } from "./native.js";
export type { Characters } from "./world_characters.js";
export type { World };

/** One instance of the module. Its worlds share its memory, of up to 2 GiB. */
export class Throng {
  readonly #native: Native;

  private constructor(native: Native) {
    this.#native = native;
  }

  /** `module` is throng.wasm. By default it is the file beside this one. */
  static async load(
    module?: BufferSource | Response | PromiseLike<BufferSource | Response>,
  ): Promise<Throng> {
    const source = await (module ?? fetchModule());
    if (source instanceof Response && !source.ok)
      throw new Error(`${source.url} could not be fetched: status ${source.status}`);
    const { instance } = await WebAssembly.instantiate(
      source instanceof Response ? await source.arrayBuffer() : source,
      {
        env: {
          emscripten_notify_memory_growth: () => undefined,
          throng_js_report: (_: number, done: bigint, total: bigint) =>
            native.onProgress(Number(done), Number(total)),
        },
        // The C++ runtime links these, but the library never prints.
        wasi_snapshot_preview1: new Proxy({}, { get: () => () => 0 }),
      },
    );
    const native: Native = new Native(instance.exports);
    native.functions._initialize?.();
    return new Throng(native);
  }

  get version(): string {
    return this.#native.withHeap((heap) => heap.text(this.#native.functions.throng_version?.() ?? 0));
  }

  /** Only `dispose` frees it. */
  createWorld(def: Given<WorldDef> & { shareLevelWith?: World } = {}): World {
    return new World(this.#native, def);
  }

  /** Each value depends only on the distribution, the seed and its place. */
  sample(
    distribution: Given<Distribution>,
    seed: number | bigint,
    count: number,
    kind = DistributionKind.Normal,
  ): Float64Array {
    return this.#native.call("sample_as", 0, kind, distribution, seed, count, new Out(count)) as Float64Array;
  }
}
