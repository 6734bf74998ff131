// The renderer, the lights and the camera.
import {
  Color,
  DirectionalLight,
  Fog,
  HemisphereLight,
  MathUtils,
  PerspectiveCamera,
  Raycaster,
  Scene,
  Vector2,
  Vector3,
  WebGLRenderer,
} from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";

const SKY = new Color("#c9d6e6");
const TOWARD_SUN = new Vector3(-0.5, -0.28, 0.82).normalize();
const SHADOW_TEXELS = 2048;
const FIELD_OF_VIEW = 35;
/** cm */
const [NEAREST, FURTHEST] = [150, 1e10];
/** Straight down, the camera would have no heading. */
const STEEPEST = 89.9;

/** Where the camera is, seen from what it looks at: degrees round from X, degrees up, and cm. */
export type Orbit = [heading: number, elevation: number, distance: number];

/** The direction from what the camera looks at to the camera. */
export function directionOf(heading: number, elevation: number): Vector3 {
  const [round, up] = [heading, MathUtils.clamp(elevation, -STEEPEST, STEEPEST)].map(MathUtils.degToRad);
  return new Vector3(Math.cos(round) * Math.cos(up), Math.sin(round) * Math.cos(up), Math.sin(up));
}

export class Stage {
  readonly scene = new Scene();
  private readonly camera = new PerspectiveCamera(FIELD_OF_VIEW);
  private readonly renderer: WebGLRenderer;
  private readonly controls: OrbitControls;
  private readonly sun = new DirectionalLight("#fff3e0", 1.9);
  private readonly fog = new Fog(SKY);

  constructor(
    readonly canvas: HTMLCanvasElement,
    changed: () => void,
  ) {
    // The kept buffer lets the browser's "Save image" work.
    this.renderer = new WebGLRenderer({ canvas, antialias: true, preserveDrawingBuffer: true });
    this.renderer.shadowMap.enabled = true;
    this.renderer.localClippingEnabled = true;
    this.camera.up.set(0, 0, 1);
    this.controls = new OrbitControls(this.camera, canvas);
    Object.assign(this.controls, { screenSpacePanning: false, zoomSpeed: 2 });
    Object.assign(this.controls, {
      minDistance: NEAREST,
      maxDistance: FURTHEST,
      minPolarAngle: MathUtils.degToRad(90 - STEEPEST),
    });
    this.controls.addEventListener("change", changed);
    new ResizeObserver(changed).observe(canvas);
    canvas.addEventListener("webglcontextrestored", changed);

    const sky = new HemisphereLight("#dfe9ff", "#a3a1ab", 1.75);
    sky.position.set(0, 0, 1);
    this.sun.castShadow = true;
    this.sun.shadow.mapSize.setScalar(SHADOW_TEXELS);
    this.scene.add(sky, this.sun, this.sun.target);
    this.scene.background = SKY;
    this.scene.fog = this.fog;
  }

  get target(): Vector3 {
    return this.controls.target;
  }

  get orbit(): Orbit {
    const away = this.camera.position.clone().sub(this.target);
    const degrees = MathUtils.radToDeg;
    return [degrees(Math.atan2(away.y, away.x)), degrees(Math.asin(away.z / away.length())), away.length()];
  }

  look(target: Vector3, [heading, elevation, distance]: Orbit = this.orbit): void {
    this.target.copy(target);
    this.camera.position
      .copy(target)
      .addScaledVector(directionOf(heading, elevation), MathUtils.clamp(distance, NEAREST, FURTHEST));
    this.controls.update();
  }

  /** The tangent of the angle from the middle of the view to a point so many CSS pixels from it. */
  tangentAt(pixels: number): number {
    return (2 * pixels * Math.tan(MathUtils.degToRad(FIELD_OF_VIEW / 2))) / this.canvas.clientHeight;
  }

  /** The angle that one CSS pixel covers, in radians. */
  get pixelAngle(): number {
    return MathUtils.degToRad(FIELD_OF_VIEW) / this.canvas.clientHeight;
  }

  rayThrough(event: MouseEvent): Raycaster {
    const caster = new Raycaster();
    caster.setFromCamera(
      new Vector2(
        (2 * event.offsetX) / this.canvas.clientWidth - 1,
        1 - (2 * event.offsetY) / this.canvas.clientHeight,
      ),
      this.camera,
    );
    return caster;
  }

  draw(): void {
    const distance = this.orbit[2];
    const [width, height] = [this.canvas.clientWidth, this.canvas.clientHeight];
    const size = this.renderer.getSize(new Vector2());
    if (size.x !== width || size.y !== height) {
      this.renderer.setDrawingBufferSize(width, height, Math.min(devicePixelRatio, 2));
    }
    [this.fog.near, this.fog.far] = [2000 + 1.2 * distance, 12000 + 5 * distance];
    Object.assign(this.camera, { aspect: width / height, near: distance / 30, far: this.fog.far });
    this.camera.updateProjectionMatrix();
    this.aimSun(distance);
    this.renderer.render(this.scene, this.camera);
  }

  // The shadows cover what is in view, and so sharpen as the camera closes in.
  private aimSun(distance: number): void {
    const reach = 600 + distance;
    const { shadow } = this.sun;
    this.sun.target.position.copy(this.target);
    this.sun.position.copy(this.target).addScaledVector(TOWARD_SUN, 4 * reach);
    Object.assign(shadow.camera, { left: -reach, right: reach, bottom: -reach, top: reach, far: 8 * reach });
    shadow.camera.up.set(0, 0, 1);
    shadow.camera.updateProjectionMatrix();
    shadow.bias = -0.0004;
  }
}
