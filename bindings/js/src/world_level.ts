// A world's life, and its level. Each method is the call of throng.h with its name.
import { Address, type Given, type Numbers, requireList, Source } from "./heap.js";
import type * as t from "./names.g.js";
import { type FunctionName, Lent, type Native, Out } from "./native.js";

export const ONE = new Out();

export class Level {
  /** @internal */
  protected readonly native: Native;
  #address: number;
  #isBusy = false;

  /** @internal */
  constructor(
    native: Native,
    { shareLevelWith: partner, ...def }: Given<t.WorldDef> & { shareLevelWith?: Level },
  ) {
    if (partner && partner.native !== native)
      throw new TypeError("shareLevelWith is a world of another Throng");
    this.native = native;
    this.#address = native.withHeap((heap) => {
      const created = heap.allocate("size_t", 1);
      native.call("create_world", created, {
        ...def,
        shareLevelWith: partner && new Address(partner.address),
      });
      return heap.load("size_t", created) as number;
    });
  }

  dispose(): void {
    if (this.#address !== 0) this.call("destroy_world");
    this.#address = 0;
  }

  /** @internal */
  protected get address(): number {
    if (this.#address === 0) throw new Error("the world has been disposed of");
    if (this.#isBusy) throw new Error("the world is in the middle of another call");
    return this.#address;
  }

  /** @internal */
  protected call(name: FunctionName, ...values: unknown[]): unknown {
    const world = this.address;
    this.#isBusy = true;
    try {
      return this.native.call(name, world, ...values);
    } finally {
      this.#isBusy = false;
    }
  }

  getInfo(): t.WorldInfo {
    return this.call("get_info", ONE) as t.WorldInfo;
  }

  addMesh(def: Given<t.MeshDef> & { vertices: Numbers }): t.Shape {
    const vertices = new Source(def.vertices, 3, "vertices");
    const triangleCount = def.indices
      ? new Source(def.indices, 3, "indices").count
      : new Source(def.vertices, 9, "vertices").count;
    if (def.materials) requireList(def.materials, "materials", triangleCount);
    return this.call(
      "add_mesh",
      { ...def, vertices, vertexCount: vertices.count, triangleCount },
      ONE,
    ) as t.Shape;
  }

  addHeightfield(
    def: Given<t.HeightfieldDef> & { columns: number; rows: number; heights: Numbers },
  ): t.Shape {
    const heights = new Source(def.heights, 1, "heights", def.columns * def.rows);
    for (const key of ["holes", "materials"] as const) {
      if (def[key]) requireList(def[key], key, (def.columns - 1) * (def.rows - 1));
    }
    return this.call("add_heightfield", { ...def, heights }, ONE) as t.Shape;
  }

  addBox(corner: Numbers, opposite: Numbers): t.Shape {
    return this.call("add_box", corner, opposite, ONE) as t.Shape;
  }

  addSphere(centre: Numbers, radius: number): t.Shape {
    return this.call("add_sphere", centre, radius, ONE) as t.Shape;
  }

  addCapsule(from: Numbers, to: Numbers, radius: number): t.Shape {
    return this.call("add_capsule", from, to, radius, ONE) as t.Shape;
  }

  addConvex(points: Numbers): t.Shape {
    const source = new Source(points, 3, "points");
    return this.call("add_convex", source, source.count, ONE) as t.Shape;
  }

  /** Nine numbers for each. */
  getTriangles(shape: t.Shape): Float64Array {
    return this.call("get_triangles", shape, new Lent(9)) as Float64Array;
  }

  releaseShape(shape: t.Shape): void {
    this.call("release_shape", shape);
  }

  addBody(shape: t.Shape, def: Given<Omit<t.BodyDef, "shape">> = {}): t.Body {
    return this.call("add_body", { ...def, shape }, ONE) as t.Body;
  }

  removeBody(body: t.Body): void {
    this.call("remove_body", body);
  }

  placeBody(body: t.Body, pose: Given<t.Pose>): void {
    this.call("place_body", body, pose);
  }

  moveBodies(bodies: ArrayLike<t.Body>, poses: readonly Given<t.Pose>[]): void {
    requireList(poses, "poses", bodies.length);
    this.call("move_bodies", bodies, poses, bodies.length);
  }

  setSurface(body: t.Body, velocity: Numbers, friction = 1): void {
    this.call("set_surface", body, velocity, friction);
  }

  addVolume(def: Given<t.VolumeDef>): t.Volume {
    return this.call("add_volume", def, ONE) as t.Volume;
  }

  changeVolume(volume: t.Volume, def: Given<t.VolumeDef>): void {
    this.call("change_volume", volume, def);
  }

  removeVolume(volume: t.Volume): void {
    this.call("remove_volume", volume);
  }

  addTrigger(def: Given<t.TriggerDef>): t.Trigger {
    return this.call("add_trigger", def, ONE) as t.Trigger;
  }

  removeTrigger(trigger: t.Trigger): void {
    this.call("remove_trigger", trigger);
  }

  placeTrigger(trigger: t.Trigger, pose: Given<t.Pose>): void {
    this.call("place_trigger", trigger, pose);
  }

  moveTriggers(triggers: ArrayLike<t.Trigger>, poses: readonly Given<t.Pose>[]): void {
    requireList(poses, "poses", triggers.length);
    this.call("move_triggers", triggers, poses, triggers.length);
  }
}
