// Places the camera so that a box is all in view, clear of the panels, in a window of any shape.
import { type Box3, Vector3 } from "three";
import { byId } from "./dom";
import { directionOf, type Orbit, type Stage } from "./stage";

export interface Shot {
  target: Vector3;
  orbit: Orbit;
}

/** Heading and elevation. */
export type Angle = readonly [number, number];
export const OBLIQUE: Angle = [-65, 38];
export const FROM_ABOVE: Angle = [-90, 90];

/** CSS pixels. */
const MARGIN = 10;
const LEAST_ROOM = 60;

/** How far across and up from the middle of the view nothing covers it, in CSS pixels. */
function freeRoom(canvas: HTMLCanvasElement): [number, number] {
  const view = canvas.getBoundingClientRect();
  const [x, y] = [view.left + view.width / 2, view.top + view.height / 2];
  const [left, right, top, bottom] = ["left", "right", "camera", "transport"].map((id) =>
    byId(id, HTMLElement).getBoundingClientRect(),
  );
  // In a narrow window the columns are outside the view, and have no boxes.
  const across = left.width > 0 ? Math.min(x - left.right, right.left - x) : view.width / 2;
  const up = Math.min(y - top.bottom, bottom.top - y, view.height / 2);
  return [Math.max(across - MARGIN, LEAST_ROOM), Math.max(up - MARGIN, LEAST_ROOM)];
}

export function shotOf(box: Box3, [heading, elevation]: Angle, stage: Stage): Shot {
  const back = directionOf(heading, elevation);
  const right = new Vector3(0, 0, 1).cross(back).normalize();
  const up = back.clone().cross(right);
  const [wide, tall] = freeRoom(stage.canvas).map((pixels) => stage.tangentAt(pixels));
  const half = box.getSize(new Vector3()).multiplyScalar(0.5);
  let distance = 0;
  for (let i = 0; i < 8; ++i) {
    const corner = new Vector3(i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1).multiply(half);
    const depth = Math.max(Math.abs(corner.dot(right)) / wide, Math.abs(corner.dot(up)) / tall);
    distance = Math.max(distance, corner.dot(back) + depth);
  }
  return { target: box.getCenter(new Vector3()), orbit: [heading, elevation, distance] };
}
