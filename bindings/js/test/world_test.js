import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import * as t from "throng";
import { FUNCTIONS } from "../dist/layouts.g.js";
import { assertNear, inCheckout } from "./support.js";

const { Field } = t;
const throng = await t.Throng.load();

// Three in a row along X, on a floor. Metres, with Y up.
function stage(profileDef = {}) {
  const world = throng.createWorld({ space: t.Space.Gltf });
  const floor = world.addBody(world.addBox([-30, -1, -30], [30, 0, 30]), { material: 7 });
  const profile = world.addProfile(profileDef);
  const crowd = world.addCharacters(profile, [0, 0, 0, 2, 0, 0, 4, 0, 0]);
  const run = (ticks, input) => {
    for (let tick = 0; tick < ticks; ++tick) {
      if (input) world.write(Field.MoveInput, crowd, input);
      world.step(1 / 60);
    }
  };
  run(1);
  return { world, floor, profile, crowd, run, feet: (i = 0) => world.read(Field.Position, crowd[i]) };
}

test("it runs the SIMD backend, as the version that the package names", () => {
  assert.deepEqual(
    [stage().world.getInfo().backend, stage().world.getInfo().characters],
    [t.Backend.Wasm, 3],
  );
  for (const manifest of ["bindings/js/package.json", "bindings/csharp/Throng/package.json"])
    assert.equal(JSON.parse(readFileSync(inCheckout(manifest))).version, throng.version);
});

test("every call of the header has a method, or needs none", () => {
  const folder = inCheckout("bindings/js/src/");
  const written = readdirSync(folder).filter((name) => !name.endsWith(".g.ts"));
  const source = written.map((name) => readFileSync(folder + name, "utf8")).join();
  const unused = Object.keys(FUNCTIONS).filter(
    (name) => !name.startsWith("init_") && !source.includes(`"${name}"`),
  );
  const needless =
    "backend_is_available check_profile convert correct get_parameter get_preset sample set_parameter sweep version";
  assert.deepEqual(unused.sort(), needless.split(" "));
});

test("fields are typed arrays, of the narrowest type or the host's", () => {
  const { world, crowd, floor } = stage();
  world.write(Field.Velocity, crowd, Float32Array.of(1, 2, 3, 4, 5, 6, 7, 8, 9));
  world.write(Field.Yaw, crowd.subarray(1), 30);
  assertNear(world.read(Field.Velocity, [crowd[2], crowd[0]]), [7, 8, 9, 1, 2, 3]);
  assert.deepEqual(world.read(Field.Yaw, crowd), Float32Array.of(0, 30, 30));
  assert.deepEqual(world.read(Field.Mode, crowd), new Uint8Array(3).fill(t.Mode.Walking));
  assert.deepEqual(world.read(Field.Mode, crowd, new Float64Array(3)), Float64Array.of(1, 1, 1));
  assert.equal(new BigUint64Array(world.read(Field.FloorBody, crowd[0]).buffer)[0], floor);
  assert.equal(world.read(Field.Position, []).length, 0);
});

test("defaults and presets are in the world's unit", () => {
  for (const [def, speed] of [
    [{}, 6],
    [{ preset: "third_person", walkSpeed: 2, halfHeight: undefined }, 2],
  ]) {
    const { world, crowd, run } = stage(def);
    run(60, [0, 0, 1]);
    assertNear(world.read(Field.Velocity, crowd[0]), [0, 0, speed]);
    assertNear(world.read(Field.HalfHeight, crowd[0]), def.preset ? 0.96 : 0.88);
  }
});

