// A world's goals, and the ways to them. Each method is the call of throng.h with its name.
import { type Bytes, bytesOf, type Given, type Numbers, Source } from "./heap.js";
import type * as t from "./names.g.js";
import { Into, Lent, Out } from "./native.js";
import { Crowd } from "./world_characters.js";
import { ONE } from "./world_level.js";

/** Three numbers for each that was asked about. */
export interface Points {
  points: Float64Array;
  found: boolean[];
}

// Two lists of points, and their count.
function pairsOf(starts: Numbers, ends: Numbers, name: string): [Source, Source, number] {
  const from = new Source(starts, 3, "starts");
  return [from, new Source(ends, 3, name, from.count), from.count];
}

export class Navigation extends Crowd {
  addRoute(def: Given<t.RouteDef>): t.Route {
    return this.call("add_route", { ...def, goalCount: def.goals?.length }, ONE) as t.Route;
  }

  changeRoute(route: t.Route, def: Given<t.RouteDef>): void {
    this.call("change_route", route, { ...def, goalCount: def.goals?.length });
  }

  removeRoute(route: t.Route): void {
    this.call("remove_route", route);
  }

  addLink(def: Given<t.LinkDef>): t.Link {
    return this.call("add_link", def, ONE) as t.Link;
  }

  removeLink(link: t.Link): void {
    this.call("remove_link", link);
  }

  addArea(def: Given<t.AreaDef>): t.Area {
    return this.call("add_area", def, ONE) as t.Area;
  }

  setArea(area: t.Area, cost: number, closed: boolean): void {
    this.call("set_area", area, cost, closed);
  }

  removeArea(area: t.Area): void {
    this.call("remove_area", area);
  }

  addGate(def: Given<t.GateDef>): t.Gate {
    return this.call("add_gate", def, ONE) as t.Gate;
  }

  setGateRate(gate: t.Gate, rate: number): void {
    this.call("set_gate_rate", gate, rate);
  }

  removeGate(gate: t.Gate): void {
    this.call("remove_gate", gate);
  }

  addEmitter(def: Given<t.EmitterDef> & { profile: t.Profile; places: Numbers }): t.Emitter {
    const places = new Source(def.places, 3, "places");
    return this.call("add_emitter", { ...def, places, placeCount: places.count }, ONE) as t.Emitter;
  }

  setEmitterRate(emitter: t.Emitter, rate: number): void {
    this.call("set_emitter_rate", emitter, rate);
  }

  /** `progress` must not use this world. If it returns false, the bake is cancelled. If it throws, so does this. */
  bakeNavigation(profile: t.Profile, progress?: (done: number, total: number) => unknown): void {
    const thrown: unknown[] = [];
    const outer = this.native.onProgress;
    this.native.onProgress = (done, total) => {
      try {
        return progress?.(done, total) !== false;
      } catch (error) {
        thrown.push(error);
        return false;
      }
    };
    try {
      this.call("bake_navigation", profile, this.native.functions.throng_js_progress?.(), null);
    } catch (error) {
      throw thrown.length > 0 ? thrown[0] : error;
    } finally {
      this.native.onProgress = outer;
    }
  }

  saveNavigation(): Uint8Array {
    return this.call("save_navigation", new Lent()) as Uint8Array;
  }

  loadNavigation(bake: Bytes): void {
    this.call("load_navigation", ...bytesOf(bake, "bake"));
  }

  findPaths(profile: t.Profile, starts: Numbers, goals: Numbers): { paths: t.Path[]; corners: t.Corner[] } {
    const pairs = pairsOf(starts, goals, "goals");
    const [paths, corners] = this.call("find_paths", profile, ...pairs, new Out(pairs[2]), new Lent()) as [
      t.Path[],
      t.Corner[],
    ];
    return { paths, corners };
  }

  checkReachable(profile: t.Profile, starts: Numbers, goals: Numbers): boolean[] {
    const pairs = pairsOf(starts, goals, "goals");
    return this.call("check_reachable", profile, ...pairs, new Out(pairs[2])) as boolean[];
  }

  castNavRays(profile: t.Profile, starts: Numbers, ends: Numbers): t.NavHit[] {
    const pairs = pairsOf(starts, ends, "ends");
    return this.call("cast_nav_rays", profile, ...pairs, new Out(pairs[2])) as t.NavHit[];
  }

  findNearestPoints(profile: t.Profile, points: Numbers, range: number): Points {
    return this.#pointsFrom("find_nearest_points", profile, new Source(points, 3, "points"), range);
  }

  pickReachablePoints(profile: t.Profile, starts: Numbers, range: number, seed: number | bigint): Points {
    return this.#pointsFrom("pick_reachable_points", profile, new Source(starts, 3, "starts"), range, seed);
  }

  #pointsFrom(
    name: "find_nearest_points" | "pick_reachable_points",
    profile: t.Profile,
    from: Source,
    ...rest: unknown[]
  ): Points {
    const into = new Into(new Float64Array(3 * from.count), 3);
    const [points, found] = this.call(
      name,
      profile,
      from,
      from.count,
      ...rest,
      into,
      new Out(from.count),
    ) as [Float64Array, boolean[]];
    return { points, found };
  }

  getNavMesh(profile: t.Profile): { polygons: t.NavPolygon[]; vertices: Float64Array } {
    const [polygons, vertices] = this.call("get_nav_mesh", profile, new Lent(), new Lent(3)) as [
      t.NavPolygon[],
      Float64Array,
    ];
    return { polygons, vertices };
  }
}
