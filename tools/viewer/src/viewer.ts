// Ties the controls to the views. It draws only when something has changed.
import { Box3, Vector3 } from "three";
import { type Colouring, colouringBy } from "./colours";
import { CrowdView, pick } from "./crowd_view";
import { DensityMap } from "./density_map";
import { byId, Toggle } from "./dom";
import { showInspector } from "./inspector";
import { LevelView } from "./level_view";
import { Moment } from "./moment";
import { numberText } from "./numbers";
import { Playback } from "./playback";
import { addPlots } from "./plots";
import type { Recording } from "./recording";
import { SelectionView } from "./selection_view";
import { type Orbit, Stage } from "./stage";

/** cm. From further than this, people are specks. */
const FURTHEST_OPENING = 14_000;
const FOLLOWING_DISTANCE = 1100;
/** CSS pixels by which a click may wander, or miss. */
const CLICK_SLACK = 6;

export class Viewer {
  private isStale = true;
  private readonly redraw = () => {
    this.isStale = true;
  };
  private readonly stage = new Stage(byId("view", HTMLCanvasElement), this.redraw);
  private readonly selection = new SelectionView();
  private readonly colour = byId("colour", HTMLSelectElement);
  private readonly cut = byId("cut", HTMLInputElement);
  private readonly chosen = byId("chosen", HTMLInputElement);
  private readonly mapSpan = byId("map-span", HTMLSelectElement);
  private readonly paint = new Toggle("paint", this.redraw);
  private readonly follow = new Toggle("follow", () => this.closeIn());
  private readonly level: LevelView;
  private readonly crowd: CrowdView;
  private readonly map: DensityMap;
  private readonly playback: Playback;
  private readonly showPlots: (time: number) => void;
  private readonly crowdBounds: Box3;
  private colouring: Colouring;

  constructor(private readonly recording: Recording) {
    this.level = new LevelView(recording);
    this.crowd = new CrowdView(recording);
    this.map = new DensityMap(recording, this.level.paint, (x, y) =>
      this.goTo(new Vector3(x, y, this.stage.target.z)),
    );
    this.playback = new Playback(recording.times, this.redraw);
    this.showPlots = addPlots(recording.manifest, (time) => this.playback.scrub(time));
    this.colouring = this.chooseColouring();
    this.crowdBounds = new Box3().setFromArray(recording.manifest.crowd_bounds.flat());
    this.stage.scene.add(this.level, this.crowd.mesh, this.selection);

    const { min, max } = this.level.bounds.clone().union(this.crowdBounds);
    Object.assign(this.cut, { min: Math.floor(min.z), max: Math.ceil(max.z) + 1 });
    this.cut.value = this.cut.max;
    this.goTo(this.centre(), [-65, 38, Math.min(Stage.distanceFor(this.crowdBounds), FURTHEST_OPENING)]);
    this.listenToPanels();
    this.listenToView();
  }

  /** Takes the settings after the address's #, as docs/replay.md lists them, and plays unless a time is given. */
  start(settings: URLSearchParams): void {
    const numbers = (name: string, count: number) => {
      const values = settings.get(name)?.split(",").map(Number);
      return values?.length === count && values.every(Number.isFinite) ? values : undefined;
    };
    const origin = new Vector3(...this.recording.manifest.origin);
    const [time, cut, target] = [numbers("time", 1), numbers("cut", 1), numbers("look", 3)];
    this.chosen.value = settings.get("character") ?? "";
    this.colour.value = settings.get("colour") ?? "";
    this.colour.selectedIndex = Math.max(this.colour.selectedIndex, 0);
    this.colouring = this.chooseColouring();
    this.follow.on = settings.has("follow");
    this.closeIn();
    if (cut) this.cut.valueAsNumber = cut[0] - origin.z;
    this.stage.look(
      target ? new Vector3(...target).sub(origin) : this.stage.target,
      numbers("orbit", 3) as Orbit | undefined,
    );
    if (time) this.playback.scrub(time[0]);
    else if (!matchMedia("(prefers-reduced-motion)").matches) this.playback.toggle();

    const LONGEST_STEP = 0.5;
    const animate = (now: number, before: number) => {
      this.playback.advance(Math.min((now - before) / 1000, LONGEST_STEP));
      if (this.isStale) this.draw();
      requestAnimationFrame((next) => animate(next, now));
    };
    requestAnimationFrame((now) => animate(now, now));
  }

