import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import "@babylonjs/core/Meshes/thinInstanceMesh.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { Scene } from "@babylonjs/core/scene.js";
import type { Throng } from "./index.js";
import type { Numbers } from "./heap.js";
import { type Pose, Space } from "./names.g.js";
import { type Part, Stage } from "./stage.js";

/** A world in a Babylon.js scene's own units and axes, of either hand. */
export class BabylonStage extends Stage<TransformNode, Mesh> {
  readonly #buffers = new WeakMap<Mesh, Float32Array>();

  constructor(throng: Throng, scene: Scene) {
    super(throng.createWorld({ space: scene.useRightHandedSystem ? Space.Godot : Space.Unity }));
  }

  protected nodesOf(node: TransformNode): TransformNode[] {
    return [node, ...node.getChildTransformNodes(false)];
  }

  protected partsOf(node: TransformNode): Part[] {
    const mesh = node as unknown as Partial<Mesh>;
    const vertices = node.getClassName().includes("Lines") ? null : mesh.getVerticesData?.("position");
    if (!vertices) return [];
    const order = mesh.getIndices?.();
    const world = node.computeWorldMatrix(true);
    const matrices = mesh.hasThinInstances
      ? (mesh.thinInstanceGetWorldMatrices?.() ?? []).map((each) => each.multiply(world))
      : [world];
    return matrices.map((matrix) => ({
      vertices,
      indices: order?.length ? order : undefined,
      matrix: matrix.m,
    }));
  }

  protected poseOf(node: TransformNode): Pose {
    node.computeWorldMatrix(true);
    return {
      position: node.absolutePosition.asArray(),
      rotation: node.absoluteRotationQuaternion.normalizeToNew().asArray(),
    };
  }

  protected modelMatrixOf(node: TransformNode): Numbers | undefined {
    const isModel = "thinInstanceSetBuffer" in node && (node as Mesh).getTotalVertices() > 0;
    return isModel ? node.computeWorldMatrix(true).m : undefined;
  }

  protected show(mesh: Mesh, count: number, fill: (matrices: Float32Array) => void): void {
    mesh.isVisible = count > 0; // with no instances, the mesh itself would be drawn
    if (count === 0) return;
    let buffer = this.#buffers.get(mesh);
    if (!buffer || buffer.length < 16 * count) {
      // Bounds would take a pass over every instance in each frame.
      mesh.alwaysSelectAsActiveMesh = mesh.doNotSyncBoundingInfo = true;
      this.#buffers.set(mesh, (buffer = new Float32Array(Math.max(16 * count, 2 * (buffer?.length ?? 0)))));
      mesh.thinInstanceSetBuffer("matrix", buffer, 16, false);
    }
    fill(buffer.subarray(0, 16 * count));
    mesh.thinInstanceCount = count;
    mesh.thinInstanceBufferUpdated("matrix");
  }
}
