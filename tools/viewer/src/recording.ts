// Reads the data that the command packed into the page.
import { byId } from "./dom";
import type { ColumnName, Manifest, TableEntry, Triple } from "./manifest";
import { evenlySpread } from "./numbers";
import { columnsOf } from "./packed_columns";

/** Each column has a value for each character, in order of id. */
export type Frame = Record<ColumnName, Float64Array>;

/** Each list has a value for each frame, over every character, recorded or not. */
export interface Totals {
  present: Float64Array;
  arrived: Float64Array;
  speed: Float64Array;
  /** Who cannot arrive: in all, and for each `progress` from `first_trouble` on. */
  troubled: Float64Array;
  troubledBy: Float64Array[];
  /** For each measuring line. */
  crossed: Float64Array[];
}

const CACHED_FRAMES = 4;

export class Recording {
  readonly manifest = JSON.parse(byId("manifest", HTMLScriptElement).text) as Manifest;
  readonly times = this.manifest.frames.ticks.map((tick) => tick / this.manifest.tick_rate);
  readonly mostInFrame = this.manifest.frames.counts.reduce((most, count) => Math.max(most, count), 1);
  readonly totals: Totals;
  private readonly data = new DataView(decodeBase64(byId("data", HTMLScriptElement).text));
  private readonly extras = new Set(this.manifest.extras);
  private readonly cache = new Map<number, Frame>();

  constructor() {
    if (this.data.byteLength !== this.manifest.data_bytes)
      throw new Error(
        `it has ${this.data.byteLength} bytes of data, and should have ${this.manifest.data_bytes}`,
      );
    const columns = columnsOf(this.data, this.manifest.totals);
    const named = (wanted: string) =>
      columns.filter(([name]) => name === wanted).map(([, column]) => column.values());
    const [[present], [arrived], [speed], troubledBy] = ["present", "arrived", "speed", "troubled"].map(
      named,
    );
    const troubled = present.map((_, index) => troubledBy.reduce((sum, counts) => sum + counts[index], 0));
    this.totals = { present, arrived, speed, troubled, troubledBy, crossed: named("crossed") };
  }

  frame(index: number): Frame {
    const frame = this.cache.get(index) ?? this.table(this.entryOf(index));
    this.cache.delete(index);
    this.cache.set(index, frame);
    if (this.cache.size > CACHED_FRAMES) this.cache.delete([...this.cache.keys()][0]);
    return frame;
  }

  /** The indices of at most so many frames, from the first to the last. */
  spread(most: number): number[] {
    return evenlySpread(this.times.length, most);
  }

  /** A column is unpacked when it is first read, since drawing needs only a few. */
  table<Name extends string>(entry: TableEntry<Name>): Record<Name, Float64Array> {
    const table = {} as Record<Name, Float64Array>;
    for (const [name, column] of columnsOf(this.data, entry)) {
      let values: Float64Array | undefined;
      Object.defineProperty(table, name, { get: () => (values ??= column.values()) });
    }
    return table;
  }

  /** Of one character, without unpacking the others. */
  feetOf(id: number, index: number): Triple | undefined {
    const entry = this.entryOf(index);
    const [[, ids], [, x], [, y], [, z]] = columnsOf(this.data, {
      ...entry,
      columns: entry.columns.slice(0, 4),
    });
    const row = ids.rowOf(id);
    return row === undefined ? undefined : [x.value(row), y.value(row), z.value(row)];
  }

  mesh(index: number): { positions: Float32Array; indices: Uint32Array } {
    const { at, vertices, triangles } = this.manifest.meshes[index];
    return {
      positions: new Float32Array(this.data.buffer, at, 3 * vertices),
      indices: new Uint32Array(this.data.buffer, at + 12 * vertices, 3 * triangles),
    };
  }

  /** How many characters a recorded one stands for. The sample already stands for those outside it. */
  weightOf(id: number): number {
    return id < this.manifest.always_kept ? 1 : this.extras.has(id) ? 0 : 1 / this.manifest.share;
  }

  private entryOf(index: number): TableEntry<ColumnName> {
    const { frames, columns } = this.manifest;
    return { at: frames.at[index], rows: frames.counts[index], columns };
  }
}

function decodeBase64(text: string): ArrayBuffer {
  const letters = atob(text);
  const bytes = new Uint8Array(letters.length);
  for (let i = 0; i < letters.length; ++i) bytes[i] = letters.charCodeAt(i);
  return bytes.buffer;
}
