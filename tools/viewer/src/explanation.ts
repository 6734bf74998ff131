// Says in words why a character is, or is not, getting anywhere.
import type { Journey } from "./journey";
import type { Manifest } from "./manifest";
import type { Moment } from "./moment";
import { numberText } from "./numbers";

/** By the name of a trouble: what to look at. */
const ADVICE: Partial<Record<string, string>> = {
  "stuck inside the level": "There is no room for its capsule here, and no way out.",
  "none of its exits is open": "It waits until one opens.",
  "no way leads to its goal":
    "The goal is on another island of the navigation mesh, or behind a closed area or a shut gate.",
  "no ground at its goal": "The goal is in the air, in a wall or off the level.",
  "nowhere to walk near it": "It is off the navigation mesh.",
  "blocked on every way that it tried":
    "The mesh has a way, but the level or someone who would not move stopped it.",
  "its goal is too far to search for": "Give it a waypoint on the way.",
};

/** cm/s */
const CREEPING = 30;
/** People a square metre. */
const CROWDED = 1.2;
/** cm */
const LONGEST_QUEUE = 1500;

/** The engine does not call a queue a trouble, so this goes by what the frame shows. */
function explainPace(moment: Moment, row: number, journey: Journey | undefined): string {
  const gate = journey?.gate;
  if (moment.vector("velocity", row).length() > CREEPING) return "On its way.";
  if (gate && gate.distance < LONGEST_QUEUE)
    return `Queuing for ${gate.entry.name}, which passes ${Number(gate.entry.rate.toPrecision(3))} a second.`;
  const density = moment.frame.density[row];
  return density > CROWDED ? `Held up in a crowd of ${numberText(density, 1)} per m².` : "On its way.";
}

export function explain(
  manifest: Manifest,
  moment: Moment,
  row: number,
  journey: Journey | undefined,
): string {
  const progress = moment.frame.progress[row];
  const word = manifest.words.progress[progress];
  if (progress >= manifest.first_trouble) {
    const verdict = word === "stuck inside the level" ? "Cannot move" : "Cannot arrive";
    return `${verdict}: ${word}. ${ADVICE[word] ?? ""}`.trim();
  }
  if (word === "on its way") return explainPace(moment, row, journey);
  return word === "no goal" && manifest.legs.length === 0 ? "" : `${word[0].toUpperCase()}${word.slice(1)}.`;
}

export function explainAbsence({ characters, share, always_kept }: Manifest, id: number): string {
  if (!Number.isInteger(id) || id < 0 || id >= characters)
    return characters > 0 ? `Ids run from 0 to ${characters - 1}.` : "Nobody took part in this run.";
  return `It has left or has yet to enter${share < 1 && id >= always_kept ? ", or was thinned out" : ""}.`;
}
