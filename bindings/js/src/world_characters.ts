// A world's characters, and queries among them. Each method is the call of throng.h with its name.
import { ARRAY_TYPES, type Given, type Numbers, requireList, Source } from "./heap.js";
import { Among, type Field } from "./names.g.js";
import type * as t from "./names.g.js";
import { Into, Lent, Out, type Values } from "./native.js";
import { Level, ONE } from "./world_level.js";

/** One, or a list. A BigUint64Array is the quickest. */
export type Characters = t.Character | ArrayLike<t.Character>;

/** `touches` has each query's `counts[i]` in turn, nearest first. */
export interface Touches {
  counts: Uint32Array;
  touches: t.QueryTouch[];
}

export function listOf(characters: Characters): ArrayLike<t.Character> {
  if (typeof characters === "bigint") return [characters];
  requireList(characters, "characters");
  return characters;
}

export function withCurve(def: Given<t.MotionDef>): object {
  return { ...def, curveKeys: def.curve?.length };
}

function ignoredBy(count: number, ignored?: ArrayLike<t.Character>): ArrayLike<t.Character> | null {
  if (ignored) requireList(ignored, "ignored", count);
  return ignored ?? null;
}

export class Crowd extends Level {
  /** Time passes for everyone, or only for `some`. */
  step(seconds: number, some?: Characters): void {
    if (some === undefined) this.call("step", seconds);
    else this.call("step_some", seconds, listOf(some), listOf(some).length);
  }

  hashState(): bigint {
    return this.call("hash_state", ONE) as bigint;
  }

  addProfile({ preset, ...def }: Given<t.ProfileDef> & { preset?: string } = {}): t.Profile {
    const given = Object.entries<unknown>(def).filter(([, value]) => value !== undefined);
    const start = preset === undefined ? {} : this.#preset(preset);
    return this.call("add_profile", { ...start, ...Object.fromEntries(given) }, ONE) as t.Profile;
  }

  #preset(name: string): t.ProfileDef {
    return (this.call("set_preset", new Out(1, [{}]), name) as t.ProfileDef[])[0];
  }

  addCharacters(profile: t.Profile, positions: Numbers): BigUint64Array {
    const feet = new Source(positions, 3, "positions");
    return this.call("add_characters", profile, feet, feet.count, new Out(feet.count)) as BigUint64Array;
  }

  removeCharacters(characters: Characters): void {
    this.call("remove_characters", listOf(characters), listOf(characters).length);
  }

  getCharacters(): BigUint64Array {
    return this.call("get_characters", new Lent()) as BigUint64Array;
  }

  getMoved(): BigUint64Array {
    return this.call("get_moved", new Lent()) as BigUint64Array;
  }

  getEvents(): t.StepEvent[] {
    return this.call("get_events", new Lent()) as t.StepEvent[];
  }

  describeField(field: Field): t.FieldInfo {
    return this.call("describe_field", field, ONE) as t.FieldInfo;
  }

  /** Without `into`, it makes the narrowest array that loses nothing. A handle comes as two words. */
  read(field: Field, characters: Characters): Values;
  read<Array extends Values>(field: Field, characters: Characters, into: Array): Array;
  read(field: Field, characters: Characters, into?: Values): Values {
    const list = listOf(characters);
    const { width, type } = this.describeField(field);
    const values = into ?? new ARRAY_TYPES[type](width * list.length);
    requireList(values, "into", width * list.length);
    return this.call("read", field, list, list.length, new Into(values, width)) as Values;
  }

  /** Takes a value for each character, or one for all. */
  write(field: Field, characters: Characters, values: Numbers | number | boolean): void {
    const list = listOf(characters);
    const numbers = typeof values === "number" || typeof values === "boolean" ? [Number(values)] : values;
    this.call(
      "write",
      field,
      list,
      list.length,
      new Source(numbers, this.describeField(field).width, "values", list.length),
    );
  }

  /** 16 numbers for each, as an instance buffer takes them. They are `share` of the way through the last step. */
  readTransforms(characters: Characters, share = 1, into?: Float32Array): Float32Array {
    const list = listOf(characters);
    const matrices = into ?? new Float32Array(16 * list.length);
    requireList(matrices, "into", 16 * list.length);
    return this.call("read_transforms", list, list.length, share, new Into(matrices, 16)) as Float32Array;
  }

  knockBack(characters: Characters, displacements: Numbers, seconds: number): void {
    const list = listOf(characters);
    this.call(
      "knock_back",
      list,
      list.length,
      new Source(displacements, 3, "displacements", list.length),
      seconds,
    );
  }

  moveCharacters(characters: Characters, displacements: Numbers, slide = true): t.Hit[] {
    const list = listOf(characters);
    const moves = new Source(displacements, 3, "displacements", list.length);
    return this.call("move_characters", list, list.length, moves, slide, new Out(list.length)) as t.Hit[];
  }

  startMotion(characters: Characters, def: Given<t.MotionDef>): void {
    this.call("start_motion", listOf(characters), listOf(characters).length, withCurve(def));
  }

  stopMotion(characters: Characters, id: number): void {
    this.call("stop_motion", listOf(characters), listOf(characters).length, id);
  }

  retargetMotion(characters: Characters, id: number, targets: Numbers): void {
    const list = listOf(characters);
    this.call("retarget_motion", list, list.length, id, new Source(targets, 3, "targets", list.length));
  }

  solveLegs(legs: readonly Given<t.Leg>[]): t.LegPose[] {
    requireList(legs, "legs");
    return this.call("solve_legs", legs, legs.length, new Out(legs.length)) as t.LegPose[];
  }

  cast(queries: readonly Given<t.Query>[], among = Among.All, ignored?: ArrayLike<t.Character>): t.Hit[] {
    requireList(queries, "queries");
    const count = queries.length;
    return this.call("cast", among, queries, ignoredBy(count, ignored), count, new Out(count)) as t.Hit[];
  }

  overlap(queries: readonly Given<t.Query>[], among = Among.All, ignored?: ArrayLike<t.Character>): Touches {
    requireList(queries, "queries");
    const count = queries.length;
    const [counts, touches] = this.call(
      "overlap",
      among,
      queries,
      ignoredBy(count, ignored),
      count,
      new Out(count),
      new Lent(),
    ) as [Uint32Array, t.QueryTouch[]];
    return { counts, touches };
  }

  findNearestCharacters(
    points: Numbers,
    most: number,
    {
      range = Infinity,
      ignoredLayers = 0,
      ignored,
    }: { range?: number; ignoredLayers?: number; ignored?: ArrayLike<t.Character> } = {},
  ): Touches {
    const from = new Source(points, 3, "points");
    const [counts, touches] = this.call(
      "find_nearest_characters",
      from,
      ignoredBy(from.count, ignored),
      from.count,
      most,
      range,
      ignoredLayers,
      new Out(from.count),
      new Lent(),
    ) as [Uint32Array, t.QueryTouch[]];
    return { counts, touches };
  }
}
