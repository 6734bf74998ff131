// People a square metre over the ground that the crowd covers, seen from above.
import type { Corners } from "./manifest";
import { greatest } from "./numbers";
import type { Frame, Recording } from "./recording";
import { holds, type Slab } from "./storeys";

const MOST_CELLS_ACROSS = 120;
/** cm */
const SMALLEST_CELL = 50;
const MARGIN = 200;
const FRAMES_FOR_MEAN = 200;
const FRAMES_FOR_PEAK = 40;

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

  /** Row by row from the least Y. Whoever stands outside the slab is left out. */
  ofFrame(frame: Frame, slab: Slab): Float32Array {
    const cells = new Float32Array(this.columns * this.rows);
    this.add(frame, slab, 1, cells);
    return cells;
  }

  ofRun(slab: Slab): Float32Array {
    const cells = new Float32Array(this.columns * this.rows);
    const frames = this.recording.spread(FRAMES_FOR_MEAN);
    for (const index of frames) this.add(this.recording.frame(index), slab, 1 / frames.length, cells);
    return cells;
  }

  /** About the highest that any cell gets in the run. */
  peak(slab: Slab): number {
    const peakIn = (index: number) => greatest(this.ofFrame(this.recording.frame(index), slab));
    return greatest(this.recording.spread(FRAMES_FOR_PEAK).map(peakIn));
  }

  // Each person is spread over four cells by four, by a tent whose weights add up to one.
  private add({ id, x, y, z }: Frame, slab: Slab, weight: number, cells: Float32Array): void {
    const tent = (gap: number) => (2 - Math.abs(gap)) / 4;
    for (let row = 0; row < id.length; ++row) {
      if (!holds(slab, z[row])) continue;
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
