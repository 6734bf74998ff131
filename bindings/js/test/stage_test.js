// The adapters, against the real engines' scene graphs.
import { NullEngine } from "@babylonjs/core/Engines/nullEngine.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { Scene } from "@babylonjs/core/scene.js";
import assert from "node:assert/strict";
import { test } from "node:test";
import * as THREE from "three";
import { Field, Throng } from "throng";
import { BabylonStage } from "throng/babylon";
import { ThreeStage } from "throng/three";
import { assertNear } from "./support.js";

const throng = await Throng.load();

function babylon(isRightHanded) {
  const scene = new Scene(new NullEngine());
  scene.useRightHandedSystem = isRightHanded;
  const box = (size, place, parent = null) =>
    Object.assign(CreateBox("box", {}, scene), {
      scaling: new Vector3(...size),
      position: new Vector3(...place),
      parent,
    });
  const model = box([1, 1, 1], [0, 0, 0]);
  const drawn = () => {
    model._thinInstanceDataStorage.worldMatrices = null; // Babylon.js keeps the first that it gave
    const matrix = model.thinInstanceGetWorldMatrices()[0];
    return {
      feet: matrix.getTranslation().asArray(),
      facing: Vector3.TransformNormal(model.forward, matrix).asArray(),
      count: model.thinInstanceCount,
    };
  };
  return { stage: new BabylonStage(throng, scene), box, model, drawn, roots: () => scene.meshes };
}

function three() {
  const scene = new THREE.Scene();
  const box = (size, place, parent = scene) => {
    const mesh = new THREE.Mesh(new THREE.BoxGeometry());
    mesh.scale.set(...size);
    mesh.position.set(...place);
    parent.add(mesh);
    return mesh;
  };
  const model = new THREE.InstancedMesh(new THREE.BoxGeometry(), undefined, 4);
  scene.add(model, new THREE.AmbientLight());
  const drawn = () => {
    const matrix = new THREE.Matrix4();
    model.getMatrixAt(0, matrix);
    const facing = model.getWorldDirection(new THREE.Vector3()).transformDirection(matrix);
    return {
      feet: new THREE.Vector3().setFromMatrixPosition(matrix).toArray(),
      facing: facing.toArray(),
      count: model.count,
    };
  };
  return { stage: new ThreeStage(throng), box, model, drawn, roots: () => [scene] };
}

for (const [name, make] of Object.entries({
  "Babylon.js": () => babylon(false),
  "right-handed Babylon.js": () => babylon(true),
  "three.js": three,
})) {
  test(`${name}: a walker is drawn moving evenly and facing its way, until a child mesh stops it`, () => {
    const { stage, box, model, drawn, roots } = make();
    box([0.1, 4, 1], [0.25, 1, 0], box([40, 1, 40], [0, -0.5, 0])); // a wall from x = 8
    stage.draw(model);
    assert.equal(stage.addLevel(roots()).size, 2);
    const crowd = stage.world.addCharacters(
      stage.world.addProfile({ faceMovement: true }),
      [0, 0, 3, 0, 0, 6],
    );
    const xs = Array.from({ length: 300 }, () => {
      stage.update(1 / 144, () => stage.world.write(Field.MoveInput, crowd, [1, 0, 0]));
      return drawn().feet[0];
    });
    for (let frame = 70; frame < 150; ++frame) assertNear(xs[frame + 1] - xs[frame], 6 / 144, 1e-4);
    assertNear(drawn().feet, [8 - 0.34, 0.02, 3], 0.01);
    assertNear(drawn().facing, [1, 0, 0]);
    assert.equal(drawn().count, 2);
    stage.world.removeCharacters(crowd[1]);
    stage.update(0);
    assert.equal(drawn().count, 1);
  });

  test(`${name}: a rider stays in its place on a node that rises and turns, at any frame rate`, () => {
    for (const frames of [25, 60, 144]) {
      const { stage, box, roots } = make();
      const deck = box([6, 0.5, 6], [5, -0.25, 0]);
      deck.rotation.y = 0.5;
      const mark = box([0.01, 0.01, 0.01], [0.3, 0, 0], deck);
      stage.follow(deck);
      assert.throws(() => stage.follow(mark), /in use already/);
      assert.equal(stage.addLevel(roots().filter((root) => root === deck)).size, 0);
      const overMark = () => {
        const { x, y, z } = mark.getAbsolutePosition?.() ?? mark.getWorldPosition(new THREE.Vector3());
        return [x, y + 0.27, z];
      };
      const [rider] = stage.world.addCharacters(stage.world.addProfile(), overMark());
      const heights = [];
      for (let frame = 0; frame < frames; ++frame) {
        deck.position.y += 2 / frames;
        deck.rotation.y += 1 / frames;
        stage.update(1 / frames, undefined, () => heights.push(stage.world.read(Field.Position, rider)[1]));
      }
      for (let step = 1; step < heights.length; ++step) assertNear(heights[step] - heights[step - 1], 2 / 60);
      stage.update(0.1);
      mark.computeWorldMatrix?.(true);
      assertNear(stage.world.read(Field.Position, rider), overMark(), 0.01);
      stage.remove(deck);
      stage.update(0.1);
      assert.ok(stage.world.read(Field.Velocity, rider)[1] < 0);
    }
  });

  test(`${name}: a teleport sweeps nobody along, and whoever leaves is no longer drawn`, () => {
    const { stage, box, model, drawn, roots } = make();
    box([200, 1, 40], [0, -0.5, 0]);
    const crate = box([2, 2, 2], [-10, 1, 0]);
    const crowd = stage.world.addCharacters(stage.world.addProfile(), [0, 0, 0, 0, 0, 5]);
    stage.follow(crate);
    stage.draw(model, crowd);
    stage.addLevel(roots());
    crate.position.x = 50;
    stage.place(crate);
    stage.world.removeCharacters(crowd[1]);
    stage.update(0.02);
    assertNear([...drawn().feet, drawn().count], [0, 0, 0, 1], 0.03);
    assertNear(stage.world.cast([{ start: [40, 1, 0], end: [60, 1, 0] }])[0].distance, 9);
  });

  test(`${name}: a model that would be an obstacle, or drawn elsewhere, is refused`, () => {
    const { stage, model, roots } = make();
    stage.addLevel(roots());
    assert.throws(() => stage.draw(model), /in use already/);
    stage.remove(model);
    assert.equal(stage.world.cast([{ start: [0, 5, 0], end: [0, -5, 0] }])[0].blocking, false);
    model.position.x = 1;
    assert.throws(() => stage.draw(model), /bake its transform/);
  });

  test(`${name}: frames that fail leave no backlog of steps`, () => {
    const { stage } = make();
    for (let frame = 0; frame < 50; ++frame) assert.throws(() => stage.update(0.05, assert.fail));
    let steps = 0;
    stage.update(10, () => ++steps);
    assert.equal(steps, stage.mostSteps);
  });
}
