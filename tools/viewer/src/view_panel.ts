// The controls that say what is shown, and their settings in the address.
import type { Box3 } from "three";
import { numbersIn, type Settings } from "./address";
import { type Colouring, colouringBy } from "./colours";
import { byId, followFinger, selectValue, Toggle } from "./dom";
import { metres } from "./numbers";
import type { Unveiling } from "./opening";
import type { Recording } from "./recording";
import { EVERY_HEIGHT, findStoreys, holds, type Slab, type Storey } from "./storeys";

export class ViewPanel {
  readonly paint: Toggle;
  readonly mesh: Toggle;
  readonly glass: Toggle;
  colouring: Colouring;
  private readonly colour = byId("colour", HTMLSelectElement);
  private readonly cut = byId("cut", HTMLInputElement);
  private readonly chosen = byId("chosen", HTMLInputElement);
  private readonly mapSpan = byId("map-span", HTMLSelectElement);
  private readonly storeyList = byId("storey", HTMLSelectElement);
  private readonly storeys: Storey[];
  /** Of the page's Z = 0. */
  private readonly altitude: number;

  constructor(
    private readonly recording: Recording,
    { min, max }: Box3,
    private readonly changed: () => void,
    private readonly storeyChosen: () => void,
  ) {
    const { origin, navigation, legs } = recording.manifest;
    this.altitude = origin[2];
    [this.paint, this.mesh, this.glass] = ["paint", "mesh", "glass"].map((id) => new Toggle(id, changed));
    if (!navigation)
      Object.assign(this.mesh.button, { disabled: true, title: "Nobody in this run navigates" });
    if (legs.length > 0) this.colour.append(new Option("goal"), new Option("progress"));
    this.colouring = this.chooseColouring();
    this.colour.onchange = () => (this.colouring = this.chooseColouring());

    const storeys = findStoreys(recording);
    this.storeys = storeys.length > 1 ? storeys : [];
    byId("storey-row", HTMLElement).hidden = this.storeys.length === 0;
    for (const [i, { floor }] of this.storeys.entries())
      this.storeyList.append(new Option(`${i + 1}, at ${metres(floor + this.altitude)}`, String(i + 1)));
    this.storeyList.onchange = storeyChosen;

    Object.assign(this.cut, { min: Math.floor(min.z), max: Math.ceil(max.z) + 1 });
    followFinger(this.cut);
    this.cut.oninput = this.chosen.oninput = this.mapSpan.onchange = changed;
  }

  get chosenId(): number | undefined {
    return this.chosen.value === "" ? undefined : this.chosen.valueAsNumber;
  }

  get mapsWholeRun(): boolean {
    return this.mapSpan.value === "run";
  }

  /** Undefined while all are shown. */
  get storey(): Storey | undefined {
    return this.storeyList.selectedIndex > 0 ? this.storeys[this.storeyList.selectedIndex - 1] : undefined;
  }

  get slab(): Slab {
    const { low, high, ceiling } = this.storey ?? EVERY_HEIGHT;
    return { low, high: Math.min(high, this.cutHeight), ceiling: Math.min(ceiling, this.cutHeight) };
  }

  get settings(): Settings {
    return {
      character: this.chosenId?.toFixed(),
      colour: this.colour.selectedIndex > 0 && this.colour.value,
      storey: this.storeyList.value,
      cut: this.cutHeight < Infinity && String(this.cutHeight + this.altitude),
      mesh: this.mesh.on,
      glass: this.glass.on,
      map: this.mapsWholeRun && this.mapSpan.value,
      paint: this.paint.on,
    };
  }

  /** `opening` stands in for the cut and the glass, where the settings have neither. */
  apply(settings: URLSearchParams, opening: Unveiling | undefined): void {
    this.choose(numbersIn(settings, "character", 1)?.[0]);
    selectValue(this.colour, settings.get("colour"));
    this.colouring = this.chooseColouring();
    selectValue(this.storeyList, settings.get("storey"));
    selectValue(this.mapSpan, settings.get("map"));
    const cut = numbersIn(settings, "cut", 1);
    const height = cut ? cut[0] - this.altitude : (opening?.cut ?? Infinity);
    this.cut.valueAsNumber = Math.min(height, Number(this.cut.max));
    this.glass.on = settings.has("glass") || (opening?.hasGlassWalls ?? false);
    this.mesh.on = settings.has("mesh") && !this.mesh.button.disabled;
    this.paint.on = settings.has("paint");
  }

  choose(id: number | undefined): void {
    this.chosen.value = String(id ?? "");
    this.changed();
  }

  /** Up or down the list, which has "all" before the lowest. */
  stepStorey(step: number): void {
    const wanted = this.storeyList.selectedIndex + step;
    if (wanted < 0 || wanted > this.storeys.length) return;
    this.storeyList.selectedIndex = wanted;
    this.storeyChosen();
  }

  /** Shows only the storey that those feet are on, if the level has any. */
  showStoreyOf(feet: number): void {
    this.storeyList.selectedIndex = 1 + this.storeys.findIndex((storey) => holds(storey, feet));
  }

  showCutHeight(): void {
    byId("cut-height", HTMLOutputElement).value =
      this.cutHeight === Infinity ? "off" : metres(this.cutHeight + this.altitude);
  }

  private get cutHeight(): number {
    return this.cut.value === this.cut.max ? Infinity : this.cut.valueAsNumber;
  }

  private chooseColouring(): Colouring {
    const colouring = colouringBy(this.colour.value, this.recording);
    byId("legend", HTMLElement).replaceChildren(...colouring.legend);
    this.changed();
    return colouring;
  }
}
