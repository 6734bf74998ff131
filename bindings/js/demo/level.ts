// A terrace with stairs on three sides, and a lift up a tower on the fourth. The bake is made from this too.
import { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";
import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { Scene } from "@babylonjs/core/scene.js";
import type { Throng } from "throng";
import { BabylonStage } from "throng/babylon";

// Heights, in metres.
export const TERRACE = 4;
export const TOWER = 11;

export function paint(mesh: Mesh, colour: string): Mesh {
  const material = new StandardMaterial(colour);
  material.diffuseColor = Color3.FromHexString(colour);
  material.specularColor = Color3.Black();
  return Object.assign(mesh, { material });
}

// `top` is the height of its upper face.
function block(
  x: number,
  z: number,
  width: number,
  depth: number,
  top: number,
  colour: string,
  height = top,
): Mesh {
  const mesh = CreateBox("block", { width, depth, height });
  mesh.position.set(x, top - height / 2, z);
  return paint(mesh, colour);
}

export function buildLevel(throng: Throng, scene: Scene) {
  const STEPS = 16;
  block(0, 0, 240, 240, 0, "#8fa384", 1);
  block(0, 0, 24, 24, TERRACE, "#d9d2c3");
  block(0, 15, 10, 6, TOWER, "#b9b0a0");
  for (let step = 1; step < STEPS; ++step) {
    const [out, top, colour] = [
      11.75 + step / 2,
      (TERRACE * (STEPS - step)) / STEPS,
      step % 2 ? "#c4bba9" : "#d9d2c3",
    ];
    block(0, -out, 12, 0.5, top, colour);
    for (const side of [-1, 1]) block(side * out, 0, 0.5, 12, top, colour);
  }
  const lift = block(0, 10, 4, 4, TERRACE + 0.25, "#f2b705", 0.25);

  const stage = new BabylonStage(throng, scene);
  const liftBody = stage.follow(lift);
  stage.addLevel(scene.meshes);
  const chaser = stage.world.addProfile({ walkSpeed: 3.5, faceMovement: true });
  return { stage, lift, liftBody, chaser };
}
