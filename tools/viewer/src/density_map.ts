// Draws the density grid over a plan of the walls, and offers it as paint for the floor.
import { CanvasTexture, Color, SRGBColorSpace, Triangle, Vector3 } from "three";
import { HEAT } from "./colours";
import { DensityGrid } from "./density_grid";
import { byId } from "./dom";
import type { FloorPaint } from "./level_material";
import type { Moment } from "./moment";
import { greatest, roundUp } from "./numbers";
import type { Recording } from "./recording";
import type { Slab } from "./storeys";

/** CSS pixels. */
const [WIDEST, TALLEST] = [244, 190];
const SHARPNESS = 2;
/** cm. Anything lower, such as a kerb, is left off the plan. */
const LOWEST_WALL = 60;
const MOST_WALLS = 30_000;

function contextOf(canvas: HTMLCanvasElement, width: number, height: number): CanvasRenderingContext2D {
  const context = Object.assign(canvas, { width, height }).getContext("2d", { willReadFrequently: true });
  if (!context) throw new Error("this browser cannot draw on a canvas");
  return context;
}

export class DensityMap {
  private readonly grid: DensityGrid;
  private readonly map: CanvasRenderingContext2D;
  private readonly heat: CanvasRenderingContext2D;
  private readonly walls: CanvasRenderingContext2D;
  private readonly texture: CanvasTexture;
  private readonly pixelsPerCm: number;
  private shown = "";
  private heights = "";
  /** The scale of "now" is that of the whole run, so a colour means the same at any time. */
  private peak = 0;

  constructor(
    private readonly recording: Recording,
    paint: FloorPaint,
    clicked: (x: number, y: number) => void,
  ) {
    const { columns, rows, cell, corner } = (this.grid = new DensityGrid(recording));
    const zoom = SHARPNESS * Math.min(WIDEST / columns, TALLEST / rows);
    const [width, height] = [Math.ceil(columns * zoom), Math.ceil(rows * zoom)];
    const canvas = byId("map", HTMLCanvasElement);
    canvas.style.width = `${width / SHARPNESS}px`;
    canvas.onclick = ({ offsetX, offsetY }) =>
      clicked(
        corner[0] + (offsetX / canvas.clientWidth) * columns * cell,
        corner[1] + (1 - offsetY / canvas.clientHeight) * rows * cell,
      );
    this.map = contextOf(canvas, width, height);
    this.heat = contextOf(document.createElement("canvas"), columns, rows);
    this.walls = contextOf(document.createElement("canvas"), width, height);
    this.pixelsPerCm = zoom / cell;
    this.texture = paint.paint.value = new CanvasTexture(this.heat.canvas);
    this.texture.colorSpace = SRGBColorSpace;
    paint.paintArea.value.set(...corner, columns * cell, rows * cell);
  }

  show(moment: Moment, wholeRun: boolean, slab: Slab): void {
    const heights = `${slab.low} ${slab.high} ${slab.ceiling}`;
    const wanted = `${wholeRun ? "run" : moment.index} ${heights}`;
    if (wanted === this.shown) return;
    this.shown = wanted;
    if (heights !== this.heights) {
      this.heights = heights;
      this.peak = this.grid.peak(slab);
      this.drawWalls(slab);
    }
    const cells = wholeRun ? this.grid.ofRun(slab) : this.grid.ofFrame(moment.frame, slab);
    const top = roundUp(wholeRun ? greatest(cells) : this.peak);
    byId("map-legend", HTMLElement).replaceChildren(...HEAT.legend(top, "per m²"));
    this.drawHeat(cells, top);

    const { width, height } = this.map.canvas;
    this.map.fillStyle = "#0b0f1a";
    this.map.fillRect(0, 0, width, height);
    this.map.drawImage(this.heat.canvas, 0, 0, width, height);
    this.map.drawImage(this.walls.canvas, 0, 0);
  }

  private drawHeat(cells: Float32Array, top: number): void {
    const OPAQUE_FROM = 0.12;
    const { columns, rows } = this.grid;
    const image = new ImageData(columns, rows);
    const colour = new Color();
    cells.forEach((density, i) => {
      const { r, g, b } = HEAT.at(density / top, colour).convertLinearToSRGB();
      const pixel = (rows - 1 - Math.floor(i / columns)) * columns + (i % columns);
      image.data.set([255 * r, 255 * g, 255 * b, (255 * density) / top / OPAQUE_FROM], 4 * pixel);
    });
    this.heat.putImageData(image, 0, 0);
    this.texture.needsUpdate = true;
  }

  private drawWalls(slab: Slab): void {
    const { pixelsPerCm } = this;
    const { positions, indices } = this.recording.mesh(0);
    const [face, normal] = [new Triangle(), new Vector3()];
    const corners = [face.a, face.b, face.c];
    const [left, bottom] = this.grid.corner;
    this.walls.clearRect(0, 0, this.walls.canvas.width, this.walls.canvas.height);
    this.walls.strokeStyle = "#c4cde0";
    for (let i = 0, drawn = 0; i < indices.length && drawn < MOST_WALLS; i += 3) {
      corners.forEach((corner, k) => corner.fromArray(positions, 3 * indices[i + k]));
      const heights = corners.map(({ z }) => z);
      const shown = Math.min(Math.max(...heights), slab.ceiling) - Math.max(Math.min(...heights), slab.low);
      if (shown <= LOWEST_WALL || Math.abs(face.getNormal(normal).z) > 0.1) continue;
      this.walls.beginPath();
      for (const { x, y } of corners) {
        this.walls.lineTo((x - left) * pixelsPerCm, this.walls.canvas.height - (y - bottom) * pixelsPerCm);
      }
      this.walls.stroke();
      ++drawn;
    }
  }
}
