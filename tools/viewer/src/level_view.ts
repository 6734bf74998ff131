// The level's solid parts: what stays still, and the bodies that move, come or go.
import {
  Box3,
  BufferAttribute,
  BufferGeometry,
  EdgesGeometry,
  Group,
  LineBasicMaterial,
  LineSegments,
  MathUtils,
  Mesh,
  type MeshLambertMaterial,
  Plane,
  Raycaster,
  Triangle,
  Vector3,
} from "three";
import { floorPaint, levelMaterial } from "./level_material";
import type { BodyEntry } from "./manifest";
import type { Recording } from "./recording";
import { EVERY_HEIGHT, type Slab } from "./storeys";

/** Finding the creases of more triangles than this would hold up the page. */
const MOST_OUTLINED = 150_000;
const CREASE_DEGREES = 25;
const GLASS_OPACITY = 0.13;

/** Where a ray meets the level. */
export interface Obstacle {
  distance: number;
  height: number;
  isWall: boolean;
}

/** Steep faces are walls, but for those that are low and wide, such as risers and kerbs. */
function partWalls(positions: Float32Array, indices: Uint32Array): [walls: number[], rest: number[]] {
  const HIGHEST_RISER = 45;
  const [face, normal] = [new Triangle(), new Vector3()];
  const [walls, rest]: number[][] = [[], []];
  for (let i = 0; i < indices.length; i += 3) {
    const [a, b, c] = [face.a, face.b, face.c].map((corner, k) =>
      corner.fromArray(positions, 3 * indices[i + k]),
    );
    const height = Math.max(a.z, b.z, c.z) - Math.min(a.z, b.z, c.z);
    const isRiser = height <= HIGHEST_RISER && face.getArea() > 0.6 * height ** 2;
    const isWall = Math.abs(face.getNormal(normal).z) < 0.69 && !isRiser;
    (isWall ? walls : rest).push(indices[i], indices[i + 1], indices[i + 2]);
  }
  return [walls, rest];
}

export class LevelView extends Group {
  readonly paint = floorPaint();
  readonly bounds = new Box3();
  /** They take off what is over and under the slab. Whatever else is drawn in the level shares them. */
  readonly cuts = [new Plane(new Vector3(0, 0, -1)), new Plane(new Vector3(0, 0, 1))];
  private readonly solids: Mesh[] = [];
  private readonly walls: Mesh<BufferGeometry, MeshLambertMaterial>;
  private readonly bodies: [BodyEntry, Mesh][];
  private slab = EVERY_HEIGHT;

  constructor(recording: Recording) {
    super();
    const { meshes, bodies } = recording.manifest;
    const ink = new LineBasicMaterial({
      color: "#3d4a66",
      transparent: true,
      opacity: 0.35,
      clippingPlanes: this.cuts,
    });
    const shapes = meshes.map((entry, index) => {
      const { positions, indices } = recording.mesh(index);
      const faces = new BufferGeometry().setAttribute("position", new BufferAttribute(positions, 3));
      faces.setIndex(new BufferAttribute(indices, 1));
      return {
        faces,
        edges: entry.triangles > MOST_OUTLINED ? undefined : new EdgesGeometry(faces, CREASE_DEGREES),
      };
    });
    const addSolid = (faces: BufferGeometry, material: MeshLambertMaterial, edges?: EdgesGeometry) => {
      const solid = new Mesh(faces, material);
      solid.castShadow = solid.receiveShadow = true;
      if (edges) solid.add(new LineSegments(edges, ink));
      this.solids.push(solid);
      this.add(solid);
      return solid;
    };

    const { positions, indices } = recording.mesh(0);
    const [walls, rest] = partWalls(positions, indices).map((part) =>
      new BufferGeometry().setAttribute("position", shapes[0].faces.getAttribute("position")).setIndex(part),
    );
    const stone = () => levelMaterial("#e6e2da", "#bcc5d8", this.cuts, this.paint);
    addSolid(rest, stone(), shapes[0].edges);
    this.walls = addSolid(walls, stone());
    const moving = levelMaterial("#8fd3c4", "#56ad9d", this.cuts, this.paint);
    this.bodies = bodies.map((body) => [
      body,
      addSolid(shapes[body.mesh].faces, moving, shapes[body.mesh].edges),
    ]);
    this.show(0, EVERY_HEIGHT, false);
    this.bounds.setFromObject(this);
  }

  show(time: number, slab: Slab, hasGlassWalls: boolean): void {
    const NO_CUT = 1e12;
    this.slab = slab;
    this.cuts[0].constant = Math.min(slab.ceiling, NO_CUT);
    this.cuts[1].constant = Math.min(-slab.low, NO_CUT);
    if (hasGlassWalls !== this.walls.material.transparent) {
      const opacity = hasGlassWalls ? GLASS_OPACITY : 1;
      this.walls.material.setValues({ transparent: hasGlassWalls, depthWrite: !hasGlassWalls, opacity });
      this.walls.material.needsUpdate = true;
      this.walls.castShadow = !hasGlassWalls;
    }
    for (const [body, solid] of this.bodies) {
      const swing = body.reverse_every;
      const travel = swing > 0 ? swing - Math.abs((time % (2 * swing)) - swing) : time;
      solid.position.fromArray(body.position).addScaledVector(new Vector3(...body.velocity), travel);
      solid.rotation.z = MathUtils.degToRad(body.yaw + body.yaw_rate * time);
      solid.scale.fromArray(body.scale);
      solid.visible = time >= body.from && time < (body.until ?? Infinity);
    }
  }

  /** From the nearest, whether or not they are cut off or glass. */
  obstacles(caster: Raycaster): Obstacle[] {
    const there = this.solids.filter((solid) => solid.visible);
    return caster
      .intersectObjects(there, false)
      .map(({ distance, point, object }) => ({ distance, height: point.z, isWall: object === this.walls }));
  }

  isCovered(point: Vector3): boolean {
    return this.obstacles(new Raycaster(point, new Vector3(0, 0, 1))).length > 0;
  }

  /** How far the ray goes before it meets a part that hides what is behind it. */
  clearDistance(caster: Raycaster): number {
    const isGlass = this.walls.material.transparent;
    return this.obstacles(caster).find((each) => hides(each, this.slab, isGlass))?.distance ?? Infinity;
  }
}

export function hides({ height, isWall }: Obstacle, slab: Slab, hasGlassWalls: boolean): boolean {
  return height >= slab.low && height <= slab.ceiling && !(isWall && hasGlassWalls);
}
