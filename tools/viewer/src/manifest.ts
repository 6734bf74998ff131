// What tools/replay/replay_writer.cpp writes. Lengths are in centimetres from `origin`, with Z up; angles in degrees.

export type Triple = [number, number, number];
export type Corners = [Triple, Triple];

export type ColumnName =
  | "id"
  | "x"
  | "y"
  | "z"
  | "yaw"
  | "mode"
  | "density"
  | "radius"
  | "half_height"
  | "locomotion"
  | "gait"
  | "stance"
  | "layers"
  | "hip_offset"
  | `${"velocity" | "acceleration" | "normal"}_${"x" | "y" | "z"}`
  | `${"left" | "right"}_${"x" | "y" | "lift" | "pitch" | "roll"}`;

/** Bits of the column `layers`. */
export const FOOT_IK = 1;
export const LOCOMOTION = 2;

/** Where its floats, and then its 32-bit indices, lie in the data. */
export interface MeshEntry {
  at: number;
  vertices: number;
  triangles: number;
}

/** One that moves, comes or goes. */
export interface BodyEntry {
  mesh: number;
  scale: Triple;
  position: Triple;
  yaw: number;
  velocity: Triple;
  yaw_rate: number;
  reverse_every: number;
  from: number;
  until: number | null;
}

/** A running total of the characters that have arrived, or crossed a line. */
export interface Counter {
  name: string;
  totals: number[];
}

export interface Manifest {
  title: string;
  origin: Triple;
  tick_rate: number;
  /** All that ever took part. */
  characters: number;
  /** Ids below `always_kept` are recorded, and this share of the rest. */
  share: number;
  always_kept: number;
  /** Ticks between frames: as recorded, and as asked for. */
  stride: number;
  every: number;
  interrupted: boolean;
  triangles: number;
  simplified: boolean;
  crowd_bounds: Corners;
  columns: { name: ColumnName; unit: number }[];
  words: Record<"mode" | "locomotion" | "gait" | "stance", string[]>;
  frames: { ticks: number[]; counts: number[]; at: number[] };
  /** The first is everything that stays still. */
  meshes: MeshEntry[];
  bodies: BodyEntry[];
  water: { box: Corners; position: Triple; yaw: number }[];
  lines: Corners[];
  goals: Corners[];
  /** Of every character, recorded or not. */
  series: { times: number[]; present: number[]; speed: number[]; arrived: number[]; lines: Counter[] };
}
