// Ties the controls to the views. It draws only when something has changed.
import { Vector3 } from "three";
import { Address, numbersIn, numbersText } from "./address";
import { CameraPanel } from "./camera_panel";
import { CrowdView, pick } from "./crowd_view";
import { DensityMap } from "./density_map";
import { byId, selectValue } from "./dom";
import { showInspector } from "./inspector";
import { Journeys } from "./journey";
import { JourneyView } from "./journey_view";
import { listenForKeys } from "./keyboard";
import { LevelView } from "./level_view";
import { MarkerView } from "./marker_view";
import { Moment } from "./moment";
import { NavMeshView } from "./nav_mesh_view";
import { chooseUnveiling } from "./opening";
import { Playback } from "./playback";
import { addPlots } from "./plots";
import type { Recording } from "./recording";
import { SelectionView } from "./selection_view";
import { Stage } from "./stage";
import { EVERY_HEIGHT } from "./storeys";
import { Troubles } from "./troubles";
import { ViewPanel } from "./view_panel";

/** CSS pixels by which a click may wander, or miss. A finger gets twice as many. */
const CLICK_SLACK = 6;

export class Viewer {
  private isStale = true;
  /** In a small window it may be scrolled out of sight, and it has no size until it is next drawn. */
  private revealsInspector = false;
  private readonly redraw = () => {
    this.isStale = true;
  };
  private readonly stage = new Stage(byId("view", HTMLCanvasElement), this.redraw);
  private readonly selection = new SelectionView();
  private readonly level: LevelView;
  private readonly markers: MarkerView;
  private readonly navMesh: NavMeshView;
  private readonly crowd: CrowdView;
  private readonly journeys: Journeys;
  private readonly journeyView: JourneyView;
  private readonly troubles: Troubles;
  private readonly map: DensityMap;
  private readonly playback: Playback;
  private readonly camera: CameraPanel;
  private readonly panel: ViewPanel;
  private readonly showPlots: (moment: Moment) => void;

  constructor(private readonly recording: Recording) {
    const { manifest } = recording;
    const seek = (time: number) => this.playback.scrub(time);
    this.level = new LevelView(recording);
    this.markers = new MarkerView(manifest, this.level.cuts);
    this.navMesh = new NavMeshView(recording, this.level.cuts);
    this.crowd = new CrowdView(recording);
    this.journeys = new Journeys(recording);
    this.journeyView = new JourneyView(recording, this.level.cuts);
    this.troubles = new Troubles(recording, (id) => this.visit(id), seek);
    this.map = new DensityMap(recording, this.level.paint, (x, y) =>
      this.camera.goTo(new Vector3(x, y, this.stage.target.z)),
    );
    this.playback = new Playback(recording.times, this.redraw);
    this.showPlots = addPlots(recording, seek);
    this.camera = new CameraPanel(
      this.stage,
      recording,
      this.level.bounds,
      () => this.panel.slab,
      this.redraw,
    );
    this.panel = new ViewPanel(recording, this.camera.everything, this.redraw, () => this.goToStorey());
    [this.level.renderOrder, this.navMesh.renderOrder] = [-2, -1];
    this.stage.scene.add(this.level, this.markers, this.navMesh, this.crowd.mesh);
    this.stage.scene.add(this.selection, this.journeyView, this.troubles.badges);
    this.listenForClicks();
    listenForKeys({
      ...this.camera.shortcuts,
      " ": () => this.playback.toggle(),
      ArrowLeft: () => this.playback.step(-1),
      ArrowRight: () => this.playback.step(1),
      Escape: () => this.panel.choose(undefined),
      PageUp: () => this.panel.stepStorey(1),
      PageDown: () => this.panel.stepStorey(-1),
      n: () => this.panel.mesh.button.click(),
      g: () => this.panel.glass.button.click(),
      // The button is enabled only when the view is next drawn, which may be after an id is typed.
      f: () => {
        this.camera.follow.on = !this.camera.follow.on;
        if (this.panel.chosenId !== undefined) this.camera.closeIn();
        this.redraw();
      },
    });
  }

