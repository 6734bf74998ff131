// The panel of the chosen character's numbers. They are a recorded frame's, never blended.
import { ARROW_COLOURS, PATH_COLOUR } from "./colours";
import { byId, element, swatch } from "./dom";
import { explain, explainAbsence } from "./explanation";
import type { Journey } from "./journey";
import { FOOT_IK, LOCOMOTION, type Manifest } from "./manifest";
import type { Moment } from "./moment";
import { metres, numberText } from "./numbers";

type Reading = [label: string | HTMLElement, value: string];

function readingsOf(manifest: Manifest, moment: Moment, row: number): Reading[] {
  const { frame } = moment;
  const list = (values: number[], decimals = 0) =>
    values.map((value) => value.toFixed(decimals).replace(/^-(?=[0.]+$)/, "")).join(", ");
  const word = (name: keyof Manifest["words"]) => manifest.words[name][frame[name][row]];
  const foot = (side: "left" | "right") =>
    `lift ${list([frame[`${side}_lift`][row]], 1)} cm, tilt ${list([frame[`${side}_pitch`][row]])}°, ${list([frame[`${side}_roll`][row]])}°`;
  const feet = [frame.x, frame.y, frame.z].map((column, axis) => column[row] + manifest.origin[axis]);
  const legs: Reading[] =
    frame.layers[row] & FOOT_IK
      ? [
          ["Hip offset", `${list([frame.hip_offset[row]], 1)} cm`],
          ["Left foot", foot("left")],
          ["Right foot", foot("right")],
        ]
      : [["Foot IK", "off in its profile"]];
  return [
    ["Mode", `${word("mode")}, ${word("stance")}`],
    ["Position", `${list(feet)} cm`],
    ["Speed", `${list([moment.vector("velocity", row).setZ(0).length()])} cm/s`],
    [swatch(ARROW_COLOURS.velocity, "Velocity"), `${list(moment.vector("velocity", row).toArray())} cm/s`],
    [
      swatch(ARROW_COLOURS.acceleration, "Acceleration"),
      `${list(moment.vector("acceleration", row).toArray())} cm/s²`,
    ],
    [
      swatch(ARROW_COLOURS.normal, "Floor normal"),
      moment.vector("normal", row).length() > 0
        ? list(moment.vector("normal", row).toArray(), 2)
        : "no floor",
    ],
    ["Density", `${list([frame.density[row]], 1)} per m²`],
    [
      "Locomotion",
      frame.layers[row] & LOCOMOTION ? `${word("locomotion")}, ${word("gait")}` : "off in its profile",
    ],
    ...legs,
  ];
}

function pathText({ corners, length, shortfall }: Journey): string {
  const HERE = 50;
  if (corners.length === 0) return "none recorded";
  if (!shortfall) return `${metres(length)} to go`;
  return `ends ${length < HERE ? "here" : `in ${metres(length)}`}, ${metres(shortfall[0].distanceTo(shortfall[1]))} short`;
}

function journeyReadings(journey: Journey): Reading[] {
  const { goalName, gate } = journey;
  const readings: Reading[] = [
    ["Goal", goalName],
    [swatch(PATH_COLOUR, "Path"), pathText(journey)],
  ];
  if (gate) readings.push(["Gate ahead", `${gate.entry.name}, in ${metres(gate.distance)}`]);
  return readings;
}

export function showInspector(
  manifest: Manifest,
  moment: Moment,
  id: number | undefined,
  journey: Journey | undefined,
): void {
  byId("inspector", HTMLElement).hidden = id === undefined;
  if (id === undefined) return;
  const row = moment.rowOf(id);
  const tick = numberText(manifest.frames.ticks[moment.index]);
  byId("inspected", HTMLElement).textContent =
    `Character ${id} ${row === undefined ? "is not in" : "at"} tick ${tick}`;
  const why = byId("why", HTMLElement);
  why.textContent =
    row === undefined ? explainAbsence(manifest, id) : explain(manifest, moment, row, journey);
  why.classList.toggle("trouble", row !== undefined && moment.frame.progress[row] >= manifest.first_trouble);
  const readings = journey ? journeyReadings(journey) : [];
  if (row !== undefined) readings.push(...readingsOf(manifest, moment, row));
  byId("readings", HTMLElement).replaceChildren(
    ...readings.flatMap(([label, value]) => [element("dt", "", label), element("dd", "", value)]),
  );
}
