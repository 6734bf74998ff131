import { FreeCamera } from "@babylonjs/core/Cameras/freeCamera.js";
import { Engine } from "@babylonjs/core/Engines/engine.js";
import { HemisphericLight } from "@babylonjs/core/Lights/hemisphericLight.js";
import { Color4 } from "@babylonjs/core/Maths/math.color.js";
import { Matrix, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateCapsule } from "@babylonjs/core/Meshes/Builders/capsuleBuilder.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { Scene } from "@babylonjs/core/scene.js";
import { Field, Throng } from "throng";
import { buildLevel, paint, TERRACE, TOWER } from "./level.ts";

const CHASERS = 10_000;
const LIFT_SPEED = 2.5; // m/s
const VIEWPOINT = new Vector3(0, 26, -44); // from the player

function figure(colour: string, radius: number): Mesh {
  const mesh = CreateCapsule("figure", {
    height: 1.76,
    radius,
    tessellation: 5,
    capSubdivisions: 2,
    subdivisions: 1,
  });
  return paint(mesh.bakeTransformIntoVertices(Matrix.Translation(0, 0.88, 0)), colour);
}

// A sunflower's spiral, from beyond the stairs outward, with a square metre and a half for each.
function ring(): Float32Array {
  const feet = new Float32Array(3 * CHASERS);
  for (let i = 0; i < CHASERS; ++i) {
    const radius = Math.sqrt(22 ** 2 + (1.5 * i) / Math.PI);
    feet.set([radius * Math.cos(2.399963 * i), 0, radius * Math.sin(2.399963 * i)], 3 * i);
  }
  return feet;
}

function watchKeys(): (...codes: string[]) => number {
  const down = new Set<string>();
  addEventListener("keydown", ({ code }) => down.add(code));
  addEventListener("keyup", ({ code }) => down.delete(code));
  addEventListener("blur", () => down.clear());
  return (...codes) => Number(codes.some((code) => down.has(code)));
}

async function play(canvas: HTMLCanvasElement, status: HTMLOutputElement): Promise<void> {
  const engine = new Engine(canvas, true);
  const scene = new Scene(engine);
  scene.clearColor = Color4.FromHexString("#cfe0ee");
  new HemisphericLight("sky", new Vector3(-0.4, 1, -0.6));
  const camera = new FreeCamera("camera", VIEWPOINT.clone());
  camera.setTarget(Vector3.Zero());

  const { stage, lift, liftBody, chaser } = buildLevel(await Throng.load(), scene);
  const { world } = stage;
  stage.tick = 1 / 30;
  world.loadNavigation(await (await fetch("level.bake")).arrayBuffer());
  const [player] = world.addCharacters(world.addProfile({ faceMovement: true, priority: 1 }), [
    0,
    TERRACE,
    0,
  ]);
  const horde = world.addCharacters(chaser, ring());
  world.write(Field.Route, horde, world.addRoute({ quarry: player }));
  stage.draw(figure("#b5443a", 0.34), horde);
  stage.draw(figure("#1560e8", 0.45), player);

  const key = watchKeys();
  const steer = () => {
    const right = key("KeyD", "ArrowRight") - key("KeyA", "ArrowLeft");
    world.write(Field.MoveInput, player, [right, 0, key("KeyW", "ArrowUp") - key("KeyS", "ArrowDown")]);
    world.write(Field.Jump, player, key("Space"));
  };
  const lowest = lift.position.y;
  let stepTime = 0;
  engine.runRenderLoop(() => {
    const seconds = Math.min(engine.getDeltaTime() / 1000, stage.mostSteps * stage.tick);
    const feet = Vector3.FromArray(world.readTransforms(player, stage.share), 12);
    const [floor] = new BigUint64Array(world.read(Field.FloorBody, player).buffer);
    const climb = (floor === liftBody || feet.y > TOWER - 1 ? 1 : -1) * LIFT_SPEED * seconds;
    lift.position.y = Math.min(Math.max(lift.position.y + climb, lowest), lowest + TOWER - TERRACE - 0.25);

    let began = 0;
    stage.update(
      seconds,
      () => {
        steer();
        began = performance.now();
      },
      () => (stepTime += (performance.now() - began - stepTime) / 8),
    );
    camera.position = Vector3.FromArray(world.readTransforms(player, stage.share), 12).add(VIEWPOINT);
    scene.render();
    const state = feet.y > TOWER - 0.1 ? "You got away." : floor === liftBody ? "Going up." : "Run!";
    status.value = `${state} A step of ${CHASERS.toLocaleString("en")} takes ${stepTime.toFixed(0)} ms.`;
  });
  addEventListener("resize", () => engine.resize());
  Object.assign(globalThis, { game: { world, player, horde } }); // for the browser's console
}

const status = document.getElementsByTagName("output")[0];
play(document.getElementsByTagName("canvas")[0], status).catch(
  (error: unknown) => (status.value = String(error)),
);