  start(): void {
    const LONGEST_STEP = 0.5;
    const address = new Address((settings) => this.apply(settings));
    const animate = (now: number, before: number) => {
      this.playback.advance(Math.min((now - before) / 1000, LONGEST_STEP));
      if (this.isStale) {
        this.draw();
        const { playing, time, rate } = this.playback;
        // A browser keeps each address in its history, so the time is left out while it runs.
        const clock = { time: !playing && numbersText([time], 6), rate: rate.value !== "1" && rate.value };
        address.show({ ...clock, ...this.panel.settings, ...this.camera.settings });
      }
      requestAnimationFrame((next) => animate(next, now));
    };
    requestAnimationFrame((now) => animate(now, now));
  }

  /** Whatever the settings leave out is as it would be in a new tab. It plays unless they give a time. */
  private apply(settings: URLSearchParams): void {
    this.panel.apply(settings, undefined);
    if (!["orbit", "cut", "glass"].some((name) => settings.has(name))) {
      this.level.show(this.recording.times[0], EVERY_HEIGHT, false);
      this.panel.apply(settings, chooseUnveiling(this.recording, this.level, this.camera.opening));
    }
    this.camera.apply(settings);
    selectValue(this.playback.rate, settings.get("rate"), "1");
    const time = numbersIn(settings, "time", 1);
    this.playback.scrub(time?.[0] ?? 0);
    this.playback.setPlaying(!time && !matchMedia("(prefers-reduced-motion)").matches);
  }

  private goToStorey(): void {
    const { storey } = this.panel;
    if (storey) this.camera.goTo(this.stage.target.clone().setZ(storey.floor));
    this.redraw();
  }

  /** Chooses a character and follows it, taking off any floors that hide it. */
  private visit(id: number): void {
    const moment = new Moment(this.recording, this.playback.time);
    const row = moment.rowOf(id);
    if (row === undefined) return;
    const head = moment.feet(row).setZ(moment.z[row] + 2 * moment.frame.half_height[row]);
    if (this.level.isCovered(head)) this.panel.showStoreyOf(moment.z[row]);
    this.panel.choose(id);
    this.camera.follow.on = true;
    this.camera.closeIn();
    this.revealsInspector = true;
  }

  private listenForClicks(): void {
    this.stage.canvas.onpointerdown = (down) => {
      const slack = CLICK_SLACK * (down.pointerType === "touch" ? 2 : 1);
      this.stage.canvas.onclick = (up) => {
        if (Math.hypot(up.clientX - down.clientX, up.clientY - down.clientY) > slack) return;
        const caster = this.stage.rayThrough(up);
        const moment = new Moment(this.recording, this.playback.time);
        const reach = this.level.clearDistance(caster);
        this.panel.choose(pick(moment, caster.ray, reach, slack * this.stage.pixelAngle, this.panel.slab));
        this.revealsInspector = true;
      };
    };
  }

  private keepUpWith(moment: Moment, row: number | undefined): void {
    const { follow } = this.camera;
    follow.button.disabled = this.panel.chosenId === undefined;
    if (follow.button.disabled) follow.on = false;
    if (!follow.on || row === undefined) return;
    this.stage.look(moment.feet(row).setZ(moment.z[row] + moment.frame.half_height[row]));
    if (this.panel.storey) this.panel.showStoreyOf(moment.z[row]);
  }

  private draw(): void {
    const { panel } = this;
    const moment = new Moment(this.recording, this.playback.time);
    const row = panel.chosenId === undefined ? undefined : moment.rowOf(panel.chosenId);
    const journey = row === undefined ? undefined : this.journeys.of(moment, row);
    this.keepUpWith(moment, row);
    const { slab } = panel;
    panel.showCutHeight();

    this.level.paint.paintStrength.value = panel.paint.on ? 0.8 : 0;
    this.level.show(moment.time, slab, panel.glass.on);
    this.markers.show(moment.time);
    this.navMesh.show(panel.mesh.on, moment.index, row === undefined ? undefined : moment.frame.profile[row]);
    this.crowd.show(moment, panel.colouring, slab, row);
    this.selection.show(moment, row);
    this.journeyView.show(moment, row, journey);
    this.troubles.show(moment, slab);
    this.map.show(moment, panel.mapsWholeRun, slab);
    this.showPlots(moment);
    showInspector(this.recording.manifest, moment, panel.chosenId, journey);
    if (this.revealsInspector) byId("inspector", HTMLElement).scrollIntoView({ block: "nearest" });
    this.stage.draw();
    this.isStale = this.revealsInspector = false;
  }
}