test("bad input names its cause, and changes nothing", () => {
  const { world, crowd, profile } = stage();
  const before = world.hashState();
  for (const [call, kind, words] of [
    [() => world.step(-1), t.ThrongError, /seconds is -1/],
    [() => world.step("1"), TypeError, /seconds must be a number, but is string/],
    [() => world.addProfile({ walk_speed: 1 }), TypeError, /unknown key "walk_speed"/],
    [() => world.addProfile({ avoidance: 1 }), TypeError, /def.avoidance must be true or false/],
    [() => world.addProfile({ layer: -1 }), TypeError, /def.layer must be a whole number/],
    [() => world.addProfile({ unit: 1 }), TypeError, /unknown key "unit"/],
    [() => world.addVolume([]), TypeError, /def must be an object, but is an array/],
    [
      () => world.addMesh({ vertices: [0, 0, 0, 1, 0, 0, 0, 0, 1], materials: 0 }),
      TypeError,
      /materials must be an array/,
    ],
    [() => world.addProfile({ preset: "walker" }), t.ThrongError, /walker/],
    [() => world.addBox([0, 0], [1, 1, 1]), RangeError, /corner has 2 elements, but needs 3/],
    [() => world.addCharacters(profile, [0, 0, 0, 1]), RangeError, /positions has 4 numbers/],
    [
      () =>
        world.addCharacters(profile, [
          [0, 0, 0],
          [1, 0, 0],
          [2, 0, 0],
        ]),
      TypeError,
      /positions\[0\] must be a number/,
    ],
    [
      () => world.addMesh({ vertices: [0, 0, 0, 1, 0, 0, 0, 0, 1], indices: [0, 1, 3] }),
      t.ThrongError,
      /uses vertex 3/,
    ],
    [
      () => world.write(Field.Velocity, crowd, [1, 2, 3, 4, 5, 6]),
      RangeError,
      /values has 6 elements, but needs 9/,
    ],
    [() => world.write(Field.Position, crowd, [0, NaN, 0]), t.ThrongError, /values\[0\]/],
    [() => world.read(Field.Position, crowd, new Float32Array(3)), RangeError, /into has 3/],
    [() => world.read(Field.Position, crowd, new Int16Array(9)), TypeError, /Float32Array/],
    [() => world.read(Field.Position, [1]), TypeError, /characters\[0\] must be a handle/],
    [() => world.restoreWorld(new Uint8Array(40)), t.ThrongError, /snapshot/],
  ])
    assert.throws(call, (error) => error instanceof kind && words.test(error.message), String(call));
  assert.equal(world.hashState(), before);
  world.removeCharacters(crowd[1]);
  assert.throws(() => world.read(Field.Yaw, crowd), { status: t.Status.StaleHandle });
  world.dispose();
  world.dispose();
  assert.throws(() => world.step(0), /disposed/);
});

test("memory may grow in the middle of a call, and is used again", () => {
  const { world, profile } = stage({ collideCharacters: false });
  const places = Float32Array.from({ length: 3 * 200_000 }, (_, i) => i);
  const many = world.addCharacters(profile, places);
  assert.deepEqual(world.read(Field.Position, many, new Float32Array(places.length)), places);
  // Were each kept, these would pass the limit of 2 GiB.
  const matrices = new Float32Array(16 * many.length);
  for (let i = 0; i < 180; ++i) assert.throws(() => world.readTransforms(many, 2, matrices), /share/);
  world.dispose();
});

test("queries give objects", () => {
  const { world, crowd, floor } = stage();
  const [down, along] = world.cast(
    [
      { start: [9, 5, 0], end: [9, -5, 0] },
      { start: [0, 1, 0], end: [9, 1, 0] },
    ],
    t.Among.All,
    [0n, crowd[0]],
  );
  assert.deepEqual([down.blocking, down.body, down.material, down.normal], [true, floor, 7, [0, 1, 0]]);
  assert.equal(along.character, crowd[1]);
  assertNear(along.distance, 1.66);
  const masked = [~1, ~2].map((ignoredLayers) => ({ start: [9, 5, 0], end: [9, -5, 0], ignoredLayers }));
  assert.deepEqual(
    world.cast(masked).map((hit) => hit.blocking),
    [true, false],
  );
  const { counts, touches } = world.overlap(
    [{ start: [3, 1, 0], end: [3, 1, 0], radius: 0.9 }],
    t.Among.Characters,
  );
  assert.deepEqual([[...counts], touches.map((touch) => touch.character)], [[2], [crowd[1], crowd[2]]]);
  assert.equal(world.findNearestCharacters([5, 1, 0], 1).touches[0].character, crowd[2]);
  assert.equal(world.moveCharacters(crowd[0], [0, -1, 0])[0].body, floor);
});

test("each kind of shape can be stood on", () => {
  const { world } = stage();
  const tetrahedron = [0, 2, 0, -1, 0, -1, 1, 0, -1, 0, 0, 1];
  for (const shape of [
    world.addMesh({ vertices: [-1, 2, -1, 1, 2, -1, 0, 2, 1] }),
    world.addSphere([0, 1, 0], 1),
    world.addCapsule([0, 0, 0], [0, 1.5, 0], 0.5),
    world.addConvex(tetrahedron),
    world.addHeightfield({ columns: 2, rows: 2, heights: [2, 2, 2, 2], spacing: [1, 1], holes: [0] }),
  ]) {
    const body = world.addBody(shape, { pose: { position: [10, 0, 0] } });
    assertNear(
      world.cast([{ start: [10.001, 5, 0.001], end: [10.001, 0, 0.001] }])[0].impactPoint[1],
      2,
      0.01,
    );
    world.removeBody(body);
  }
  assert.equal(world.getTriangles(world.addConvex(tetrahedron)).length, 4 * 9);
});

