// Finds a level's storeys from its flat faces, so that any mesh has them, and not only a floor plan.
import { Triangle, Vector3 } from "three";
import type { Recording } from "./recording";

/** The heights that are shown: the level from `low` to `ceiling`, and whoever stands from `low` to `high`. */
export interface Slab {
  low: number;
  high: number;
  ceiling: number;
}

export interface Storey extends Slab {
  floor: number;
}

export const EVERY_HEIGHT: Slab = { low: -Infinity, high: Infinity, ceiling: Infinity };

export function holds(slab: Slab, feet: number): boolean {
  return feet >= slab.low && feet <= slab.high;
}

/** cm */
const BAND = 10;
const LOWEST_STOREY = 220;
const UNDER_FLOOR = 60;
const HEADROOM = 180;
/** cm². A stairwell's half landings have less. */
const SMALLEST_FLOOR = 15e4;
/** Of the largest floor's area. One that has less is a storey only if someone stands on it. */
const NOTABLE_SHARE = 0.2;
const FRAMES_SEARCHED = 12;

interface Band {
  height: number;
  area: number;
  upwardArea: number;
}

function flatBands(recording: Recording): Band[] {
  const { positions, indices } = recording.mesh(0);
  const [face, normal] = [new Triangle(), new Vector3()];
  const bands = new Map<number, Band>();
  for (let i = 0; i < indices.length; i += 3) {
    [face.a, face.b, face.c].forEach((corner, k) => corner.fromArray(positions, 3 * indices[i + k]));
    if (Math.abs(face.getNormal(normal).z) < 0.999) continue;
    const key = Math.round(face.a.z / BAND);
    const band = bands.get(key) ?? { height: face.a.z, area: 0, upwardArea: 0 };
    band.area += face.getArea();
    if (normal.z > 0) band.upwardArea += face.getArea();
    bands.set(key, band);
  }
  return [...bands.values()];
}

/** From the lowest up. */
export function findStoreys(recording: Recording): Storey[] {
  const bands = flatBands(recording).filter(({ area }) => area >= SMALLEST_FLOOR);
  const trodden = new Set<number>();
  for (const index of recording.spread(FRAMES_SEARCHED)) {
    const { z, normal_z } = recording.frame(index);
    z.forEach((feet, row) => normal_z[row] > 0.98 && trodden.add(Math.round(feet / BAND)));
  }
  // Feet hover a little over their floor.
  const isTrodden = ({ height }: Band) =>
    [0, BAND / 2].some((gap) => trodden.has(Math.round((height + gap) / BAND)));
  bands.sort((a, b) => Number(isTrodden(b)) - Number(isTrodden(a)) || b.area - a.area);
  const largest = bands.reduce((most, { area }) => Math.max(most, area), 0);

  const floors: Band[] = [];
  for (const band of bands) {
    const isApart = floors.every(({ height }) => Math.abs(height - band.height) >= LOWEST_STOREY);
    if (isApart && (isTrodden(band) || band.upwardArea >= NOTABLE_SHARE * largest)) floors.push(band);
  }
  floors.sort((a, b) => a.height - b.height);
  return floors.map(({ height, area }, i) => {
    const high = (floors.at(i + 1)?.height ?? Infinity) - UNDER_FLOOR;
    const overhead = bands.filter(
      (band) => band.height > height + HEADROOM && band.area >= NOTABLE_SHARE * area,
    );
    const ceiling = overhead.reduce((least, band) => Math.min(least, band.height - BAND), high);
    return { floor: height, low: i > 0 ? height - UNDER_FLOOR : -Infinity, high, ceiling };
  });
}
