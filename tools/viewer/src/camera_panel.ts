// The buttons and keys that move the camera, and its settings in the address.
import { Box3, MathUtils, Vector3 } from "three";
import { numbersIn, numbersText, type Settings } from "./address";
import { byId, Toggle } from "./dom";
import { type Angle, FROM_ABOVE, OBLIQUE, type Shot, shotOf } from "./framing";
import type { Shortcuts } from "./keyboard";
import type { Recording } from "./recording";
import type { Orbit, Stage } from "./stage";
import type { Slab } from "./storeys";

/** cm. From further than this, people are specks. */
const FURTHEST_OPENING = 14_000;
const FOLLOWING_DISTANCE = 1600;
/** cm that a character takes up round its feet. */
const [BELOW_FEET, ABOVE_FEET] = [new Vector3(150, 150, 0), new Vector3(150, 150, 180)];

/** What a key does: degrees, a share of the distance, and a factor of it. */
const [TURN, PAN, ZOOM] = [7.5, 0.05, 1.2];

export class CameraPanel {
  readonly follow = new Toggle("follow", () => this.closeIn());
  /** Of the level and the crowd. */
  readonly everything: Box3;
  private readonly crowd: Box3;
  private readonly origin: Vector3;

  constructor(
    private readonly stage: Stage,
    private readonly recording: Recording,
    level: Box3,
    private readonly slab: () => Slab,
    private readonly changed: () => void,
  ) {
    const { manifest } = recording;
    this.origin = new Vector3(...manifest.origin);
    const feet = new Box3().setFromArray(manifest.crowd_bounds.flat());
    const hasCrowd = manifest.characters > 0 || level.isEmpty();
    this.crowd = hasCrowd ? new Box3(feet.min.sub(BELOW_FEET), feet.max.add(ABOVE_FEET)) : level;
    this.everything = level.clone().union(this.crowd);
    byId("crowd", HTMLElement).onclick = () => this.take(this.shot(this.crowd, OBLIQUE));
    byId("fit", HTMLElement).onclick = () => this.take(this.shot(this.everything, OBLIQUE));
    byId("top", HTMLElement).onclick = () => this.take(this.shot(this.everything, FROM_ABOVE));
  }

  /** The crowd's ground, or in a large level as much of it as leaves people to be seen. */
  get opening(): Shot {
    const shot = this.shot(this.crowd, OBLIQUE);
    if (shot.orbit[2] <= FURTHEST_OPENING) return shot;
    const { x, y, z } = this.recording.frame(0);
    const middle =
      x.length > 0
        ? new Vector3(...[x, y, z].map((all) => all.slice().sort()[all.length >> 1]))
        : shot.target;
    return { target: middle, orbit: [...OBLIQUE, FURTHEST_OPENING] };
  }

  get settings(): Settings {
    const [heading, elevation, distance] = this.stage.orbit;
    return {
      follow: this.follow.on,
      orbit: `${numbersText([heading, elevation], 2)},${numbersText([distance], 1)}`,
      look: !this.follow.on && numbersText(this.stage.target.clone().add(this.origin), 1),
    };
  }

  get shortcuts(): Shortcuts {
    const press = (id: string) => () => byId(id, HTMLElement).click();
    return {
      "Shift+ArrowLeft": () => this.turn(-TURN, 0, 1),
      "Shift+ArrowRight": () => this.turn(TURN, 0, 1),
      "Shift+ArrowUp": () => this.turn(0, TURN, 1),
      "Shift+ArrowDown": () => this.turn(0, -TURN, 1),
      "+": () => this.turn(0, 0, 1 / ZOOM),
      "=": () => this.turn(0, 0, 1 / ZOOM),
      "-": () => this.turn(0, 0, ZOOM),
      w: () => this.pan(180),
      a: () => this.pan(-90),
      s: () => this.pan(0),
      d: () => this.pan(90),
      c: press("crowd"),
      l: press("fit"),
      t: press("top"),
    };
  }

  apply(settings: URLSearchParams): void {
    const [look, orbit] = [numbersIn(settings, "look", 3), numbersIn(settings, "orbit", 3)];
    this.take(this.opening);
    this.follow.on = settings.has("follow");
    this.closeIn();
    this.stage.look(
      look ? new Vector3(...look).sub(this.origin) : this.stage.target,
      orbit as Orbit | undefined,
    );
  }

  /** It stops following. */
  goTo(target: Vector3): void {
    this.take({ target, orbit: this.stage.orbit });
  }

  closeIn(): void {
    if (this.follow.on) this.turn(0, 0, Math.min(FOLLOWING_DISTANCE / this.stage.orbit[2], 1));
    this.changed();
  }

  private take({ target, orbit }: Shot): void {
    this.follow.on = false;
    this.stage.look(target, orbit);
    this.changed();
  }

  /** Of the part of a box that is not cut off. */
  private shot(box: Box3, angle: Angle): Shot {
    const { low, ceiling } = this.slab();
    const shown = box.clone();
    for (const corner of [shown.min, shown.max]) corner.z = MathUtils.clamp(corner.z, low, ceiling);
    return shotOf(shown, angle, this.stage);
  }

  private turn(round: number, up: number, factor: number): void {
    const [heading, elevation, distance] = this.stage.orbit;
    this.stage.look(this.stage.target, [heading + round, elevation + up, distance * factor]);
  }

  /** Over the ground, at so many degrees from straight back toward the camera. */
  private pan(degrees: number): void {
    const [heading, , distance] = this.stage.orbit;
    const way = MathUtils.degToRad(heading + degrees);
    this.goTo(
      new Vector3(Math.cos(way), Math.sin(way), 0).multiplyScalar(PAN * distance).add(this.stage.target),
    );
  }
}
