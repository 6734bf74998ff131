// Reads columns of packed numbers. tools/replay/packed_frame.h gives their layout.
import type { TableEntry } from "./manifest";

const HEADER_BYTES = 5;

export class PackedColumn {
  /** Where the next one starts. */
  readonly end: number;
  private readonly least: number;
  private readonly bits: number;
  private readonly mask: number;

  constructor(
    private readonly data: DataView,
    private readonly at: number,
    private readonly rows: number,
    private readonly unit: number,
  ) {
    this.least = data.getInt32(at, true);
    this.bits = data.getUint8(at + 4);
    this.mask = 2 ** this.bits - 1;
    this.end = at + HEADER_BYTES + Math.ceil((rows * this.bits) / 8);
  }

  value(row: number): number {
    const bit = row * this.bits;
    const word = this.data.getUint32(this.at + HEADER_BYTES + (bit >>> 3), true);
    return (this.least + (((word >>> (bit & 7)) & this.mask) >>> 0)) * this.unit;
  }

  values(): Float64Array {
    const values = new Float64Array(this.rows);
    for (let row = 0; row < this.rows; ++row) values[row] = this.value(row);
    return values;
  }

  /** Of a value in a rising column. */
  rowOf(value: number): number | undefined {
    let [low, high] = [0, this.rows];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.value(middle) < value) low = middle + 1;
      else high = middle;
    }
    return low < this.rows && this.value(low) === value ? low : undefined;
  }
}

export function columnsOf<Name extends string>(
  data: DataView,
  table: TableEntry<Name>,
): [Name, PackedColumn][] {
  let next = table.at;
  return table.columns.map(({ name, unit }) => {
    const column = new PackedColumn(data, next, table.rows, unit);
    next = column.end;
    return [name, column];
  });
}
