// The character controllers of Jolt and Rapier, driven as Throng's default profile drives its own.
import RAPIER from "@dimforge/rapier3d-simd-compat";
import initJolt from "jolt-physics";
import {
  type Crowd,
  GRAVITY,
  HALF_HEIGHT,
  RADIUS,
  type Scene,
  STEP_HEIGHT,
  TICK,
  WALKABLE_Y,
} from "./scene.ts";

/** Moves one by its velocity, puts its feet in the array, and returns whether it is on the ground. */
type Move = (i: number, velocities: Float32Array, feet: Float32Array) => boolean;

function accelerated(velocity: number[], input: number[], limit: number): number[] {
  const [ACCELERATION, FRICTION] = [20.48, 8];
  const speed = Math.hypot(...velocity);
  if (input.every((part) => part === 0))
    return velocity.map(
      (part) => part * Math.max(1 - TICK * (2 * FRICTION + ACCELERATION / (speed + 1e-9)), 0),
    );
  const next = velocity.map(
    (part, k) => part + (input[k] * speed - part) * FRICTION * TICK + input[k] * ACCELERATION * TICK,
  );
  return next.map((part) => part * Math.min(limit / Math.hypot(...next), 1));
}

function crowdOf({ places, speed }: Scene, move: Move): Crowd {
  const count = places.length / 3;
  const feet = places.slice();
  const velocities = new Float32Array(places.length);
  const isGrounded = new Uint8Array(count).fill(1);
  const step = (inputs: Float32Array) => {
    for (let i = 0, x = 0, z = 2; i < count; ++i, x += 3, z += 3) {
      if (isGrounded[i])
        [velocities[x], velocities[z]] = accelerated(
          [velocities[x], velocities[z]],
          [inputs[x], inputs[z]],
          speed,
        );
      velocities[x + 1] = (isGrounded[i] ? 0 : velocities[x + 1]) - GRAVITY * TICK;
    }
    const before = feet.slice();
    const began = performance.now();
    for (let i = 0; i < count; ++i) isGrounded[i] = Number(move(i, velocities, feet));
    const taken = performance.now() - began;
    // A wall takes away the speed that ran into it, but a step up adds none.
    for (let x = 0, z = 2; x < feet.length; x += 3, z += 3) {
      const achieved = [(feet[x] - before[x]) / TICK, (feet[z] - before[z]) / TICK];
      if (Math.hypot(...achieved) < 0.9 * Math.hypot(velocities[x], velocities[z]))
        [velocities[x], velocities[z]] = achieved;
    }
    return taken;
  };
  return { feet, step };
}

