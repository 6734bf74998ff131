// What tools/replay/replay_writer.cpp writes. Lengths are in centimetres from `origin`, with Z up; angles in degrees.

export type Triple = [number, number, number];
export type Corners = [Triple, Triple];

export type ColumnName =
  | "id"
  | "x"
  | "y"
  | "z"
  | "profile"
  | "leg"
  | "progress"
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

export interface Heading<Name extends string> {
  name: Name;
  unit: number;
}

/** Columns that are packed as a frame's are. */
export interface TableEntry<Name extends string> {
  at: number;
  rows: number;
  columns: Heading<Name>[];
}

export interface PlacedBox {
  box: Corners;
  position: Triple;
  yaw: number;
}

export interface AreaEntry extends PlacedBox {
  states: { at: number; cost: number; closed: boolean }[];
}

export interface GateEntry {
  name: string;
  ends: Corners;
  rate: number;
}

export interface GoalEntry {
  name: string;
  box: Corners;
  /** Otherwise it is a waypoint. */
  is_exit: boolean;
  from: number;
  until: number | null;
}

/** A part of a journey: to one of some places in `goals`, or after the character whose id is `quarry`. */
export interface LegEntry {
  goals: number[];
  quarry: number | null;
}

export interface NavMeshEntry {
  /** Each takes the next `corners` of the vertices. */
  polygons: TableEntry<"corners" | "island" | "is_rim">;
  vertices: TableEntry<"x" | "y" | "z">;
  islands: number;
  is_whole: boolean;
}

export interface Navigation {
  /** Each holds for those profiles from its frame on. One with no mesh was too large to record. */
  meshes: { frame: number; profiles: number[]; mesh: NavMeshEntry | null }[];
  /**
   * In order of frame. Each holds until that character's next, and takes the next `corners` of the corners.
   * Its `goal` is a place in its leg's list.
   */
  paths: TableEntry<"id" | "frame" | "leg" | "goal" | "arrives" | "corners">;
  corners: TableEntry<"x" | "y" | "z">;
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
  /** Ids outside that sample, recorded from when they could not arrive. */
  extras: number[];
  data_bytes: number;
  /** Ticks between frames: as recorded, and as asked for. */
  stride: number;
  every: number;
  interrupted: boolean;
  triangles: number;
  simplified: boolean;
  crowd_bounds: Corners;
  columns: Heading<ColumnName>[];
  words: Record<"mode" | "locomotion" | "gait" | "stance" | "progress", string[]>;
  /** From this value of `progress` on, a character cannot arrive. */
  first_trouble: number;
  frames: { ticks: number[]; counts: number[]; at: number[] };
  /** The first is everything that stays still. */
  meshes: MeshEntry[];
  bodies: BodyEntry[];
  water: PlacedBox[];
  areas: AreaEntry[];
  lines: { name: string; ends: Corners }[];
  gates: GateEntry[];
  links: Corners[];
  goals: GoalEntry[];
  /** The column `leg` counts these from 1, with 0 for none. */
  legs: LegEntry[];
  /** Null if nobody navigates. */
  navigation: Navigation | null;
  /**
   * A row for each frame, over every character, recorded or not. There is a column `troubled` for each
   * `progress` from `first_trouble` on, and one `crossed` for each line.
   */
  totals: TableEntry<"present" | "arrived" | "speed" | "troubled" | "crossed">;
}
