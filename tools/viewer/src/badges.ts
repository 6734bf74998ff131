// Round signs that keep their size on the screen, and show through walls and crowds.
import { BufferGeometry, CanvasTexture, Points, PointsMaterial, SRGBColorSpace, type Vector3 } from "three";

/** cm above a character at which its badge is. */
export const OVER_HEAD = 70;

/** Polygons in a square of 64, with y down. */
// prettier-ignore
const SIGNS = {
  warning: "M27 12h10l-2 26h-6z M27 43h10v9h-10z",
  flag: "M21 13h5v39h-5z M26 13l23 11l-23 11z",
  pointer: "M16 21h32l-16 29z",
};

function textureOf(sign: string, colour: string): CanvasTexture {
  const canvas = Object.assign(document.createElement("canvas"), { width: 64, height: 64 });
  const pen = canvas.getContext("2d");
  if (!pen) throw new Error("this browser cannot draw on a canvas");
  Object.assign(pen, { fillStyle: colour, strokeStyle: "#fff", lineWidth: 5 });
  pen.arc(32, 32, 29, 0, 2 * Math.PI);
  pen.fill();
  pen.stroke();
  pen.fillStyle = "#fff";
  pen.fill(new Path2D(sign));
  return Object.assign(new CanvasTexture(canvas), { colorSpace: SRGBColorSpace });
}

export class Badges extends Points<BufferGeometry, PointsMaterial> {
  constructor(sign: keyof typeof SIGNS, colour: string) {
    const map = textureOf(SIGNS[sign], colour);
    super(
      new BufferGeometry(),
      new PointsMaterial({ map, sizeAttenuation: false, transparent: true, depthTest: false, fog: false }),
    );
    // A warning covers the pointer, over a character that has both.
    this.renderOrder = sign === "warning" ? 4 : 3;
  }

  /** Many are drawn smaller, so that they do not hide the crowd. */
  show(places: Vector3[]): void {
    this.visible = places.length > 0;
    if (!this.visible) return;
    this.material.size = places.length <= 30 ? 22 : places.length <= 300 ? 14 : 8;
    this.geometry.dispose();
    this.geometry = new BufferGeometry().setFromPoints(places);
  }
}