export async function jolt(scene: Scene): Promise<Crowd> {
  const Jolt = await initJolt();
  const settings = new Jolt.JoltSettings();
  const pairs = new Jolt.ObjectLayerPairFilterTable(1);
  pairs.EnableCollision(0, 0);
  const layers = new Jolt.BroadPhaseLayerInterfaceTable(1, 1);
  layers.MapObjectToBroadPhaseLayer(0, new Jolt.BroadPhaseLayer(0));
  settings.mObjectLayerPairFilter = pairs;
  settings.mBroadPhaseLayerInterface = layers;
  settings.mObjectVsBroadPhaseLayerFilter = new Jolt.ObjectVsBroadPhaseLayerFilterTable(layers, 1, pairs, 1);
  const host = new Jolt.JoltInterface(settings);
  const physics = host.GetPhysicsSystem();

  const triangles = new Jolt.TriangleList();
  const corner = (i: number) => {
    const [x, y, z] = scene.vertices.subarray(3 * scene.indices[i]);
    return new Jolt.Vec3(x, y, z);
  };
  for (let i = 0; i < scene.indices.length; i += 3)
    triangles.push_back(new Jolt.Triangle(corner(i), corner(i + 1), corner(i + 2)));
  const mesh = new Jolt.MeshShapeSettings(triangles, new Jolt.PhysicsMaterialList());
  mesh.mMaxTrianglesPerLeaf = 4;
  const upright = Jolt.Quat.prototype.sIdentity();
  const level = new Jolt.BodyCreationSettings(
    mesh.Create().Get(),
    new Jolt.RVec3(0, 0, 0),
    upright,
    Jolt.EMotionType_Static,
    0,
  );
  physics.GetBodyInterface().CreateAndAddBody(level, Jolt.EActivation_DontActivate);
  physics.OptimizeBroadPhase();

  const figure = new Jolt.CharacterVirtualSettings();
  const capsule = new Jolt.CapsuleShapeSettings(HALF_HEIGHT - RADIUS, RADIUS);
  figure.mShape = new Jolt.RotatedTranslatedShapeSettings(new Jolt.Vec3(0, HALF_HEIGHT, 0), upright, capsule)
    .Create()
    .Get();
  figure.mMaxSlopeAngle = Math.acos(WALKABLE_Y);
  figure.mSupportingVolume = new Jolt.Plane(new Jolt.Vec3(0, 1, 0), -RADIUS);
  const characters = Array.from({ length: scene.places.length / 3 }, (_, i) => {
    const [x, y, z] = scene.places.subarray(3 * i, 3 * i + 3);
    return new Jolt.CharacterVirtual(figure, new Jolt.RVec3(x, y, z), upright, physics);
  });

  const update = new Jolt.ExtendedUpdateSettings();
  update.mWalkStairsStepUp = new Jolt.Vec3(0, STEP_HEIGHT, 0);
  const [velocity, gravity] = [new Jolt.Vec3(0, 0, 0), new Jolt.Vec3(0, -GRAVITY, 0)];
  const filters = [
    new Jolt.BroadPhaseLayerFilter(),
    new Jolt.ObjectLayerFilter(),
    new Jolt.BodyFilter(),
    new Jolt.ShapeFilter(),
    host.GetTempAllocator(),
  ] as const;
  return crowdOf(scene, (i, velocities, feet) => {
    const character = characters[i];
    velocity.Set(velocities[3 * i], velocities[3 * i + 1], velocities[3 * i + 2]);
    character.SetLinearVelocity(velocity);
    character.ExtendedUpdate(TICK, gravity, update, ...filters);
    const place = character.GetPosition();
    feet[3 * i] = place.GetX();
    feet[3 * i + 1] = place.GetY();
    feet[3 * i + 2] = place.GetZ();
    return character.IsSupported();
  });
}

export async function rapier(scene: Scene): Promise<Crowd> {
  await RAPIER.init();
  const world = new RAPIER.World({ x: 0, y: -GRAVITY, z: 0 });
  world.createCollider(RAPIER.ColliderDesc.trimesh(scene.vertices, scene.indices));
  world.step();
  // With no more steps they stay out of the broad phase, so each query finds the level alone.
  const capsules = Array.from({ length: scene.places.length / 3 }, (_, i) => {
    const [x, y, z] = scene.places.subarray(3 * i, 3 * i + 3);
    return world.createCollider(
      RAPIER.ColliderDesc.capsule(HALF_HEIGHT - RADIUS, RADIUS).setTranslation(x, y + HALF_HEIGHT, z),
    );
  });
  const controller = world.createCharacterController(0.01);
  controller.enableAutostep(STEP_HEIGHT, 0.1, false);
  controller.enableSnapToGround(STEP_HEIGHT);
  controller.setMaxSlopeClimbAngle(Math.acos(WALKABLE_Y));
  return crowdOf(scene, (i, velocities, feet) => {
    const [x, y, z] = [3 * i, 3 * i + 1, 3 * i + 2];
    controller.computeColliderMovement(capsules[i], {
      x: velocities[x] * TICK,
      y: velocities[y] * TICK,
      z: velocities[z] * TICK,
    });
    const moved = controller.computedMovement();
    capsules[i].setTranslation({
      x: (feet[x] += moved.x),
      y: (feet[y] += moved.y) + HALF_HEIGHT,
      z: (feet[z] += moved.z),
    });
    return controller.computedGrounded();
  });
}
