// The chosen character's track so far, its path ahead, and its goal.
import { type Box3, Group, type Plane, Vector3 } from "three";
import { Badges } from "./badges";
import { PATH_COLOUR, TROUBLE_COLOUR } from "./colours";
import type { Journey } from "./journey";
import type { Triple } from "./manifest";
import type { Moment } from "./moment";
import type { Recording } from "./recording";
import { WideLine } from "./wide_line";

/** cm over the ground, which a straight stretch only roughly follows. */
const LIFT = 20;
const MOST_TRACK_POINTS = 1500;

function outlineOf({ min, max }: Box3): number[] {
  const ring = [
    [min.x, min.y],
    [max.x, min.y],
    [max.x, max.y],
    [min.x, max.y],
  ];
  return ring.flatMap((corner, i) => [...corner, min.z, ...ring[(i + 1) % 4], min.z]);
}

export class JourneyView extends Group {
  private readonly track: WideLine;
  private readonly path: WideLine;
  /** The same path, faintly, where something hides it. */
  private readonly hiddenPath = new WideLine({
    color: PATH_COLOUR,
    linewidth: 3,
    opacity: 0.55,
    depthTest: false,
  });
  private readonly shortfall = new WideLine({
    color: TROUBLE_COLOUR,
    linewidth: 3,
    dashed: true,
    dashSize: 25,
    gapSize: 18,
    depthTest: false,
  });
  private readonly outlines = new WideLine({ color: PATH_COLOUR, linewidth: 2, depthTest: false });
  private readonly flags = new Badges("flag", PATH_COLOUR);
  private sightings?: { id: number; places: { index: number; feet?: Triple }[] };

  constructor(
    private readonly recording: Recording,
    clippingPlanes: Plane[],
  ) {
    super();
    this.track = new WideLine({ color: "#182031", linewidth: 2, opacity: 0.55, clippingPlanes });
    this.path = new WideLine({ color: PATH_COLOUR, linewidth: 5, clippingPlanes });
    this.add(this.track, this.hiddenPath, this.path, this.shortfall, this.outlines);
    for (const line of this.children) line.renderOrder = 2;
    this.add(this.flags);
    this.position.z = LIFT;
  }

  show(moment: Moment, row: number | undefined, journey: Journey | undefined): void {
    this.visible = row !== undefined;
    if (row === undefined) return;
    this.track.showThrough([...this.trackOf(moment.frame.id[row], moment.index), moment.feet(row)]);
    for (const line of [this.path, this.hiddenPath]) line.showThrough(journey?.corners ?? []);
    this.shortfall.showThrough(journey?.shortfall ?? []);
    const goals = journey?.goals ?? [];
    this.outlines.showSegments(goals.flatMap(outlineOf));
    this.flags.show(goals.map((goal) => goal.getCenter(new Vector3())));
  }

  private trackOf(id: number, until: number): Vector3[] {
    if (this.sightings?.id !== id) {
      const frames = this.recording.spread(MOST_TRACK_POINTS);
      this.sightings = {
        id,
        places: frames.map((index) => ({ index, feet: this.recording.feetOf(id, index) })),
      };
    }
    return this.sightings.places.flatMap(({ index, feet }) =>
      feet && index <= until ? [new Vector3(...feet)] : [],
    );
  }
}