test("a dash with a curve crosses a trigger, which reports it", () => {
  const { world, crowd, run, feet } = stage();
  const trigger = world.addTrigger({ pose: { position: [0, 1, 2] }, radius: 0.5 });
  world.startMotion(crowd[0], {
    velocity: [0, 0, 10],
    duration: 1,
    curve: [
      { time: 0, value: 1 },
      { time: 1, value: 0 },
    ],
  });
  const entries = [];
  for (let tick = 0; tick < 60; ++tick) {
    run(1);
    entries.push(...world.getEvents().filter((event) => event.kind === t.EventKind.TriggerEntered));
  }
  assert.deepEqual(
    entries.map(({ character, id }) => [character, id]),
    [[crowd[0], trigger]],
  );
  assertNear(feet()[2], 5, 0.2);
});

test("an emitter's characters follow its route", () => {
  const { world, profile, run } = stage();
  const route = world.addRoute({ goals: [{ corner: [8, -1, 8], opposite: [12, 1, 12] }] });
  world.addEmitter({ profile, route, places: [-10, 0, 10], rate: 10, limit: 2 });
  run(300);
  const [x] = world.read(Field.Position, world.getCharacters()[3]);
  assert.deepEqual([world.getCharacters().length, x > 7.9], [5, true]);
});

test("navigation can be asked about", () => {
  const { world, profile } = stage();
  world.addBody(world.addBox([-5, 0, 4], [5, 3, 5]));
  const { paths, corners } = world.findPaths(profile, [0, 0, 0], [0, 0, 9]);
  assert.ok(paths[0].length > 13 && paths[0].cornerCount === corners.length);
  assert.deepEqual(world.checkReachable(profile, [0, 0, 0, 0, 0, 0], [0, 0, 9, 0, 9, 0]), [true, false]);
  assert.equal(world.castNavRays(profile, [0, 0, 0], [0, 0, 9])[0].blocking, true);
  assertNear(world.findNearestPoints(profile, [1, 0.5, 1], 1).points, [1, 0, 1], 0.03);
  assert.deepEqual(world.pickReachablePoints(profile, [0, 0, 0], 5, 1).found, [true]);
  const { polygons, vertices } = world.getNavMesh(profile);
  assert.equal(vertices.length, 3 * polygons.reduce((sum, polygon) => sum + polygon.vertexCount, 0));
});

test("a bake reports, may be cancelled, and loads elsewhere", () => {
  const [{ world, profile }, other, cancelled, meddled] = [stage(), stage(), stage(), stage()];
  assert.throws(() => cancelled.world.bakeNavigation(profile, () => false), { status: t.Status.Cancelled });
  assert.throws(
    () => meddled.world.bakeNavigation(profile, () => meddled.world.step(0)),
    /middle of another call/,
  );
  const reports = [];
  world.bakeNavigation(profile, (done, total) => reports.push(done / total));
  assert.equal(reports.at(-1), 1);
  other.world.loadNavigation(world.saveNavigation());
  assert.deepEqual(other.world.saveNavigation(), world.saveNavigation());
});

test("a snapshot rolls back, and a shared level outlasts its first world", () => {
  const { world, run } = stage();
  const [snapshot, hash] = [world.saveWorld(), world.hashState()];
  run(5, [1, 0, 0]);
  assert.notEqual(world.hashState(), hash);
  world.restoreWorld(snapshot);
  assert.equal(world.hashState(), hash);
  const second = throng.createWorld({ shareLevelWith: world });
  world.dispose();
  assert.equal(second.cast([{ start: [0, 0, 100], end: [0, 0, -100] }])[0].distance, 100);
});

test("a correction replays moves and their actions", () => {
  const { world, crowd } = stage();
  const start = world.saveCharacter(crowd[0]);
  const actions = [{ sequence: 1, kind: t.ActionKind.StartMotion, motion: { velocity: [0, 0, 9] } }];
  const moves = [0, 1, 2].map((sequence) => {
    const move = { sequence, seconds: 0.05, moveInput: [-1, 0, 0], jump: sequence === 0 };
    world.applyActions(
      crowd[0],
      actions.filter((action) => action.sequence === sequence),
    );
    world.applyMoves(crowd[0], [move]);
    world.step(move.seconds, crowd[0]);
    return world.recordMoves(crowd[0], [move])[0];
  });
  assert.deepEqual(world.unpackMoves(world.packMoves(moves)), moves);
  assert.deepEqual(world.correct(crowd[0], start, moves, actions), moves);
  world.correct(crowd[0], start, moves);
  assert.deepEqual(world.checkMoves(crowd[0], moves.slice(-1)), [true]);
});
