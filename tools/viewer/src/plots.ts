// Evacuation, flow and speed over time. They count every character, however the recording was thinned.
import { LINE_COLOURS } from "./colours";
import { byId, element, onDrag, swatch } from "./dom";
import type { Moment } from "./moment";
import { evenlySpread, greatest, numberText, placeOf, roundUp } from "./numbers";
import type { Recording } from "./recording";

const CROWD_COLOUR = "#ffb14a";
const TROUBLED_COLOUR = "#ff5c6c";
/** That are drawn of a curve. Its legend has the value of every frame. */
const MOST_POINTS = 800;
const [LEFT, RIGHT, TOP, BOTTOM] = [44, 240, 7, 58];

interface Curve {
  name: string;
  colour: string;
  /** One for each frame. */
  values: Float64Array;
}

function shape(tag: string, attributes: Record<string, string | number>, text = ""): SVGElement {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.textContent = text;
  return made;
}

/** The slope of a running total, over a window of a tenth of the run that lies within 1 to 10 s. */
function rateOf(times: number[], totals: Float64Array): Float64Array {
  const reach = Math.min(Math.max((times[times.length - 1] - times[0]) / 10, 1), 10) / 2;
  return Float64Array.from(times, (time, i) => {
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
    const top = roundUp(greatest(curves.map(({ values }) => greatest(values))));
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
    const drawn = evenlySpread(times.length, MOST_POINTS);
    for (const { colour, values } of curves) {
      const points = drawn
        .map((i) => `${this.xOf(times[i])},${BOTTOM - ((BOTTOM - TOP) * values[i]) / top}`)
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
    onDrag(svg, (x, width) => seek(start + ((end - start) * ((x * 244) / width - LEFT)) / (RIGHT - LEFT)));
    this.figure = element("figure", "", element("figcaption", "", title), svg, this.legend);
  }

  show({ time, index }: Moment): void {
    for (const end of ["x1", "x2"]) this.cursor.setAttribute(end, String(this.xOf(time)));
    this.legend.replaceChildren(
      ...this.curves.map(({ name, colour, values }) =>
        swatch(colour, `${name} ${numberText(values[index], this.decimals)}`),
      ),
    );
  }

  private xOf(time: number): number {
    const span = this.times[this.times.length - 1] - this.times[0];
    return LEFT + (span > 0 ? ((RIGHT - LEFT) * (time - this.times[0])) / span : 0);
  }
}

/** Returns the function that moves their cursors. */
export function addPlots(
  { manifest, times, totals }: Recording,
  seek: (time: number) => void,
): (moment: Moment) => void {
  const { present, arrived, speed, troubled, crossed } = totals;
  const hasGoals = manifest.legs.length > 0;
  const lines = manifest.lines.map(({ name }, i) => ({ name, totals: crossed[i] }));
  const counters = [{ name: "arrived", totals: arrived }, ...lines]
    .map((counter, i) => ({ ...counter, colour: LINE_COLOURS[i % LINE_COLOURS.length] }))
    .slice(hasGoals ? 0 : 1);
  const plots: Plot[] = [];
  if (hasGoals) {
    const curves = [
      { name: "in the level", colour: CROWD_COLOUR, values: present },
      { name: "arrived", colour: LINE_COLOURS[0], values: arrived },
    ];
    if (greatest(troubled) > 0)
      curves.push({ name: "cannot arrive", colour: TROUBLED_COLOUR, values: troubled });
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
  return (moment) => plots.forEach((plot) => plot.show(moment));
}
