// Where a character is making for at a given moment, and by what path.
import { Box3, Line3, Vector3 } from "three";
import type { GateEntry, GoalEntry, LegEntry, Manifest } from "./manifest";
import type { Moment } from "./moment";
import type { Recording } from "./recording";

export interface Journey {
  goalName: string;
  /** Several if it is not known which it has chosen. */
  goals: Box3[];
  /** From its feet on; none if no path is recorded. */
  corners: Vector3[];
  length: number;
  /** From the end of a path that does not arrive, to the goal. */
  shortfall?: [Vector3, Vector3];
  /** The first that the path crosses. */
  gate?: { entry: GateEntry; distance: number };
}

interface Path {
  leg: number;
  goal: number;
  arrives: boolean;
  corners: Vector3[];
}

export function isOpen({ from, until }: GoalEntry, time: number): boolean {
  return time >= from && time < (until ?? Infinity);
}

function nameOfGoals(goals: GoalEntry[]): string {
  const names = [...new Set(goals.map(({ name }) => name))];
  return names.length > 3 ? `one of ${names.length} exits` : names.join(" or ");
}

export function nameOfLeg(manifest: Manifest, leg: LegEntry): string {
  return leg.quarry !== null
    ? `character ${leg.quarry}`
    : nameOfGoals(leg.goals.map((i) => manifest.goals[i]));
}

/** The corners that are left, from the end of the nearest stretch. tools/replay/way_finder.cpp vouches for that one. */
function cornersAhead(corners: Vector3[], feet: Vector3): Vector3[] {
  const [stretch, nearest] = [new Line3(), new Vector3()];
  let [next, off] = [0, Infinity];
  corners.forEach((corner, i) => {
    const before = corners[Math.max(i - 1, 0)];
    const point = before.equals(corner)
      ? corner
      : stretch.set(before, corner).closestPointToPoint(feet, true, nearest);
    if (point.distanceTo(feet) <= off) [next, off] = [i, point.distanceTo(feet)];
  });
  return [feet, ...corners.slice(next)];
}

/** The share of the way from `from` to `to` at which feet cross a gate, if they do. */
function crossingOf(
  { ends: [[ax, ay, az], [bx, by]] }: GateEntry,
  from: Vector3,
  to: Vector3,
): number | undefined {
  const HALF_STOREY = 120;
  const [gateX, gateY, wayX, wayY] = [bx - ax, by - ay, to.x - from.x, to.y - from.y];
  const turn = wayX * gateY - wayY * gateX;
  const share = ((ax - from.x) * gateY - (ay - from.y) * gateX) / turn;
  const along = ((ax - from.x) * wayY - (ay - from.y) * wayX) / turn;
  const isLevel = Math.abs(from.z + share * (to.z - from.z) - az) < HALF_STOREY;
  return share >= 0 && share <= 1 && along >= 0 && along <= 1 && isLevel ? share : undefined;
}

function measure(corners: Vector3[], gates: GateEntry[]): Pick<Journey, "length" | "gate"> {
  let length = 0;
  let gate: Journey["gate"];
  for (let i = 1; i < corners.length; ++i) {
    const stretch = corners[i].distanceTo(corners[i - 1]);
    for (const entry of gates) {
      const distance = length + stretch * (crossingOf(entry, corners[i - 1], corners[i]) ?? Infinity);
      if (distance < (gate?.distance ?? Infinity)) gate = { entry, distance };
    }
    length += stretch;
  }
  return { length, gate };
}

export class Journeys {
  private readonly paths;
  private readonly corners;

  constructor(private readonly recording: Recording) {
    const { navigation } = recording.manifest;
    this.paths = navigation && recording.table(navigation.paths);
    this.corners = navigation && recording.table(navigation.corners);
  }

  /** Undefined if it has no goal, or has arrived. */
  of(moment: Moment, row: number): Journey | undefined {
    const { manifest } = this.recording;
    const { id, leg: legs, progress } = moment.frame;
    if (legs[row] === 0 || manifest.words.progress[progress[row]] === "arrived") return undefined;
    const leg = manifest.legs[legs[row] - 1];
    const latest = this.latestPath(id[row], moment.index);
    const path = latest?.leg === legs[row] ? latest : undefined;

    const all = leg.goals.map((i) => manifest.goals[i]);
    const open = all.filter((goal) => isOpen(goal, moment.time));
    const sought = path ? all.slice(path.goal, path.goal + 1) : open.length > 0 ? open : all;
    const goals = sought.map(({ box }) => new Box3().setFromArray(box.flat()));
    const quarry = leg.quarry === null ? undefined : moment.rowOf(leg.quarry);
    if (quarry !== undefined)
      goals.push(new Box3().setFromCenterAndSize(moment.feet(quarry), new Vector3(90, 90, 4)));

    const corners = path ? cornersAhead(path.corners, moment.feet(row)) : [];
    const end = corners.at(-1);
    const fallsShort = end && !path?.arrives && goals.length > 0;
    return {
      goalName: leg.quarry === null ? nameOfGoals(sought) : nameOfLeg(manifest, leg),
      goals,
      corners,
      shortfall: fallsShort ? [end, goals[0].clampPoint(end, new Vector3())] : undefined,
      ...measure(corners, manifest.gates),
    };
  }

  private latestPath(wanted: number, index: number): Path | undefined {
    if (!this.paths || !this.corners) return undefined;
    const { id, frame, leg, goal, arrives, corners: counts } = this.paths;
    let [found, first] = [-1, 0];
    for (let row = 0, next = 0; row < id.length && frame[row] <= index; next += counts[row++]) {
      if (id[row] === wanted) [found, first] = [row, next];
    }
    if (found < 0) return undefined;
    const { x, y, z } = this.corners;
    const corners = Array.from(
      { length: counts[found] },
      (_, k) => new Vector3(x[first + k], y[first + k], z[first + k]),
    );
    return { leg: leg[found], goal: goal[found], arrives: arrives[found] > 0, corners };
  }
}