  private get cutHeight(): number {
    return this.cut.value === this.cut.max ? Infinity : this.cut.valueAsNumber;
  }

  private get chosenId(): number | undefined {
    return this.chosen.value === "" ? undefined : this.chosen.valueAsNumber;
  }

  private choose(id: number | undefined): void {
    this.chosen.value = String(id ?? "");
    this.redraw();
  }

  private chooseColouring(): Colouring {
    const colouring = colouringBy(this.colour.value, this.recording);
    byId("legend", HTMLElement).replaceChildren(...colouring.legend);
    this.redraw();
    return colouring;
  }

  /** Of the crowd's ground, at the height where most of it starts. */
  private centre(): Vector3 {
    const heights = this.recording.frame(0).z.slice().sort();
    return this.crowdBounds
      .getCenter(new Vector3())
      .setZ(heights.at(heights.length >> 1) ?? this.crowdBounds.min.z);
  }

  private goTo(target: Vector3, orbit?: Orbit): void {
    this.follow.on = false;
    this.stage.look(target, orbit);
    this.redraw();
  }

  private closeIn(): void {
    const [heading, elevation, distance] = this.stage.orbit;
    if (this.follow.on)
      this.stage.look(this.stage.target, [heading, elevation, Math.min(distance, FOLLOWING_DISTANCE)]);
    this.redraw();
  }

  private listenToPanels(): void {
    this.cut.oninput = this.chosen.oninput = this.mapSpan.onchange = this.redraw;
    this.colour.onchange = () => (this.colouring = this.chooseColouring());
    const whole = Stage.distanceFor(this.crowdBounds);
    byId("fit", HTMLElement).onclick = () => this.goTo(this.centre(), [-65, 38, whole]);
    byId("top", HTMLElement).onclick = () => this.goTo(this.centre(), [-90, 90, whole]);
  }

  private listenToView(): void {
    this.stage.canvas.onpointerdown = (down) => {
      this.stage.canvas.onclick = (up) => {
        if (Math.hypot(up.clientX - down.clientX, up.clientY - down.clientY) > CLICK_SLACK) return;
        const caster = this.stage.rayThrough(up);
        const moment = new Moment(this.recording, this.playback.time);
        this.choose(
          pick(
            moment,
            caster.ray,
            this.level.clearDistance(caster),
            CLICK_SLACK * this.stage.pixelAngle,
            this.cutHeight,
          ),
        );
      };
    };
    const actions: Partial<Record<string, () => void>> = {
      " ": () => this.playback.toggle(),
      ArrowLeft: () => this.playback.step(-1),
      ArrowRight: () => this.playback.step(1),
      Escape: () => this.choose(undefined),
      f: () => this.follow.button.click(),
    };
    addEventListener("keydown", (event) => {
      const action = actions[event.key];
      const focus = event.target instanceof Element ? event.target : document.body;
      const owners = event.key === " " ? "button, select, summary" : "select, #cut, #chosen";
      if (!action || event.ctrlKey || event.metaKey || event.altKey || focus.matches(owners)) return;
      event.preventDefault();
      action();
    });
  }

  private draw(): void {
    const { manifest } = this.recording;
    const { chosenId, cutHeight } = this;
    const moment = new Moment(this.recording, this.playback.time);
    const row = chosenId === undefined ? undefined : moment.rowOf(chosenId);
    this.follow.button.disabled = chosenId === undefined;
    if (chosenId === undefined) this.follow.on = false;
    if (this.follow.on && row !== undefined)
      this.stage.look(moment.feet(row).setZ(moment.z[row] + moment.frame.half_height[row]));
    byId("cut-height", HTMLOutputElement).value =
      cutHeight === Infinity ? "off" : `${numberText((cutHeight + manifest.origin[2]) / 100, 1)} m`;

    this.level.paint.paintStrength.value = this.paint.on ? 0.8 : 0;
    this.level.show(moment.time, cutHeight);
    this.crowd.show(moment, this.colouring, cutHeight, row);
    this.selection.show(moment, row);
    this.map.show(moment, this.mapSpan.value === "run", cutHeight);
    this.showPlots(moment.time);
    showInspector(manifest, moment, chosenId);
    this.stage.draw();
    this.isStale = false;
  }
}
