// What a scenario lays over its level: water, goals, areas, gates and measuring lines.
import { Box3, BoxGeometry, Group, MathUtils, Mesh, MeshBasicMaterial, type Plane, Vector3 } from "three";
import { LINE_COLOURS, TROUBLE_COLOUR } from "./colours";
import { isOpen } from "./journey";
import type { Corners, GateEntry, Manifest, PlacedBox } from "./manifest";

type Marker = Mesh<BoxGeometry, MeshBasicMaterial>;

const [OPEN_EXIT, CLOSED_EXIT] = ["#21c46b", "#4a5266"];
const COSTLY_AREA = "#b9772a";
const OPEN_GATE = "#ff9d00";

export class MarkerView extends Group {
  private readonly updates: ((time: number) => void)[] = [];

  constructor(
    manifest: Manifest,
    private readonly cuts: Plane[],
  ) {
    super();
    for (const water of manifest.water) this.addPlaced(water, "#2b9be8", 0.4);
    for (const goal of manifest.goals.filter(({ is_exit }) => is_exit)) {
      const { material } = this.addBox(goal.box, OPEN_EXIT, 0.22);
      this.updates.push((time) => material.color.set(isOpen(goal, time) ? OPEN_EXIT : CLOSED_EXIT));
    }
    for (const area of manifest.areas) {
      const marker = this.addPlaced(area, COSTLY_AREA, 0.3);
      this.updates.push((time) => {
        const { closed, cost } = area.states.reduce((state, next) => (next.at <= time ? next : state));
        marker.visible = closed || cost > 1;
        marker.material.color.set(closed ? TROUBLE_COLOUR : COSTLY_AREA);
      });
    }
    for (const [index, { ends }] of manifest.lines.entries())
      this.addAlong(ends, LINE_COLOURS[(index + 1) % LINE_COLOURS.length], (length) => [
        [
          [0, -5, 0],
          [length, 5, 4],
        ],
      ]);
    for (const gate of manifest.gates) this.addGate(gate);
  }

  show(time: number): void {
    for (const update of this.updates) update(time);
  }

  /** Two posts and a bar, at the height of the hips. */
  private addGate({ ends, rate }: GateEntry): void {
    const post = (x: number): Corners => [
      [x - 5, -5, 0],
      [x + 5, 5, 115],
    ];
    const bar = (length: number): Corners => [
      [0, -4, 88],
      [length, 4, 102],
    ];
    this.addAlong(ends, rate > 0 ? OPEN_GATE : TROUBLE_COLOUR, (length) => [
      post(0),
      post(length),
      bar(length),
    ]);
  }

  /** The boxes have their X along a line, from its first end. */
  private addAlong([from, to]: Corners, colour: string, boxesFor: (length: number) => Corners[]): void {
    const along = new Vector3(...to).sub(new Vector3(...from));
    for (const box of boxesFor(Math.hypot(along.x, along.y))) {
      const yaw = MathUtils.radToDeg(Math.atan2(along.y, along.x));
      this.addPlaced({ box, position: from, yaw }, colour, 1);
    }
  }

  private addPlaced({ box, position, yaw }: PlacedBox, colour: string, opacity: number): Marker {
    const marker = this.addBox(box, colour, opacity);
    marker.position.fromArray(position);
    marker.rotation.z = MathUtils.degToRad(yaw);
    return marker;
  }

  private addBox([low, high]: Corners, color: string, opacity: number): Marker {
    const box = new Box3().setFromPoints([new Vector3(...low), new Vector3(...high)]);
    const shape = new BoxGeometry(...box.getSize(new Vector3()).toArray());
    shape.translate(...box.getCenter(new Vector3()).toArray());
    const transparent = opacity < 1;
    const marker = new Mesh(
      shape,
      new MeshBasicMaterial({
        color,
        opacity,
        transparent,
        depthWrite: !transparent,
        clippingPlanes: this.cuts,
      }),
    );
    this.add(marker);
    return marker;
  }
}
