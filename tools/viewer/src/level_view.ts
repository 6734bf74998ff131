// The level: what stays still, the bodies that move, water, goals and measuring lines.
import {
  Box3,
  BoxGeometry,
  BufferAttribute,
  BufferGeometry,
  EdgesGeometry,
  Group,
  LineBasicMaterial,
  LineSegments,
  type Material,
  MathUtils,
  Mesh,
  MeshBasicMaterial,
  Plane,
  type Raycaster,
  Vector3,
} from "three";
import { floorPaint, levelMaterial } from "./level_material";
import type { BodyEntry, Corners } from "./manifest";
import { LINE_COLOURS } from "./plots";
import type { Recording } from "./recording";

/** Finding the creases of more triangles than this would hold up the page. */
const MOST_OUTLINED = 150_000;
const CREASE_DEGREES = 25;

export class LevelView extends Group {
  readonly paint = floorPaint();
  readonly bounds = new Box3();
  private readonly cut = new Plane(new Vector3(0, 0, -1), Infinity);
  private readonly solids: Mesh[] = [];
  private readonly bodies: [BodyEntry, Mesh][];

  constructor(recording: Recording) {
    super();
    const { meshes, bodies } = recording.manifest;
    const ink = new LineBasicMaterial({
      color: "#3d4a66",
      transparent: true,
      opacity: 0.35,
      clippingPlanes: [this.cut],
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
    const addSolid = (index: number, material: Material) => {
      const solid = new Mesh(shapes[index].faces, material);
      solid.castShadow = solid.receiveShadow = true;
      if (shapes[index].edges) solid.add(new LineSegments(shapes[index].edges, ink));
      this.solids.push(solid);
      this.add(solid);
      return solid;
    };
    addSolid(0, levelMaterial("#e6e2da", "#bcc5d8", this.cut, this.paint));
    const moving = levelMaterial("#8fd3c4", "#56ad9d", this.cut, this.paint);
    this.bodies = bodies.map((body) => [body, addSolid(body.mesh, moving)]);
    this.show(0, Infinity);
    this.bounds.setFromObject(this);
    this.addMarkers(recording);
  }

  show(time: number, cutHeight: number): void {
    const NO_CUT = 1e12;
    this.cut.constant = Math.min(cutHeight, NO_CUT);
    for (const [body, solid] of this.bodies) {
      const swing = body.reverse_every;
      const travel = swing > 0 ? swing - Math.abs((time % (2 * swing)) - swing) : time;
      solid.position.fromArray(body.position).addScaledVector(new Vector3(...body.velocity), travel);
      solid.rotation.z = MathUtils.degToRad(body.yaw + body.yaw_rate * time);
      solid.scale.fromArray(body.scale);
      solid.visible = time >= body.from && time < (body.until ?? Infinity);
    }
  }

  /** How far the ray goes before it meets a part that is drawn. */
  clearDistance(caster: Raycaster): number {
    const hits = caster.intersectObjects(
      this.solids.filter((solid) => solid.visible),
      false,
    );
    return hits.find((hit) => hit.point.z <= this.cut.constant)?.distance ?? Infinity;
  }

  private addMarkers({ manifest }: Recording): void {
    const addBox = ([low, high]: Corners, color: string, opacity: number) => {
      const box = new Box3().setFromPoints([new Vector3(...low), new Vector3(...high)]);
      const shape = new BoxGeometry(...box.getSize(new Vector3()).toArray());
      shape.translate(...box.getCenter(new Vector3()).toArray());
      const glass = new MeshBasicMaterial({
        color,
        opacity,
        transparent: true,
        depthWrite: false,
        clippingPlanes: [this.cut],
      });
      const marker = new Mesh(shape, glass);
      this.add(marker);
      return marker;
    };
    for (const { box, position, yaw } of manifest.water) {
      const water = addBox(box, "#2b9be8", 0.4);
      water.position.fromArray(position);
      water.rotation.z = MathUtils.degToRad(yaw);
    }
    for (const goal of manifest.goals) addBox(goal, "#21c46b", 0.22);
    for (const [index, [from, to]] of manifest.lines.entries()) {
      const along = new Vector3(...to).sub(new Vector3(...from));
      const strip: Corners = [
        [0, -5, 0],
        [Math.hypot(along.x, along.y), 5, 4],
      ];
      const line = addBox(strip, LINE_COLOURS[(index + 1) % LINE_COLOURS.length], 1);
      line.position.fromArray(from);
      line.rotation.z = Math.atan2(along.y, along.x);
    }
  }
}
