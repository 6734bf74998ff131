// Evacuation, flow and speed over time. They count every character, however the recording was thinned.
import { byId, element, swatch } from "./dom";
import type { Manifest } from "./manifest";
import { numberText, placeOf, roundUp } from "./numbers";

/** The first is for arrivals, and the rest for measuring lines. */
export const LINE_COLOURS = ["#3ddc8c", "#4fb8ff", "#ff7eb6", "#ffd84d", "#b59bff", "#ff9457"];
const CROWD_COLOUR = "#ffb14a";
const [LEFT, RIGHT, TOP, BOTTOM] = [44, 240, 7, 58];

interface Curve {
  name: string;
  colour: string;
  values: number[];
}

function shape(tag: string, attributes: Record<string, string | number>, text = ""): SVGElement {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.textContent = text;
  return made;
}

/** The slope of a running total, over a window of a tenth of the run that lies within 1 to 10 s. */
function rateOf(times: number[], totals: number[]): number[] {
  const reach = Math.min(Math.max((times[times.length - 1] - times[0]) / 10, 1), 10) / 2;
  return times.map((time, i) => {
    const from = placeOf(times, time - reach);
    const to = Math.max(placeOf(times, time + reach), i);
    return to > from ? (totals[to] - totals[from]) / (times[to] - times[from]) : 0;
  });
}

class Plot {
  readonly figure: HTMLElement;
  private readonly cursor = shape("line", { class: "cursor", y1: TOP, y2: BOTTOM });
  private readonly legend = element("div", "legend");

  constructor(
    title: string,
    private readonly times: number[],
    private readonly curves: Curve[],
    private readonly decimals: number,
    seek: (time: number) => void,
  ) {
    const top = roundUp(Math.max(...curves.map(({ values }) => Math.max(...values))));
    const [start, end] = [times[0], times[times.length - 1]];
    const svg = shape("svg", { viewBox: "0 0 244 72", role: "img", "aria-label": title });
    for (const [y, value] of [
      [TOP, top],
      [BOTTOM, 0],
    ]) {
      const label = shape(
        "text",
        { x: LEFT - 4, y: y + 3, "text-anchor": "end" },
        value.toLocaleString("en"),
      );
      svg.append(shape("line", { x1: LEFT, x2: RIGHT, y1: y, y2: y }), label);
    }
    svg.append(
      shape("text", { x: LEFT, y: 70 }, numberText(start)),
      shape("text", { x: RIGHT, y: 70, "text-anchor": "end" }, `${numberText(end, 1)} s`),
    );
    for (const { colour, values } of curves) {
      const points = values
        .map((value, i) => `${this.xOf(times[i])},${BOTTOM - ((BOTTOM - TOP) * value) / top}`)
        .join(" ");
      svg.append(
        shape("polygon", {
          points: `${LEFT},${BOTTOM} ${points} ${this.xOf(end)},${BOTTOM}`,
          fill: colour,
          opacity: 0.1,
        }),
        shape("polyline", { points, fill: "none", stroke: colour, "stroke-width": 1.5 }),
      );
    }
    svg.append(this.cursor);
    svg.onpointerdown = svg.onpointermove = ({ buttons, clientX }) => {
      const { left, width } = svg.getBoundingClientRect();
      if (buttons === 1)
        seek(start + ((end - start) * (((clientX - left) * 244) / width - LEFT)) / (RIGHT - LEFT));
    };
    this.figure = element("figure", "", element("figcaption", "", title), svg, this.legend);
  }

  show(time: number): void {
    for (const end of ["x1", "x2"]) this.cursor.setAttribute(end, String(this.xOf(time)));
    const now = placeOf(this.times, time + 1e-6);
    this.legend.replaceChildren(
      ...this.curves.map(({ name, colour, values }) =>
        swatch(colour, `${name} ${numberText(values[now], this.decimals)}`),
      ),
    );
  }

  private xOf(time: number): number {
    const span = this.times[this.times.length - 1] - this.times[0];
    return LEFT + (span > 0 ? ((RIGHT - LEFT) * (time - this.times[0])) / span : 0);
  }
}

/** Returns the function that moves their cursors. */
export function addPlots({ series, goals }: Manifest, seek: (time: number) => void): (time: number) => void {
  const { times, present, arrived, speed, lines } = series;
  const counters = [{ name: "arrived", totals: arrived }, ...lines]
    .map((counter, i) => ({ ...counter, colour: LINE_COLOURS[i % LINE_COLOURS.length] }))
    .slice(goals.length > 0 ? 0 : 1);
  const plots: Plot[] = [];
  if (goals.length > 0) {
    const curves = [
      { name: "in the level", colour: CROWD_COLOUR, values: present },
      { name: "arrived", colour: LINE_COLOURS[0], values: arrived },
    ];
    plots.push(new Plot("Evacuation, people", times, curves, 0, seek));
  }
  if (counters.length > 0) {
    const curves = counters.map(({ name, colour, totals }) => ({
      name,
      colour,
      values: rateOf(times, totals),
    }));
    plots.push(new Plot("Flow, people a second", times, curves, 2, seek));
  }
  plots.push(
    new Plot("Speed, cm/s", times, [{ name: "mean", colour: CROWD_COLOUR, values: speed }], 0, seek),
  );
  byId("plots", HTMLElement).append(...plots.map(({ figure }) => figure));
  return (time) => plots.forEach((plot) => plot.show(time));
}
