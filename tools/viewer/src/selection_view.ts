// The chosen character: its capsule, its vectors, and legs that reach from its hips to where foot IK put its feet.
import {
  BoxGeometry,
  CapsuleGeometry,
  ConeGeometry,
  CylinderGeometry,
  Group,
  MathUtils,
  Mesh,
  MeshBasicMaterial,
  MeshLambertMaterial,
  type Object3D,
  SphereGeometry,
  Vector3,
} from "three";
import { Badges, OVER_HEAD } from "./badges";
import { ARROW_COLOURS } from "./colours";
import { figureGeometry, girthOf, HIP_HALF_WIDTH, HIP_HEIGHT } from "./figure";
import { FOOT_IK } from "./manifest";
import type { Moment } from "./moment";

const ANKLE_HEIGHT = 7;
/** cm of arrow for each unit of the vector. */
const ARROW_SCALES = { velocity: 0.5, acceleration: 0.08, normal: 70 };
const LONGEST_ARROW = 250;
const ALONG = new Vector3(0, 1, 0);

const skin = new MeshLambertMaterial({ color: "#ffffff", emissive: "#303030" });
const bone = new MeshLambertMaterial({ color: "#1b2336" });
const joint = new MeshLambertMaterial({ color: "#ffb14a" });

/** Lays something of length 1 along Y from one point to another. */
function span(object: Object3D, from: Vector3, to: Vector3): void {
  object.position.lerpVectors(from, to, 0.5);
  object.quaternion.setFromUnitVectors(ALONG, to.clone().sub(from).normalize());
  object.scale.y = from.distanceTo(to);
}

class Arrow extends Group {
  private readonly shaft: Mesh;
  private readonly tip: Mesh;

  constructor(color: string) {
    super();
    const material = new MeshBasicMaterial({ color });
    this.shaft = new Mesh(new CylinderGeometry(1.6, 1.6), material);
    this.tip = new Mesh(new ConeGeometry(5.5), material);
    this.add(this.shaft, this.tip);
  }

  show(from: Vector3, vector: Vector3): void {
    const TIP = 16;
    const to = vector.clampLength(0, LONGEST_ARROW).clone().add(from);
    this.visible = vector.length() > 1;
    span(this.shaft, from, to);
    span(this.tip, to, vector.setLength(TIP).add(to));
  }
}

/** In the character's frame. */
class Leg extends Group {
  private readonly thigh = new Mesh(new CylinderGeometry(5.5, 7.5), bone);
  private readonly shin = new Mesh(new CylinderGeometry(4, 5.5), bone);
  private readonly knee = new Mesh(new SphereGeometry(6.5), joint);
  private readonly foot = new Mesh(new BoxGeometry(26, 10, 7).translate(6, 0, -3.5), joint);

  constructor(private readonly side: "left" | "right") {
    super();
    this.add(this.thigh, this.shin, this.knee, this.foot);
  }

  show({ frame }: Moment, row: number, girth: number): void {
    const read = (part: "x" | "y" | "lift" | "pitch" | "roll") => frame[`${this.side}_${part}`][row];
    const hipHeight = 2 * frame.half_height[row] * HIP_HEIGHT;
    const drop = frame.hip_offset[row];
    const hip = new Vector3(0, (this.side === "left" ? 1 : -1) * HIP_HALF_WIDTH * girth, hipHeight + drop);
    const ankle = hip.clone().setZ(ANKLE_HEIGHT);
    if (frame.layers[row] & FOOT_IK) ankle.set(read("x"), read("y"), ANKLE_HEIGHT + drop + read("lift"));

    // Both bones are as long as each other, so the knee lies ahead of the middle.
    const standingHeight = frame.stance[row] > 0 ? girth * HIP_HEIGHT : hipHeight;
    const boneLength = 0.505 * (standingHeight - ANKLE_HEIGHT);
    const bend = Math.sqrt(Math.max(boneLength ** 2 - hip.distanceToSquared(ankle) / 4, 0));
    const ahead = new Vector3(1, 0, 0).projectOnPlane(ankle.clone().sub(hip)).setLength(bend);
    this.knee.position.lerpVectors(hip, ankle, 0.5).add(ahead);
    span(this.thigh, hip, this.knee.position);
    span(this.shin, this.knee.position, ankle);
    this.foot.position.copy(ankle);
    this.foot.rotation.set(-MathUtils.degToRad(read("roll")), -MathUtils.degToRad(read("pitch")), 0);
  }
}

export class SelectionView extends Group {
  private readonly person = new Group();
  private readonly body = new Mesh(figureGeometry("fine", false), skin);
  private readonly legs = [new Leg("left"), new Leg("right")];
  private readonly capsule = new Mesh(
    new CapsuleGeometry(),
    new MeshBasicMaterial({ color: "#ffb14a", transparent: true, opacity: 0.25, depthWrite: false }),
  );
  private readonly pin = new Badges("pointer", "#182031");
  private readonly arrows = (["velocity", "acceleration", "normal"] as const).map(
    (name) => [name, new Arrow(ARROW_COLOURS[name])] as const,
  );

  constructor() {
    super();
    this.person.add(this.body, ...this.legs).traverse((part) => (part.castShadow = true));
    this.add(this.person, this.capsule, this.pin, ...this.arrows.map(([, arrow]) => arrow));
  }

  show(moment: Moment, row: number | undefined): void {
    this.visible = row !== undefined;
    if (row === undefined) return;
    const [radius, halfHeight] = [moment.frame.radius[row], moment.frame.half_height[row]];
    const girth = girthOf(radius, halfHeight);
    this.position.copy(moment.feet(row));
    this.person.rotation.z = MathUtils.degToRad(moment.yaw[row]);
    this.body.scale.set(girth, girth, 2 * halfHeight);
    this.body.position.z = moment.frame.hip_offset[row];
    for (const leg of this.legs) leg.show(moment, row, girth);

    const { parameters } = this.capsule.geometry;
    const height = 2 * (halfHeight - radius);
    if (parameters.radius !== radius || parameters.height !== height) {
      this.capsule.geometry.dispose();
      this.capsule.geometry = new CapsuleGeometry(radius, height, 8, 24).rotateX(Math.PI / 2);
    }
    this.capsule.position.z = halfHeight;
    this.pin.show([new Vector3(0, 0, 2 * halfHeight + OVER_HEAD)]);
    const starts = {
      velocity: new Vector3(0, 0, 1.1 * halfHeight),
      acceleration: new Vector3(0, 0, 1.4 * halfHeight),
      normal: new Vector3(radius, 0, 0).applyEuler(this.person.rotation),
    };
    for (const [name, arrow] of this.arrows) {
      arrow.show(starts[name], moment.vector(name, row).multiplyScalar(ARROW_SCALES[name]));
    }
  }
}
