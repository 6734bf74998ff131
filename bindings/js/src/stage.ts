// What the adapters share: a world that takes its level from a scene, and is stepped at a fixed rate.
import type { Given, Numbers } from "./heap.js";
import { type Body, type BodyDef, type Pose, Status } from "./names.g.js";
import { ThrongError } from "./native.js";
import { type Characters, listOf } from "./world_characters.js";
import type { World } from "./world.js";

export type BodyOptions = Given<Omit<BodyDef, "shape" | "pose" | "scale" | "moving">>;

/** Triangles, and where they are: a matrix of 16 numbers, with the translation at 12. */
export interface Part {
  vertices: Numbers;
  indices: Numbers | undefined;
  matrix: Numbers;
}

interface Follower {
  body: Body;
  seen: Pose; // the node's, in the last frame
  reached: Pose; // the body's, in the last step
}

const AT_ORIGIN: Pose = { position: [0, 0, 0], rotation: [0, 0, 0, 1] };

const IDENTITY = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];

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
  readonly #owners = new Map<Node, Node>(); // the node by which each is in the level, followed or drawn
  readonly #bodies = new Map<Node, Body>();
  readonly #followers = new Map<Node, Follower>();
  readonly #drawn = new Map<Instances, BigUint64Array | undefined>();

  protected constructor(readonly world: World) {}

  /** The node and all below it. */
  protected abstract nodesOf(node: Node): Node[];
  /** Of the node alone. */
  protected abstract partsOf(node: Node): Part[];
  protected abstract poseOf(node: Node): Pose;
  /** Its matrix in the world, or nothing if it is no mesh that can have instances. */
  protected abstract modelMatrixOf(node: Node): Numbers | undefined;
  /** Has `fill` write a matrix for each of `count` instances. */
  protected abstract show(mesh: Instances, count: number, fill: (matrices: Float32Array) => void): void;

  /** Each mesh at or below these becomes a fixed body, unless it is followed, drawn or added already. */
  addLevel(roots: readonly Node[], options: BodyOptions = {}): Map<Node, Body> {
    const bodies = new Map<Node, Body>();
    for (const node of roots.flatMap((root) => this.nodesOf(root))) {
      const parts = this.#owners.has(node) ? [] : this.#solidPartsOf(node);
      if (parts.length === 0) continue;
      bodies.set(node, this.#addBody(node, parts, AT_ORIGIN, options));
      this.#owners.set(node, node);
    }
    return bodies;
  }

  /** The meshes at and below it become one moving body, which goes wherever the node does. */
  follow(node: Node, options: BodyOptions = {}): Body {
    const nodes = this.#freeNodesOf(node);
    const parts = nodes.flatMap((each) => this.#solidPartsOf(each));
    if (parts.length === 0) throw new Error(`"${node.name}" has no triangles to follow`);
    const pose = this.poseOf(node);
    const body = this.#addBody(node, parts, pose, { ...options, moving: true });
    for (const each of nodes) this.#owners.set(each, node);
    this.#followers.set(node, { body, seen: pose, reached: pose });
    return body;
  }

  /** For a followed node that has teleported. Its body goes there at once, and carries and pushes nobody. */
  place(node: Node): void {
    const follower = this.#followers.get(node);
    if (!follower) throw new Error(`"${node.name}" is not followed`);
    this.world.placeBody(follower.body, this.poseOf(node));
    follower.seen = follower.reached = this.poseOf(node);
  }

  /** Shows an instance of the mesh for each of these while they last, or for everyone. */
  draw(mesh: Instances, characters?: Characters): void {
    const matrix = this.modelMatrixOf(mesh);
    if (!matrix)
      throw new Error(`"${mesh.name}" cannot have instances: draw the mesh that has the triangles`);
    if (IDENTITY.some((value, i) => Math.abs(matrix[i] - value) > 1e-6))
      throw new Error(
        `"${mesh.name}" would move its instances: take it from its parent, and bake its transform into its vertices`,
      );
    const list = characters === undefined ? undefined : BigUint64Array.from(listOf(characters));
    if (!this.#drawn.has(mesh)) for (const each of this.#freeNodesOf(mesh)) this.#owners.set(each, mesh);
    this.#drawn.set(mesh, list);
  }

  /** Undoes `addLevel`, `follow` and `draw` for the node and all below it. */
  remove(root: Node): void {
    const nodes = new Set(this.nodesOf(root));
    for (const [each, owner] of this.#owners) if (nodes.has(owner)) this.#owners.delete(each);
    for (const node of nodes) {
      const body = this.#bodies.get(node);
      for (const map of [this.#bodies, this.#followers, this.#drawn]) map.delete(node as Instances);
      if (body !== undefined) this.world.removeBody(body);
    }
  }

  /** Call it once a frame. `beforeStep` writes the input for a step. `afterStep` may read its events. */
  update(seconds: number, beforeStep?: () => void, afterStep?: () => void): void {
    if (!(seconds >= 0)) throw new RangeError(`seconds is ${seconds}, but must not be negative`);
    if (!(this.tick > 0)) throw new RangeError(`tick is ${this.tick}, but must be over 0`);
    this.#behind = (this.#behind % this.tick) + Math.min(seconds, this.mostSteps * this.tick);
    const now = [...this.#followers].map(([node, follower]) => {
      const before = follower.seen;
      follower.seen = this.poseOf(node);
      return { follower, isStill: isSame(before, follower.seen) };
    });
    while (this.#behind >= this.tick) {
      // A node's move is spread over the time that it took, so its riders get its true speed.
      for (const { follower, isStill } of now)
        follower.reached = isStill
          ? follower.seen
          : between(follower.reached, follower.seen, this.tick / this.#behind);
      this.#behind -= this.tick;
      beforeStep?.();
      const followers = [...this.#followers.values()];
      this.world.moveBodies(
        followers.map(({ body }) => body),
        followers.map(({ reached }) => reached),
      );
      this.world.step(this.tick);
      afterStep?.();
    }
    for (const [mesh, chosen] of this.#drawn) {
      try {
        this.#show(mesh, chosen ?? this.world.getCharacters());
      } catch (error) {
        if (!chosen || !(error instanceof ThrongError) || error.status !== Status.StaleHandle) throw error;
        const living = new Set(this.world.getCharacters());
        const rest = chosen.filter((character) => living.has(character));
        this.#drawn.set(mesh, rest);
        this.#show(mesh, rest);
      }
    }
  }

  /** How far through the last step the characters are drawn. */
  get share(): number {
    return Math.min(this.#behind / this.tick, 1);
  }

  #show(mesh: Instances, characters: BigUint64Array): void {
    this.show(mesh, characters.length, (matrices) =>
      this.world.readTransforms(characters, this.share, matrices),
    );
  }

  #solidPartsOf(node: Node): Part[] {
    return this.partsOf(node).filter(
      ({ vertices, indices }) => (indices?.length ?? vertices.length / 3) >= 3,
    );
  }

  #freeNodesOf(root: Node): Node[] {
    const nodes = this.nodesOf(root);
    const taken = nodes.find((node) => this.#owners.has(node));
    if (taken) throw new Error(`"${taken.name}" is in use already: follow and draw before adding the level`);
    return nodes;
  }

  #addBody(node: Node, parts: Part[], pose: Pose, options: Given<BodyDef>): Body {
    let shape: bigint | undefined;
    try {
      shape = this.world.addMesh(merged(parts, pose));
      const body = this.world.addBody(shape, { ...options, pose });
      this.#bodies.set(node, body);
      return body;
    } catch (error) {
      if (error instanceof Error) error.message = `"${node.name}": ${error.message}`;
      throw error;
    } finally {
      if (shape !== undefined) this.world.releaseShape(shape);
    }
  }
}
