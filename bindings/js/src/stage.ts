// What the adapters share: a world that takes its level from a scene, and is stepped at a fixed rate.
import type { Given, Numbers } from "./heap.js";
import type { Body, BodyDef, Pose } from "./names.g.js";
import { type Characters, listOf } from "./world_characters.js";
import type { World } from "./world.js";

export type BodyOptions = Given<Omit<BodyDef, "shape" | "pose" | "scale" | "moving">>;

/** Triangles, and where they are: a matrix of 16 numbers, with the translation at 12. */
export interface Part {
  vertices: Numbers;
  indices: Numbers | undefined;
  matrix: Numbers;
}

interface Follower<Node> {
  node: Node;
  body: Body;
  seen: Pose; // the node's, in the last frame
  reached: Pose; // the body's, in the last step
}

const AT_ORIGIN: Pose = { position: [0, 0, 0], rotation: [0, 0, 0, 1] };

function inFrameOf({ position, rotation: [x, y, z, w] }: Pose, point: number[]): number[] {
  const [a, b, c] = point.map((value, axis) => value - position[axis]);
  const [p, q, r] = [2 * (z * b - y * c), 2 * (x * c - z * a), 2 * (y * a - x * b)];
  return [a + w * p + z * q - y * r, b + w * q + x * r - z * p, c + w * r + y * p - x * q];
}

// One mesh in a rigid frame, so that any scale or shear is in its vertices.
function merged(parts: Part[], frame: Pose): { vertices: Float64Array; indices: Uint32Array } {
  const vertices: number[] = [];
  const indices: number[] = [];
  for (const { vertices: from, indices: order, matrix: m } of parts) {
    const first = vertices.length / 3;
    for (let i = 0; i < from.length; i += 3) {
      const point = [0, 1, 2].map(
        (k) => m[k] * from[i] + m[4 + k] * from[i + 1] + m[8 + k] * from[i + 2] + m[12 + k],
      );
      vertices.push(...inFrameOf(frame, point));
    }
    for (let i = 0; i < (order?.length ?? from.length / 3); ++i) indices.push(first + (order?.[i] ?? i));
  }
  return { vertices: Float64Array.from(vertices), indices: Uint32Array.from(indices) };
}

function between(from: Pose, to: Pose, share: number): Pose {
  const isLongWay = from.rotation.reduce((sum, value, i) => sum + value * to.rotation[i], 0) < 0;
  const rotation = from.rotation.map(
    (value, i) => value + ((isLongWay ? -1 : 1) * to.rotation[i] - value) * share,
  );
  return {
    position: from.position.map((value, i) => value + (to.position[i] - value) * share),
    rotation: rotation.map((value) => value / Math.hypot(...rotation)),
  };
}

function isSame(one: Pose, other: Pose): boolean {
  return (["position", "rotation"] as const).every((key) =>
    one[key].every((value, i) => value === other[key][i]),
  );
}

export abstract class Stage<Node extends { name: string }, Instances extends Node> {
  /** Seconds in a step. */
  tick = 1 / 60;
  /** In one frame. Any more time is dropped, so that a slow machine does not fall ever farther behind. */
  mostSteps = 4;

  #behind = 0; // s
  readonly #taken = new Set<Node>();
  readonly #followers: Follower<Node>[] = [];
  readonly #drawn = new Map<Instances, ArrayLike<bigint> | undefined>();

  protected constructor(readonly world: World) {}

  /** The node and all below it. */
  protected abstract nodesOf(node: Node): Node[];
  /** Of the node alone. */
  protected abstract partsOf(node: Node): Part[];
  protected abstract poseOf(node: Node): Pose;
  /** Has `fill` write a matrix for each of `count` instances. */
  protected abstract show(mesh: Instances, count: number, fill: (matrices: Float32Array) => void): void;

  /** Each mesh at or below these becomes a fixed body, unless it is followed, drawn or added already. */
  addLevel(roots: readonly Node[], options: BodyOptions = {}): Map<Node, Body> {
    const bodies = new Map<Node, Body>();
    for (const node of roots.flatMap((root) => this.nodesOf(root))) {
      const parts = this.#taken.has(node) ? [] : this.partsOf(node);
      if (parts.length === 0) continue;
      bodies.set(node, this.#addBody(parts, AT_ORIGIN, options));
      this.#taken.add(node);
    }
    return bodies;
  }

  /** The meshes at and below it become one moving body, which goes wherever the node does. */
  follow(node: Node, options: BodyOptions = {}): Body {
    const nodes = this.nodesOf(node);
    const twice = nodes.find((each) => this.#taken.has(each));
    if (twice) throw new Error(`"${twice.name}" is in use already: follow a node before adding the level`);
    const parts = nodes.flatMap((each) => this.partsOf(each));
    if (parts.length === 0) throw new Error(`"${node.name}" has no triangles to follow`);
    const pose = this.poseOf(node);
    const body = this.#addBody(parts, pose, { ...options, moving: true });
    for (const each of nodes) this.#taken.add(each);
    this.#followers.push({ node, body, seen: pose, reached: pose });
    return body;
  }

  /** Removes the body that follows the node. */
  unfollow(node: Node): void {
    const index = this.#followers.findIndex((follower) => follower.node === node);
    if (index < 0) throw new Error(`"${node.name}" is not followed`);
    this.world.removeBody(this.#followers.splice(index, 1)[0].body);
    for (const each of this.nodesOf(node)) this.#taken.delete(each);
  }

  /** Shows an instance of the mesh for each of these, or for everyone. Call it again when the list changes. */
  draw(mesh: Instances, characters?: Characters): void {
    this.#taken.add(mesh);
    this.#drawn.set(mesh, characters === undefined ? undefined : listOf(characters));
  }

  /** Call it once a frame. `beforeStep` writes the input for a step. `afterStep` may read its events. */
  update(seconds: number, beforeStep?: () => void, afterStep?: () => void): void {
    if (!(seconds >= 0)) throw new RangeError(`seconds is ${seconds}, but must not be negative`);
    if (!(this.tick > 0)) throw new RangeError(`tick is ${this.tick}, but must be over 0`);
    this.#behind = Math.min(this.#behind + seconds, this.#behind + this.mostSteps * this.tick);
    const now = this.#followers.map((follower) => {
      const before = follower.seen;
      follower.seen = this.poseOf(follower.node);
      return { follower, isStill: isSame(before, follower.seen) };
    });
    while (this.#behind >= this.tick) {
      // A node's move is spread over the time that it took, so its riders get its true speed.
      for (const { follower, isStill } of now)
        follower.reached = isStill
          ? follower.seen
          : between(follower.reached, follower.seen, this.tick / this.#behind);
      this.#behind -= this.tick;
      this.world.moveBodies(
        this.#followers.map(({ body }) => body),
        this.#followers.map(({ reached }) => reached),
      );
      beforeStep?.();
      this.world.step(this.tick);
      afterStep?.();
    }
    for (const [mesh, chosen] of this.#drawn) {
      const characters = chosen ?? this.world.getCharacters();
      this.show(mesh, characters.length, (matrices) =>
        this.world.readTransforms(characters, this.share, matrices),
      );
    }
  }

  /** How far through the last step the characters are drawn. */
  get share(): number {
    return Math.min(this.#behind / this.tick, 1);
  }

  #addBody(parts: Part[], pose: Pose, options: Given<BodyDef>): Body {
    const shape = this.world.addMesh(merged(parts, pose));
    try {
      return this.world.addBody(shape, { ...options, pose });
    } finally {
      this.world.releaseShape(shape);
    }
  }
}
