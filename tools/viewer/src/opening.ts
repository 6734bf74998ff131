// Chooses how a replay first looks, so that its crowd is not behind a wall or under a roof.
import { Raycaster, Vector3 } from "three";
import type { Shot } from "./framing";
import { hides, type LevelView } from "./level_view";
import { evenlySpread } from "./numbers";
import type { Recording } from "./recording";
import { directionOf } from "./stage";
import { EVERY_HEIGHT } from "./storeys";

export interface Unveiling {
  hasGlassWalls: boolean;
  /** The height cut; infinite for none. */
  cut: number;
}

/** The share of the crowd that should be in sight. */
const ENOUGH = 0.7;
/** The share that a further step must bring into sight. */
const WORTHWHILE = 0.1;
/** Each ray meets every triangle, so a large level gets fewer. */
const TRIANGLE_TESTS = 5e6;
/** cm over the highest feet. */
const OVER_HEADS = 190;

function someChests(recording: Recording): Vector3[] {
  const FRAMES = 6;
  const triangles = recording.manifest.meshes.reduce((sum, mesh) => sum + mesh.triangles, 1);
  const each = Math.min(Math.max(Math.floor(TRIANGLE_TESTS / triangles / FRAMES), 2), 16);
  return recording.spread(FRAMES).flatMap((index) => {
    const { x, y, z, half_height } = recording.frame(index);
    return evenlySpread(x.length, each).map(
      (row) => new Vector3(x[row], y[row], z[row] + 1.2 * half_height[row]),
    );
  });
}

/** The least that shows enough of the crowd in that shot. */
export function chooseUnveiling(recording: Recording, level: LevelView, { target, orbit }: Shot): Unveiling {
  const eye = directionOf(orbit[0], orbit[1]).multiplyScalar(orbit[2]).add(target);
  level.updateMatrixWorld();
  const sightLines = someChests(recording).map((chest) =>
    level.obstacles(new Raycaster(chest, eye.clone().sub(chest).normalize(), 0, eye.distanceTo(chest))),
  );
  const shareSeen = ({ hasGlassWalls, cut }: Unveiling) => {
    const slab = { ...EVERY_HEIGHT, ceiling: cut };
    const clear = sightLines.filter((line) => !line.some((obstacle) => hides(obstacle, slab, hasGlassWalls)));
    return sightLines.length > 0 ? clear.length / sightLines.length : 1;
  };
  const roofless = Math.round(recording.manifest.crowd_bounds[1][2] + OVER_HEADS);
  return [Infinity, roofless]
    .flatMap((cut) => [false, true].map((hasGlassWalls) => ({ hasGlassWalls, cut })))
    .reduce((best, next) =>
      shareSeen(best) < ENOUGH && shareSeen(next) > shareSeen(best) + WORTHWHILE ? next : best,
    );
}
