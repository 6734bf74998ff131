// A person of height 1 who faces +X. The swing of the limbs is only for the eye: the engine moves capsules.
import {
  BufferAttribute,
  type BufferGeometry,
  CapsuleGeometry,
  CylinderGeometry,
  MeshLambertMaterial,
  SphereGeometry,
} from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";

export const HIP_HEIGHT = 0.5;
export const HIP_HALF_WIDTH = 0.052;
const SHOULDER_HEIGHT = 0.79;

/** `gain` is its share of the swing, about a joint at the height `joint`. */
function part(shape: BufferGeometry, shade: number, gain = 0, joint = 0): BufferGeometry {
  const { count } = shape.getAttribute("position");
  const limb = new Float32Array(2 * count).map((_, i) => (i % 2 === 0 ? gain : joint));
  shape.setAttribute("limb", new BufferAttribute(limb, 2));
  return shape.setAttribute("color", new BufferAttribute(new Float32Array(3 * count).fill(shade), 3));
}

export function figureGeometry(detail: "fine" | "coarse", hasLegs = true): BufferGeometry {
  const isFine = detail === "fine";
  const rod = (radius: number, bottom: number, top: number, isOpen: boolean) => {
    const shape = isFine
      ? new CapsuleGeometry(radius, top - bottom - 2 * radius, 2, 8)
      : new CylinderGeometry(radius * 1.4, radius * 1.1, top - bottom, isOpen ? 3 : 5, 1, isOpen);
    return shape.rotateX(Math.PI / 2).translate(0, 0, (top + bottom) / 2);
  };
  const head = isFine ? new SphereGeometry(0.07, 10, 7) : new SphereGeometry(0.078, 5, 3);
  const parts = [
    part(rod(0.072, 0.45, 0.85, false).scale(1, 1.5, 1), 1),
    part(head.rotateX(Math.PI / 2).translate(0.012, 0, 0.925), 1.25),
  ];
  for (const side of [-1, 1]) {
    const arm = rod(0.03, 0.46, 0.82, true).translate(0, side * 0.125, 0);
    const leg = rod(0.044, 0, HIP_HEIGHT + 0.04, true).translate(0, side * HIP_HALF_WIDTH, 0);
    parts.push(part(arm, 0.85, -0.9 * side, SHOULDER_HEIGHT));
    if (hasLegs) parts.push(part(leg, 0.6, side, HIP_HEIGHT));
  }
  return mergeGeometries(parts);
}

/** For instances that each have a `swing`, in radians. */
export function figureMaterial(): MeshLambertMaterial {
  const material = new MeshLambertMaterial({ vertexColors: true });
  material.onBeforeCompile = (shader) => {
    shader.vertexShader = `attribute vec2 limb;\nattribute float swing;\n${shader.vertexShader}`.replace(
      "#include <begin_vertex>",
      `$&
      float angle = limb.x * swing;
      vec2 joint = vec2(0.0, limb.y);
      transformed.xz = mat2(cos(angle), sin(angle), -sin(angle), cos(angle)) * (transformed.xz - joint) + joint;`,
    );
  };
  return material;
}

/** The figure's horizontal scale: in proportion when standing, and no thinner for crouching. */
export function girthOf(radius: number, halfHeight: number): number {
  return Math.min(9 * radius, Math.max(2 * halfHeight, 4.5 * radius));
}
