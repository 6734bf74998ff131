// People a square metre over the ground that the crowd covers, seen from above.
import type { Corners } from "./manifest";
import type { Frame, Recording } from "./recording";

const MOST_CELLS_ACROSS = 120;
/** cm */
const SMALLEST_CELL = 50;
const MARGIN = 200;
/** The mean of a run is taken over at most this many frames, evenly spread. */
const MOST_FRAMES = 200;

export class DensityGrid {
  readonly corner: [number, number];
  readonly cell: number;
  readonly columns: number;
  readonly rows: number;

  constructor(
    private readonly recording: Recording,
    [low, high]: Corners = recording.manifest.crowd_bounds,
  ) {
    const [width, depth] = [0, 1].map((axis) => high[axis] - low[axis] + 2 * MARGIN);
    this.corner = [low[0] - MARGIN, low[1] - MARGIN];
    this.cell = Math.max(SMALLEST_CELL, Math.max(width, depth) / MOST_CELLS_ACROSS);
    this.columns = Math.ceil(width / this.cell);
    this.rows = Math.ceil(depth / this.cell);
  }

  /** Row by row from the least Y. Whoever stands above the cut is left out. */
  ofFrame(frame: Frame, cutHeight: number): Float32Array {
    const cells = new Float32Array(this.columns * this.rows);
    this.add(frame, cutHeight, 1, cells);
    return cells;
  }

  ofRun(cutHeight: number): Float32Array {
    const cells = new Float32Array(this.columns * this.rows);
    const all = this.recording.times.length;
    const used = Math.min(all, MOST_FRAMES);
    for (let i = 0; i < used; ++i)
      this.add(this.recording.frame(Math.floor((i * all) / used)), cutHeight, 1 / used, cells);
    return cells;
  }

  // Each person is spread over four cells by four, by a tent whose weights add up to one.
  private add({ id, x, y, z }: Frame, cutHeight: number, weight: number, cells: Float32Array): void {
    const tent = (gap: number) => (2 - Math.abs(gap)) / 4;
    for (let row = 0; row < id.length; ++row) {
      if (z[row] > cutHeight) continue;
      const people = (weight * this.recording.weightOf(id[row])) / (this.cell / 100) ** 2;
      const u = (x[row] - this.corner[0]) / this.cell - 0.5;
      const v = (y[row] - this.corner[1]) / this.cell - 0.5;
      for (let j = Math.max(Math.floor(v) - 1, 0); j <= Math.min(v + 2, this.rows - 1); ++j) {
        for (let i = Math.max(Math.floor(u) - 1, 0); i <= Math.min(u + 2, this.columns - 1); ++i) {
          cells[j * this.columns + i] += people * tent(i - u) * tent(j - v);
        }
      }
    }
  }
}
