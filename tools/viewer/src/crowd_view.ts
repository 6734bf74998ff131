// Every character, as one instanced mesh.
import { Color, InstancedBufferAttribute, InstancedMesh, MathUtils, Matrix4, type Ray, Vector3 } from "three";
import type { Colouring } from "./colours";
import { figureGeometry, figureMaterial, girthOf } from "./figure";
import type { Moment } from "./moment";
import type { Recording } from "./recording";
import { holds, type Slab } from "./storeys";

const MOST_FINE_FIGURES = 2500;
/** Radians, reached at FULL_SWING_SPEED cm/s. */
const FULL_SWING = 0.6;
const FULL_SWING_SPEED = 220;
const STRIDES_A_SECOND = 1.15;

export class CrowdView {
  readonly mesh: InstancedMesh;
  private readonly swings: InstancedBufferAttribute;
  private readonly colours: InstancedBufferAttribute;

  constructor({ mostInFrame }: Recording) {
    const figure = figureGeometry(mostInFrame > MOST_FINE_FIGURES ? "coarse" : "fine");
    this.swings = new InstancedBufferAttribute(new Float32Array(mostInFrame), 1);
    this.colours = new InstancedBufferAttribute(new Float32Array(3 * mostInFrame), 3);
    this.mesh = new InstancedMesh(figure.setAttribute("swing", this.swings), figureMaterial(), mostInFrame);
    this.mesh.instanceColor = this.colours;
    this.mesh.frustumCulled = false;
    this.mesh.castShadow = true;
  }

  /** Leaves out the row `except`, and whoever stands outside the slab. */
  show(moment: Moment, colouring: Colouring, slab: Slab, except?: number): void {
    const { id, radius, half_height } = moment.frame;
    const speeds = moment.speeds();
    const paint = colouring.painter(moment);
    const [matrix, scale, colour] = [new Matrix4(), new Vector3(), new Color()];
    let drawn = 0;
    for (let row = 0; row < moment.count; ++row) {
      if (row === except || !holds(slab, moment.z[row])) continue;
      const girth = girthOf(radius[row], half_height[row]);
      matrix
        .makeRotationZ(MathUtils.degToRad(moment.yaw[row]))
        .scale(scale.set(girth, girth, 2 * half_height[row]));
      this.mesh.setMatrixAt(drawn, matrix.setPosition(moment.x[row], moment.y[row], moment.z[row]));
      this.mesh.setColorAt(drawn, paint(row, colour));
      const phase = 2 * Math.PI * STRIDES_A_SECOND * moment.time + 2.4 * id[row];
      this.swings.setX(drawn++, FULL_SWING * Math.min(speeds[row] / FULL_SWING_SPEED, 1) * Math.sin(phase));
    }
    this.mesh.count = drawn;
    for (const each of [this.mesh.instanceMatrix, this.colours, this.swings]) each.needsUpdate = true;
  }
}

/** The id of the character that the ray passes closest to, within `reach` cm and about `slack` radians. */
export function pick(moment: Moment, ray: Ray, reach: number, slack: number, slab: Slab): number | undefined {
  const { id, radius, half_height } = moment.frame;
  const nearest = new Vector3();
  let best: { id?: number; miss: number; distance: number } = { miss: Infinity, distance: Infinity };
  for (let row = 0; row < moment.count; ++row) {
    if (!holds(slab, moment.z[row])) continue;
    const feet = moment.feet(row);
    const head = feet.clone().setZ(feet.z + 2 * half_height[row]);
    const gap = Math.sqrt(Math.max(ray.distanceSqToSegment(feet, head, nearest), 0));
    const distance = nearest.distanceTo(ray.origin);
    const miss = Math.max(gap - 0.7 * radius[row], 0) / distance;
    if (miss > slack || distance > reach + radius[row]) continue;
    if (miss < best.miss || (miss === best.miss && distance < best.distance))
      best = { id: id[row], miss, distance };
  }
  return best.id;
}
