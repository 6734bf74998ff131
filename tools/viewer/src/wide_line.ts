// A line whose width is in pixels, and whose points may change in every frame.
import type { Vector3 } from "three";
import { LineMaterial, type LineMaterialParameters } from "three/addons/lines/LineMaterial.js";
import { LineSegments2 } from "three/addons/lines/LineSegments2.js";
import { LineSegmentsGeometry } from "three/addons/lines/LineSegmentsGeometry.js";

export class WideLine extends LineSegments2 {
  constructor(style: LineMaterialParameters) {
    super(new LineSegmentsGeometry(), new LineMaterial({ transparent: true, depthWrite: false, ...style }));
  }

  /** Six numbers for each. */
  showSegments(ends: number[]): void {
    this.visible = ends.length > 0;
    if (!this.visible) return;
    // The renderer keeps the count of segments that a geometry first had.
    this.geometry.dispose();
    this.geometry = new LineSegmentsGeometry().setPositions(ends);
    if (this.material.dashed) this.computeLineDistances();
  }

  showThrough(points: Vector3[]): void {
    this.showSegments(
      points.slice(1).flatMap((point, i) => (point.equals(points[i]) ? [] : [...points[i], ...point])),
    );
  }
}
