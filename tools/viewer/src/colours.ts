// The colour scales, and their legends.
import { Color } from "three";
import { element, swatch } from "./dom";
import { nameOfLeg } from "./journey";
import type { ColumnName, Manifest } from "./manifest";
import type { Moment } from "./moment";
import { roundUp } from "./numbers";
import type { Recording } from "./recording";

/** Its stops get steadily lighter, so it reads without colour vision too. */
export class Ramp {
  private readonly colours: Color[];

  constructor(private readonly stops: string[]) {
    this.colours = stops.map((stop) => new Color(stop));
  }

  at(share: number, target: Color): Color {
    const place = Math.min(Math.max(share, 0), 0.9999) * (this.stops.length - 1);
    const below = Math.floor(place);
    return target.lerpColors(this.colours[below], this.colours[below + 1], place - below);
  }

  legend(top: number, unit: string): HTMLElement[] {
    const bar = element("div", "ramp");
    bar.style.background = `linear-gradient(to right, ${this.stops.join()})`;
    return [bar, element("span", "", "0"), element("span", "", `${top} ${unit}`)];
  }
}

export const HEAT = new Ramp(["#3448c5", "#9040cc", "#e6458a", "#ff8235", "#ffcf33"]);
export const ARROW_COLOURS = { velocity: "#00b8f0", acceleration: "#ff3d5a", normal: "#19c96b" };

export const TROUBLE_COLOUR = "#e5132b";
export const PATH_COLOUR = "#00a84f";
/** The first is for arrivals, and the rest for measuring lines. */
export const LINE_COLOURS = ["#3ddc8c", "#4fb8ff", "#ff7eb6", "#ffd84d", "#b59bff", "#ff9457"];

const GREY = "#777d88";
const GOAL_COLOURS = ["#ff8a1f", "#1f6fe5", "#d6389f", "#00b3a1", "#f5c400", "#8a4fe0", "#6cb52d", "#a8623a"];
const PROGRESS_COLOURS: Partial<Record<string, string>> = {
  "on its way": "#1f6fe5",
  "not yet set off": "#f5b800",
  "waiting at a waypoint": "#ff8a1f",
  following: "#8a4fe0",
  arrived: "#19c96b",
};
const MODE_COLOURS: Partial<Record<string, string>> = {
  walking: "#1f6fe5",
  nav_walking: "#7fb2ff",
  falling: "#f0402a",
  swimming: "#00bfa5",
  flying: "#f5b800",
  custom: "#b03fd6",
};

export interface Colouring {
  /** Gives the function that sets a row's colour. */
  painter(moment: Moment): (row: number, target: Color) => Color;
  legend: HTMLElement[];
}

/** The top of a scale that holds all but the rarest values, judged from a few frames. */
function scaleFor(recording: Recording, valuesIn: (index: number) => Float64Array): number {
  const tops = [0.1, 0.3, 0.5, 0.7, 0.9].map((share) => {
    const sorted = valuesIn(Math.floor(share * recording.times.length))
      .slice()
      .sort();
    return sorted.at(Math.floor(sorted.length * 0.98)) ?? 0;
  });
  return roundUp(Math.max(...tops));
}

type Kind = readonly [colour: string, label: string];

/** `kinds` has one for each value of the column. Those that share a label share a line of the legend. */
function colouringOfKinds(column: ColumnName, kinds: Kind[]): Colouring {
  const colours = kinds.map(([colour]) => new Color(colour));
  const labels = new Map(kinds.map(([colour, label]) => [label, colour]));
  return {
    painter:
      ({ frame }) =>
      (row, target) =>
        target.copy(colours[frame[column][row]]),
    legend: [...labels].map(([label, colour]) => swatch(colour, label)),
  };
}

function kindsOfGoal(manifest: Manifest): Kind[] {
  const labels = manifest.legs.map((leg) => nameOfLeg(manifest, leg));
  const first = [...new Set(labels)].slice(0, GOAL_COLOURS.length);
  const kindOf = (label: string): Kind =>
    first.includes(label) ? [GOAL_COLOURS[first.indexOf(label)], label] : ["#2b3650", "others"];
  return [[GREY, "none"], ...labels.map(kindOf)];
}

export function colouringBy(name: string, recording: Recording): Colouring {
  const { manifest } = recording;
  if (name === "mode")
    return colouringOfKinds(
      name,
      manifest.words.mode.map((mode) => [MODE_COLOURS[mode] ?? GREY, mode]),
    );
  if (name === "goal") return colouringOfKinds("leg", kindsOfGoal(manifest));
  if (name === "progress") {
    const kinds = manifest.words.progress.map((word, i): Kind =>
      i < manifest.first_trouble ? [PROGRESS_COLOURS[word] ?? GREY, word] : [TROUBLE_COLOUR, "cannot arrive"],
    );
    return colouringOfKinds(name, kinds);
  }
  if (name === "density") {
    const top = Math.max(
      2,
      scaleFor(recording, (index) => recording.frame(index).density),
    );
    return {
      painter:
        ({ frame }) =>
        (row, target) =>
          HEAT.at(frame.density[row] / top, target),
      legend: HEAT.legend(top, "per m², within 1 m"),
    };
  }
  const top = scaleFor(recording, (index) => {
    const { velocity_x, velocity_y } = recording.frame(index);
    return velocity_x.map((along, row) => Math.hypot(along, velocity_y[row]));
  });
  return {
    painter: (moment) => {
      const speeds = moment.speeds();
      return (row, target) => HEAT.at(speeds[row] / top, target);
    },
    legend: HEAT.legend(top, "cm/s"),
  };
}
