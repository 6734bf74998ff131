// Reads the data that the command packed into the page. tools/replay/packed_frame.h gives a frame's layout.
import { byId } from "./dom";
import type { ColumnName, Manifest } from "./manifest";

/** Each column has a value for each character, in order of id. */
export type Frame = Record<ColumnName, Float64Array>;

const COLUMN_HEADER_BYTES = 5;
const CACHED_FRAMES = 4;

export class Recording {
  readonly manifest = JSON.parse(byId("manifest", HTMLScriptElement).text) as Manifest;
  readonly times = this.manifest.frames.ticks.map((tick) => tick / this.manifest.tick_rate);
  readonly mostInFrame = this.manifest.frames.counts.reduce((most, count) => Math.max(most, count), 1);
  private readonly data = new DataView(decodeBase64(byId("data", HTMLScriptElement).text));
  private readonly cache = new Map<number, Frame>();

  frame(index: number): Frame {
    const frame = this.cache.get(index) ?? this.unpack(index);
    this.cache.delete(index);
    this.cache.set(index, frame);
    if (this.cache.size > CACHED_FRAMES) this.cache.delete([...this.cache.keys()][0]);
    return frame;
  }

  mesh(index: number): { positions: Float32Array; indices: Uint32Array } {
    const { at, vertices, triangles } = this.manifest.meshes[index];
    return {
      positions: new Float32Array(this.data.buffer, at, 3 * vertices),
      indices: new Uint32Array(this.data.buffer, at + 12 * vertices, 3 * triangles),
    };
  }

  /** How many characters a recorded one stands for. */
  weightOf(id: number): number {
    return id < this.manifest.always_kept ? 1 : 1 / this.manifest.share;
  }

  // A column is unpacked when it is first read, since drawing needs only a few.
  private unpack(index: number): Frame {
    const count = this.manifest.frames.counts[index];
    const frame = {} as Frame;
    let next = this.manifest.frames.at[index];
    for (const { name, unit } of this.manifest.columns) {
      const at = next;
      let values: Float64Array | undefined;
      Object.defineProperty(frame, name, { get: () => (values ??= this.column(at, count, unit)) });
      next += COLUMN_HEADER_BYTES + Math.ceil((count * this.data.getUint8(at + 4)) / 8);
    }
    return frame;
  }

  private column(at: number, count: number, unit: number): Float64Array {
    const least = this.data.getInt32(at, true);
    const bits = this.data.getUint8(at + 4);
    const mask = 2 ** bits - 1;
    const values = new Float64Array(count);
    for (let row = 0; row < count; ++row) {
      const word = this.data.getUint32(at + COLUMN_HEADER_BYTES + ((row * bits) >>> 3), true);
      values[row] = (least + (((word >>> ((row * bits) & 7)) & mask) >>> 0)) * unit;
    }
    return values;
  }
}

function decodeBase64(text: string): ArrayBuffer {
  const letters = atob(text);
  const bytes = new Uint8Array(letters.length);
  for (let i = 0; i < letters.length; ++i) bytes[i] = letters.charCodeAt(i);
  return bytes.buffer;
}
