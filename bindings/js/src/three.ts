import type { InstancedMesh, Mesh, Object3D } from "three";
import type { Throng } from "./index.js";
import type { Numbers } from "./heap.js";
import { type Pose, Space } from "./names.g.js";
import { type Part, Stage } from "./stage.js";

/** A world in the units and axes of three.js. A model faces +Z. */
export class ThreeStage extends Stage<Object3D, InstancedMesh> {
  constructor(throng: Throng) {
    super(throng.createWorld({ space: Space.Gltf }));
  }

  protected nodesOf(node: Object3D): Object3D[] {
    return [node, ...node.children.flatMap((child) => this.nodesOf(child))];
  }

  protected partsOf(node: Object3D): Part[] {
    if (!("isMesh" in node) || !(node as Mesh).geometry.hasAttribute("position")) return [];
    if ("isBatchedMesh" in node)
      throw new Error(`"${node.name}" is a BatchedMesh: add the meshes that it was made from`);
    const { geometry } = node as Mesh;
    const points = geometry.getAttribute("position"); // which may be interleaved or quantised
    const vertices = Float64Array.from({ length: 3 * points.count }, (_, i) =>
      points.getComponent(Math.floor(i / 3), i % 3),
    );
    node.updateWorldMatrix(true, false);
    const instances = "isInstancedMesh" in node ? (node as InstancedMesh) : undefined;
    return Array.from({ length: instances?.count ?? 1 }, (_, i) => {
      const own = node.matrixWorld.clone().identity();
      instances?.getMatrixAt(i, own);
      return { vertices, indices: geometry.index?.array, matrix: own.premultiply(node.matrixWorld).elements };
    });
  }

  protected poseOf(node: Object3D): Pose {
    return {
      position: node.getWorldPosition(node.position.clone()).toArray(),
      rotation: node.getWorldQuaternion(node.quaternion.clone()).normalize().toArray(),
    };
  }

  protected modelMatrixOf(node: Object3D): Numbers | undefined {
    node.updateWorldMatrix(true, false);
    return "isInstancedMesh" in node ? node.matrixWorld.elements : undefined;
  }

  protected show(mesh: InstancedMesh, count: number, fill: (matrices: Float32Array) => void): void {
    const { instanceMatrix } = mesh;
    if (count > instanceMatrix.count)
      throw new RangeError(
        `"${mesh.name}" has room for ${instanceMatrix.count} instances, but needs ${count}`,
      );
    fill((instanceMatrix.array as Float32Array).subarray(0, 16 * count));
    mesh.count = count;
    mesh.frustumCulled = false; // its bounds would take a pass over every instance
    instanceMatrix.needsUpdate = true;
  }
}
