// The town, the starting places and the input that every engine gets. Metres, with Y up.
export const TICK = 1 / 60;
export const [RADIUS, HALF_HEIGHT, STEP_HEIGHT, WALKABLE_Y, GRAVITY] = [0.34, 0.88, 0.45, 0.71, 9.8];

export interface Scene {
  vertices: Float32Array;
  indices: Uint32Array;
  places: Float32Array;
  speed: number;
}

export interface Crowd {
  /** Gives each its input, and returns the milliseconds that the engine took. */
  step(inputs: Float32Array): number;
  readonly feet: Float32Array;
}

const BOX_FACES = [
  0, 1, 3, 0, 3, 2, 4, 6, 7, 4, 7, 5, 0, 4, 5, 0, 5, 1, 2, 3, 7, 2, 7, 6, 0, 2, 6, 0, 6, 4, 1, 5, 7, 1, 7, 3,
];

/** Plots of 20 m, each with a kerb, a house, and a terrace with stairs and a ramp. They start in the streets. */
export function town(count: number, speed: number): Scene {
  const [PLOTS, SIDE] = [5, 20];
  const vertices: number[] = [];
  const indices: number[] = [];
  const box = (x: number, z: number, width: number, depth: number, top: number, farTop = top, bottom = 0) => {
    indices.push(...BOX_FACES.map((corner) => corner + vertices.length / 3));
    for (let i = 0; i < 8; ++i)
      vertices.push(
        x + (i & 4 ? width : 0),
        i & 2 ? (i & 1 ? farTop : top) : bottom,
        z + (i & 1 ? depth : 0),
      );
  };
  const whole = PLOTS * SIDE;
  for (let plot = 0; plot < PLOTS * PLOTS; ++plot) {
    const [x, z] = [(plot % PLOTS) * SIDE, Math.floor(plot / PLOTS) * SIDE];
    box(x, z, SIDE, SIDE, 0, 0, -1);
    box(x + 3, z + 3, 14, 14, 0.15);
    box(x + 5, z + 5, 4, 7, 6);
    box(x + 11, z + 8, 4, 3, 1.35);
    for (let step = 1; step < 6; ++step) box(x + 11, z + 6.2 + 0.3 * step, 4, 0.3, 0.15 + 0.2 * step);
    box(x + 11, z + 11, 4, 4, 1.35, 0.15);
  }
  for (const at of [-1, whole]) {
    box(at, 0, 1, whole, 8);
    box(0, at, whole, 1, 8);
  }
  const places = new Float32Array(3 * count);
  for (let i = 0; i < count; ++i) {
    const [along, street] = [1 + ((whole - 2) * i) / count, (i % PLOTS) * SIDE + 1.5];
    places.set(Math.floor(i / PLOTS) % 2 ? [along, 0.02, street] : [street, 0.02, along], 3 * i);
  }
  return { vertices: Float32Array.from(vertices), indices: Uint32Array.from(indices), places, speed };
}

function splitmix64(seed: bigint): bigint {
  let x = BigInt.asUintN(64, seed + 0x9e3779b97f4a7c15n);
  x = BigInt.asUintN(64, (x ^ (x >> 30n)) * 0xbf58476d1ce4e5b9n);
  x = BigInt.asUintN(64, (x ^ (x >> 27n)) * 0x94d049bb133111ebn);
  return x ^ (x >> 31n);
}

/** A scenario's wandering, as docs/scenarios.md defines it. */
export function wander(count: number, tick: number): Float32Array {
  const inputs = new Float32Array(3 * count);
  for (let i = 0; i < count; ++i) {
    const hash = splitmix64(BigInt(1000003 * i + Math.floor((tick + 37 * i) / 120)));
    const yaw = (Number((hash >> 8n) & 0xffffn) * Math.PI) / 32768;
    if (hash % 10n !== 0n) inputs.set([Math.cos(yaw), 0, -Math.sin(yaw)], 3 * i);
  }
  return inputs;
}
