// The crowd at any time. Places and yaws are blended between two frames; the rest is the earlier frame's.
import { Vector3 } from "three";
import { placeOf } from "./numbers";
import type { Frame, Recording } from "./recording";

/** cm. A move this much longer than its speed explains is a teleport, and is not blended. */
const TELEPORT = 300;
/** s. The slider rounds its value. */
const SAME_TIME = 1e-6;

export class Moment {
  readonly index: number;
  readonly frame: Frame;
  readonly count: number;
  readonly x: Float64Array;
  readonly y: Float64Array;
  readonly z: Float64Array;
  readonly yaw: Float64Array;

  constructor(
    recording: Recording,
    readonly time: number,
  ) {
    const { times } = recording;
    this.index = placeOf(times, time + SAME_TIME);
    this.frame = recording.frame(this.index);
    this.count = this.frame.id.length;
    this.x = this.frame.x.slice();
    this.y = this.frame.y.slice();
    this.z = this.frame.z.slice();
    this.yaw = this.frame.yaw.slice();
    if (this.index + 1 === times.length) return;
    const gap = times[this.index + 1] - times[this.index];
    this.blendToward(recording.frame(this.index + 1), (time - times[this.index]) / gap, gap);
  }

  /** Undefined if that character is not here. */
  rowOf(id: number): number | undefined {
    const row = placeOf(this.frame.id, id);
    return this.frame.id[row] === id ? row : undefined;
  }

  feet(row: number): Vector3 {
    return new Vector3(this.x[row], this.y[row], this.z[row]);
  }

  vector(name: "velocity" | "acceleration" | "normal", row: number): Vector3 {
    return new Vector3(
      this.frame[`${name}_x`][row],
      this.frame[`${name}_y`][row],
      this.frame[`${name}_z`][row],
    );
  }

  /** Over the ground, for each row. */
  speeds(): Float64Array {
    const { velocity_x, velocity_y } = this.frame;
    return velocity_x.map((along, row) => Math.sqrt(along ** 2 + velocity_y[row] ** 2));
  }

  private blendToward(next: Frame, share: number, gap: number): void {
    const { id, x, y, z, yaw } = next;
    const { id: ids, velocity_z: climbs } = this.frame;
    const speeds = this.speeds();
    for (let row = 0, there = 0; row < this.count; ++row) {
      while (id[there] < ids[row]) ++there;
      if (id[there] !== ids[row]) continue;
      const [dx, dy, dz] = [x[there] - this.x[row], y[there] - this.y[row], z[there] - this.z[row]];
      const reach = TELEPORT + (speeds[row] + Math.abs(climbs[row]) + TELEPORT) * gap;
      if (dx * dx + dy * dy + dz * dz > reach * reach) continue;
      this.x[row] += dx * share;
      this.y[row] += dy * share;
      this.z[row] += dz * share;
      this.yaw[row] += (((yaw[there] - this.yaw[row] + 540) % 360) - 180) * share;
    }
  }
}
